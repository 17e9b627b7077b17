#!/usr/bin/env bash
# Runs clang-tidy on one source file, or on one unit of the unity build.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

# A file that is no part of our build borrows a neighbour's flags.
tidy() {
  clang-tidy-22 -p build --quiet --extra-arg=-Wno-unknown-warning-option \
    --extra-arg=-Wno-unused-command-line-argument --extra-arg=-Wno-deprecated-declarations "$@"
}

if [[ $1 != *.cxx ]]; then
  tidy "$1"
  exit
fi

# Some checks pass over included files, so the unit's files are joined into one text. The #undef
# makes clang-tidy forget what the file before had included.
mapfile -t files < <(sed -n 's/^#include "\(.*\)"$/\1/p' "$1")
joined=$PWD/${1%.cxx}.joined.cpp
for file in "${files[@]}"; do
  echo "#undef START_OF // $file"
  cat "$file"
done >"$joined"

# Each finding is given the place that it has in its own file.
tidy "$joined" "--extra-arg=-iquote${files[0]%/*}" | awk -F: -v OFS=: -v joined="$joined" '
  FILENAME == joined {
    if (sub(/^#undef START_OF \/\/ /, "")) { file = $0; start = FNR }
    place[FNR] = file OFS (FNR - start)
    next
  }
  $1 == joined { $0 = place[$2] substr($0, length($1 $2) + 2) }
  { print }' "$joined" -
