#!/usr/bin/env bash
# Checks the format and style of all code. Run ./run.sh test first: clang-tidy reads its build.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
source scripts/packages.sh
require_packages "${LINT_PACKAGES[@]}"

# Runs a command on the files that match some patterns: on_files PATTERN... -- [XARGS FLAG]... COMMAND
on_files() {
  local patterns=()
  while [[ $1 != -- ]]; do
    patterns+=("$1")
    shift
  done
  shift
  git ls-files -z --cached --others --exclude-standard -- "${patterns[@]}" | xargs -0 "$@"
}

scripts/check-layers.sh
scripts/render-results.sh --check
on_files '*.cpp' '*.hpp' -- clang-format-22 --dry-run --Werror
on_files '*.sh' .ci/run -- shellcheck --external-sources
on_files '*.py' -- /usr/bin/flake8
on_files '*.py' -- /usr/bin/mypy

# What the build compiles: its units, and the files that are in none of them.
mapfile -t units < <(find build -path '*/Unity/*.cxx')
{
  ls -S "${units[@]}"
  on_files '*.cpp' -- printf '%s\n' | grep -vxFf <(sed -n "s|^#include \"$PWD/\(.*\)\"|\1|p" "${units[@]}")
} | xargs -d '\n' -n 1 -P "$(nproc)" scripts/tidy.sh
