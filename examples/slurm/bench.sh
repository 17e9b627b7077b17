#!/usr/bin/env bash
#SBATCH --job-name=bench --output=logs/%x-%a.log --open-mode=append --requeue --time=30
#SBATCH --exclusive
# Each task measures some of the data sets, on a node of its own. One that is requeued resumes.
set -euo pipefail
read -ra flags <<<"$BENCH"
printf -v part part-%04d "$SLURM_ARRAY_TASK_ID"

threads=
for ((count = 2; count < SLURM_CPUS_PER_TASK; count *= 2)); do threads+=$count,; done
threads+=$SLURM_CPUS_PER_TASK

exec "$PUZZLEBENCH" bench "$PUZZLE" "${flags[@]}" --shard "$SLURM_ARRAY_TASK_ID/$SHARDS" \
  --threads "$threads" --resume -o "runs/$part.json"
