#!/usr/bin/env bash
# Submits the study to Slurm, and prints each step's job. The nodes must share FOLDER.
# Choose a partition or an account as usual, with SBATCH_PARTITION and SBATCH_ACCOUNT.
set -euo pipefail
steps=$(dirname "$(realpath "${BASH_SOURCE[0]}")")
# shellcheck source=examples/slurm/settings.sh
source "$steps/settings.sh"

# Prints how many tasks this cluster allows in an array that counts from 1. An index must be below
# MaxArraySize, and SchedulerParameters may set a lower limit with max_array_tasks.
most_array_tasks() {
  local config most=0
  config=$(scontrol show config) || exit
  if [[ $config =~ MaxArraySize\ *=\ *([1-9][0-9]*) ]]; then most=$((BASH_REMATCH[1] - 1)); fi
  if [[ $config =~ max_array_tasks=([0-9]+) ]] && ((BASH_REMATCH[1] < most)); then
    most=${BASH_REMATCH[1]}
  fi
  echo "$most"
}

# submit STEP FLAG... prints the job's number. A step is cancelled if one that it needs fails.
submit() {
  sbatch --parsable --export=ALL --kill-on-invalid-dep=yes "${@:2}" "$steps/$1.sh" | cut -d';' -f1
}

# This check comes first, so that the folder stays free for a study with fewer shards.
most=$(most_array_tasks)
((SHARDS <= most)) ||
  refuse "SHARDS is $SHARDS, but this cluster allows $most tasks in a job array" \
    "(see MaxArraySize and max_array_tasks in 'scontrol show config')"
enter_study "$1"

array=--array=1-$SHARDS
generate=$(submit generate "$array" --cpus-per-task="$CPUS")
solve=$(submit solve "$array" --cpus-per-task="$CPUS" --dependency="afterok:$generate")
bench=$(submit bench "$array" --dependency="afterok:$generate")
report=$(submit report --dependency="afterok:$solve:$bench")
printf '%s %s\n' generate "$generate" solve "$solve" bench "$bench" report "$report"
