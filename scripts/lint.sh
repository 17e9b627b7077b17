#!/usr/bin/env bash
# Checks the format and style of all code.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
source scripts/packages.sh
require_packages "${BUILD_PACKAGES[@]}" "${TEST_PACKAGES[@]}" "${LINT_PACKAGES[@]}"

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

scripts/check-floors.sh
on_files '*.cpp' '*.hpp' -- clang-format-22 --dry-run --Werror
on_files '*.sh' .ci/run -- shellcheck --external-sources
on_files '*.py' -- /usr/bin/flake8
on_files '*.py' -- /usr/bin/mypy
# Each file is read by itself, which also shows an include that a unity build would excuse. One
# that is no part of our build borrows a neighbour's flags.
cmake -S . -B build-lint -G Ninja --log-level=WARNING -DPUZZLEBENCH_TESTS=ON -DPUZZLEBENCH_UNITY=OFF
on_files '*.cpp' -- -n 1 -P "$(nproc)" clang-tidy-22 -p build-lint --quiet \
  --extra-arg=-Wno-unknown-warning-option --extra-arg=-Wno-unused-command-line-argument \
  --extra-arg=-Wno-deprecated-declarations
