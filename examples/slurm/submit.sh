#!/usr/bin/env bash
# Submits the study to Slurm, and prints each step's job. The nodes must share FOLDER.
# Choose a partition or an account as usual, with SBATCH_PARTITION and SBATCH_ACCOUNT.
set -euo pipefail
steps=$(dirname "$(realpath "${BASH_SOURCE[0]}")")
# shellcheck source=examples/slurm/settings.sh
source "$steps/settings.sh"

# submit STEP FLAG... prints the job's number. A step is cancelled if one that it needs fails.
submit() {
  sbatch --parsable --export=ALL --kill-on-invalid-dep=yes "${@:2}" "$steps/$1.sh" | cut -d';' -f1
}

array=(--array="1-$SHARDS" --cpus-per-task="$CPUS")
generate=$(submit generate "${array[@]}")
solve=$(submit solve "${array[@]}" --dependency="afterok:$generate")
bench=$(submit bench "${array[@]}" --dependency="afterok:$generate")
report=$(submit report --dependency="afterok:$solve:$bench")
printf '%s %s\n' generate "$generate" solve "$solve" bench "$bench" report "$report"
