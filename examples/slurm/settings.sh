# shellcheck shell=bash
# What the study is. Edit these, or set them in the environment. submit.sh and parallel.sh source
# this file, with the study's folder as their argument.

export PUZZLEBENCH=${PUZZLEBENCH:-puzzlebench} # Every node must have it at the same path.
export PUZZLE=${PUZZLE:-bricks}
export GENERATE=${GENERATE:---family sparse --count 60000 --seed 7}
export BENCH=${BENCH:---dataset instances --dataset bricks-hard}
export SHARDS=${SHARDS:-3} # Tasks in each array, up to 9999.
export CPUS=${CPUS:-2}     # For each task.

if (($# != 1)); then
  echo "Usage: $0 FOLDER" >&2
  exit 2
fi
if ! PUZZLEBENCH=$(command -v "$PUZZLEBENCH"); then
  echo "$0: install puzzlebench, or set PUZZLEBENCH to its path" >&2
  exit 2
fi
PUZZLEBENCH=$(realpath "$PUZZLEBENCH")
mkdir -p -- "$1"/{instances,answers,runs,logs}
cd -- "$1" || exit

# The steps take whatever parts they find, so a folder must not mix those of two studies.
study="$PUZZLE | $GENERATE | $BENCH | $SHARDS shards | $CPUS CPUs"
if [[ -e study.txt && $(<study.txt) != "$study" ]]; then
  echo "$0: $1 holds another study, so choose a new folder: $(<study.txt)" >&2
  exit 2
fi
echo "$study" >study.txt
