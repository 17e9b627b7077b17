#!/usr/bin/env bash
#SBATCH --job-name=bench --output=logs/%x-%a.log --open-mode=append --requeue --time=30
#SBATCH --exclusive
# Each task measures some of the data sets, on a node of its own. A requeued task resumes its run.
set -euo pipefail
read -ra flags <<<"$BENCH"
printf -v part part-%04d "$SLURM_ARRAY_TASK_ID"

# Unless BENCH names the thread counts, they double up to all of the node's CPUs.
if [[ " $BENCH" != *" --threads"* ]]; then
  threads=
  for ((count = 2; count < SLURM_CPUS_ON_NODE; count *= 2)); do threads+=$count,; done
  flags+=(--threads "$threads$SLURM_CPUS_ON_NODE")
fi

exec "$PUZZLEBENCH" bench "$PUZZLE" "${flags[@]}" --shard "$SLURM_ARRAY_TASK_ID/$SHARDS" \
  --resume -o "runs/$part.json"
