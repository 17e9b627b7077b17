# shellcheck shell=bash
# The study's settings. Edit them here, or set them in the environment. submit.sh and parallel.sh
# source this file, with the study's folder as their argument.

export PUZZLEBENCH=${PUZZLEBENCH:-puzzlebench} # Every node must have it at the same path.
export PUZZLE=${PUZZLE:-bricks}
export GENERATE=${GENERATE:---family sparse --count 60000 --seed 7}
export BENCH=${BENCH:---dataset instances --dataset bricks-hard}
export SHARDS=${SHARDS:-3} # The tasks in each job array. By default Slurm allows 1000.
export CPUS=${CPUS:-2}     # The CPUs for each task that generates or solves.

refuse() {
  echo "$0: $*" >&2
  exit 2
}

# enter_study FOLDER makes the study's folder, and changes to it.
enter_study() {
  mkdir -p -- "$1"/{instances,answers,runs,logs}
  cd -- "$1" || exit

  # The steps take whatever parts they find, so a folder must not mix those of two studies.
  local study="$PUZZLE | $GENERATE | $BENCH | $SHARDS shards | $CPUS CPUs"
  if [[ -e study.txt && $(<study.txt) != "$study" ]]; then
    refuse "$1 holds another study, so choose a new folder: $(<study.txt)"
  fi
  echo "$study" >study.txt
}

if (($# != 1)); then
  echo "Usage: $0 FOLDER" >&2
  exit 2
fi
# The parts are joined in the order of their file names, which have four digits.
[[ $SHARDS =~ ^[1-9][0-9]{0,3}$ ]] || refuse "SHARDS must be from 1 to 9999, not '$SHARDS'"
PUZZLEBENCH=$(command -v "$PUZZLEBENCH") ||
  refuse "install puzzlebench, or set PUZZLEBENCH to its path"
PUZZLEBENCH=$(realpath "$PUZZLEBENCH")
