#!/usr/bin/env bash
# Writes the page and the charts of results/ from its reference run. With --check it writes
# nothing, and fails if they are out of date.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

if [[ $* != '' && $* != --check ]]; then
  echo "Usage: $0 [--check]" >&2
  exit 2
fi

fresh=$(mktemp -d)
trap 'rm -rf "$fresh"' EXIT
cp results/reference.json "$fresh"
program=$PWD/build/puzzlebench
(cd "$fresh" && "$program" report reference.json -o README.md --charts charts)

if [[ $* != --check ]]; then
  rm -rf results/charts
  cp -r "$fresh"/{README.md,charts} results
elif ! diff -q {"$fresh",results}/README.md || ! diff -qr {"$fresh",results}/charts; then
  echo "results/ is out of date: run $0" >&2
  exit 1
fi
