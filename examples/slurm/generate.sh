#!/usr/bin/env bash
#SBATCH --job-name=generate --output=logs/%x-%a.log --open-mode=append --requeue --time=30
# Each task writes one shard of the instances.
set -euo pipefail
read -ra flags <<<"$GENERATE"
printf -v part part-%04d "$SLURM_ARRAY_TASK_ID"

exec "$PUZZLEBENCH" generate "$PUZZLE" "${flags[@]}" --shard "$SLURM_ARRAY_TASK_ID/$SHARDS" \
  --threads "$SLURM_CPUS_PER_TASK" -o "instances/$part.txt"
