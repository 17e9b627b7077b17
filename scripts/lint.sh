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

on_files '*.cpp' '*.hpp' -- clang-format-22 --dry-run --Werror
on_files '*.sh' .ci/run -- shellcheck --external-sources
on_files '*.py' -- /usr/bin/flake8
on_files '*.py' -- /usr/bin/mypy
# The examples are no part of our build, so clang-tidy borrows a neighbour's flags for them.
on_files '*.cpp' -- -n 1 -P "$(nproc)" clang-tidy-22 -p build --quiet \
  --extra-arg=-Wno-unknown-warning-option --extra-arg=-Wno-unused-command-line-argument \
  --extra-arg=-Wno-deprecated-declarations
