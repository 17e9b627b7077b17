#!/usr/bin/env bash
# Tries the last commit in each way that people get it: a clone, an installed tree, the packages,
# find_package and FetchContent.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
source scripts/packages.sh
require_packages git dpkg-dev file man-db

repository=$PWD
commit=$(git rev-parse HEAD)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
quickly=(--repetitions 2 --min-time 0)

# expect PATTERN COMMAND...: the command succeeds, and prints a line that matches.
expect() {
  local text
  text=$("${@:2}")
  grep -Eq -- "$1" <<<"$text" && return
  printf 'Expected /%s/ from %s, and found:\n%s\n' "$1" "${*:2}" "$text" >&2
  return 1
}

# try_example FOLDER CMAKE_FLAG...
try_example() {
  cmake -S "$repository/examples/own_variant" -B "$1" -G Ninja --log-level=WARNING \
    -DCMAKE_EXPORT_COMPILE_COMMANDS=ON "${@:2}"
  expect '-O3.*my_bench' cat "$1/compile_commands.json"
  cmake "$1" -DCMAKE_CXX_FLAGS_RELEASE=-O0 --log-level=WARNING # Nothing here is timed.
  cmake --build "$1" --parallel "$(nproc)" --target solve_one my_bench
  expect '^5 bricks are left' "$1/solve_one"
  expect mine "$1/my_bench" bench bricks --dataset boards.txt --variant mine "${quickly[@]}"
  expect mine "$1/my_bench" compare bricks --dataset boards.txt "${quickly[@]}"
}

echo '-- A clean clone runs the main job'
git clone --quiet "$repository" clone
git -C clone checkout --quiet "$commit"
CCACHE_BASEDIR=$scratch/clone clone/run.sh --variant reference,fast --seconds 1
expect '<svg' cat clone/results/local/*.html

echo '-- It installs, and makes packages'
cmake --install clone/build --prefix staging >/dev/null
cpack --config clone/build/CPackConfig.cmake -B packages
mv staging installed
rm -rf clone
expect 'libtbb12' dpkg-deb --field packages/*.deb Depends
dpkg-deb --extract packages/*.deb deb
expect '^puzzlebench' deb/usr/bin/puzzlebench --version
for name in OpenSSL CLI11 utf8proc; do
  expect "code of $name" cat deb/usr/share/doc/puzzlebench/copyright
done
tar -xf packages/*.tar.gz
expect '^puzzlebench' puzzlebench-*/bin/puzzlebench --version

echo '-- Moved, and with the clone gone, it runs every command'
PATH=$scratch/installed/bin:$PATH
puzzlebench generate bricks --count 20 --width 6 -o boards.txt
expect '^#20 ' puzzlebench solve bricks boards.txt
expect '^[01 ]+$' puzzlebench mine maze --goal answer --steps 100
expect . puzzlebench suite bricks -o suite
expect 'missed: 0' puzzlebench inspect bricks --seconds 600 --strict suite/*.in
expect '^verified' puzzlebench datasets maze-record
expect '[Aa]ccepted' puzzlebench judge bricks --seconds 0 -- puzzlebench solve bricks
expect fast puzzlebench bench bricks --dataset bricks-judge --variant fast "${quickly[@]}" -o run.json
expect fast puzzlebench compare bricks --dataset boards.txt "${quickly[@]}"
expect '<svg' puzzlebench report run.json --format html
expect fast puzzlebench diff run.json run.json
expect maze-record puzzlebench list
expect 'shrink-seconds' man -l installed/share/man/man1/puzzlebench.1
expect puzzlebench bash -c 'source installed/share/bash-completion/completions/puzzlebench; complete'

echo '-- Another project finds it'
try_example found -DCMAKE_PREFIX_PATH="$scratch/installed"
cmake -S "$repository/examples/own_puzzle" -B tour -G Ninja --log-level=WARNING \
  -DCMAKE_PREFIX_PATH="$scratch/installed"
cmake --build tour
expect bounded tour/own_puzzle bench tour "${quickly[@]}"

echo '-- Another project fetches it, and gets neither our tests nor our warning flags'
try_example fetched -DPUZZLEBENCH_GIT="file://$repository" -DPUZZLEBENCH_TAG="$commit"
if grep -E -m 1 -- '-Wall|-Werror|_test\.cpp' fetched/compile_commands.json; then exit 1; fi
