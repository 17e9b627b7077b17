#!/usr/bin/env bash
# Checks that folders include each other one way only: each may include those in lower layers.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

# From the bottom. Those that share a layer may not include each other.
layers=(
  core/support core/simd core/search core/puzzle core/text core/schedule 'core/bricks core/maze'
  core/puzzles
  generators/json generators/families 'generators/kit generators/mining generators/datasets'
  generators/suites 'generators/bricks generators/maze'
  bench/terminal bench/puzzle 'bench/inspect bench/process bench/runs' bench/machine bench/measure
  'bench/mining bench/scaling' 'bench/judge bench/report' bench/diff bench/commands bench/catalog
  bench/program bench/main
)

grep -rnE --include='*.[ch]pp' --include='*.in' --exclude-dir={tests,benchmarks,studies} \
  '^#include ["<](puzzlebench|\.\.)/' core generators bench |
  awk -F: -v layers="$(IFS=: && echo "${layers[*]}")" '
    function folder(path) {
      sub(/.*puzzlebench\//, "", path)
      match(path, /[a-z]+\/[a-z_]+/)
      return substr(path, RSTART, RLENGTH)
    }
    BEGIN {
      for (level = split(layers, rows, ":"); level > 0; --level)
        for (at = split(rows[level], names, " "); at > 0; --at) layer[names[at]] = level
    }
    {
      from = folder($1)
      to = folder($3)
      if (from == to || (from in layer && to in layer && layer[to] < layer[from])) next
      printf "%s:%s: %s may not include %s\n", $1, $2, from, to
      failed = 1
    }
    END { exit failed }'
