#!/usr/bin/env bash
#SBATCH --job-name=solve --output=logs/%x-%a.log --open-mode=append --requeue --time=30
# Each task solves one shard of all the instances, and keeps their case numbers.
set -euo pipefail
printf -v part part-%04d "$SLURM_ARRAY_TASK_ID"

exec "$PUZZLEBENCH" solve "$PUZZLE" instances/part-*.txt --shard "$SLURM_ARRAY_TASK_ID/$SHARDS" \
  --threads "$SLURM_CPUS_PER_TASK" -o "answers/$part.txt"
