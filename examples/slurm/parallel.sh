#!/usr/bin/env bash
# Runs the same job scripts on this machine, under GNU parallel.
set -euo pipefail
steps=$(dirname "$(realpath "${BASH_SOURCE[0]}")")
# shellcheck source=examples/slurm/settings.sh
source "$steps/settings.sh"
enter_study "$1"
cores=$(nproc)

# array STEP JOBS runs every task of a step, JOBS at a time.
array() {
  seq "$SHARDS" | parallel --jobs "$2" --halt soon,fail=1 --quote \
    env SLURM_ARRAY_TASK_ID={} SLURM_CPUS_PER_TASK="$CPUS" SLURM_CPUS_ON_NODE="$cores" \
    "$steps/$1.sh"
}

side_by_side=$(((cores + CPUS - 1) / CPUS))
array generate "$side_by_side"
array solve "$side_by_side"
array bench 1 # A benchmark needs the machine to itself.
"$steps/report.sh"
