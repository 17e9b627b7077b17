#!/usr/bin/env bash
# Sets up, builds, and then benchmarks or tests puzzlebench.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")"
source scripts/packages.sh

usage() {
  cat <<'TEXT'
Usage: ./run.sh [build | test | FLAG...]

  (nothing)  generate the standard data sets, benchmark every variant, and write a report
  FLAG...    the same, with flags for `puzzlebench bench`, as in: ./run.sh --seconds 20
  build      only build the program, as build/puzzlebench
  test       run the tests; PUZZLEBENCH_WERROR=ON makes warnings errors

Each first installs the packages that are missing, with apt, and builds. In the conda environment
of environment.yml it installs nothing, and so needs no root.
TEXT
}

set_up() {
  if in_our_environment; then
    export CMAKE_PREFIX_PATH=$CONDA_PREFIX${CMAKE_PREFIX_PATH:+:$CMAKE_PREFIX_PATH}
  else
    require_packages "$@"
  fi
}

# Arguments go to CMake. A folder that is configured already keeps its generator.
configure() {
  if [[ ! -e build/CMakeCache.txt ]] && command -v ninja >/dev/null; then set -- -G Ninja "$@"; fi
  cmake -S . -B build --log-level=WARNING "$@"
}

# Arguments go to `puzzlebench bench`.
benchmark() {
  local run standard
  run=results/local/$(date -u +%Y%m%d-%H%M%S)
  mapfile -t standard < <(build/puzzlebench list | awk '$2 == "standard" { print $1 }')
  build/puzzlebench datasets "${standard[@]}" -o datasets/generated
  echo
  mkdir -p results/local
  build/puzzlebench bench -o "$run.json" "$@"
  build/puzzlebench report "$run.json" -o "$run.html"
  printf '\nThe run:    %s\nIts report: %s\n' "$PWD/$run.json" "$PWD/$run.html"
}

case " $* " in
  *' -h '* | *' --help '*) usage ;;
  '  ' | ' build ' | ' -'*)
    set_up "${BUILD_PACKAGES[@]}"
    configure
    cmake --build build --parallel "$(nproc)" --target puzzlebench puzzlebench_manual
    if [[ $* != build ]]; then benchmark "$@"; fi
    ;;
  ' test ')
    set_up "${BUILD_PACKAGES[@]}" "${TEST_PACKAGES[@]}"
    configure -DPUZZLEBENCH_TESTS=ON ${PUZZLEBENCH_WERROR:+"-DPUZZLEBENCH_WERROR=$PUZZLEBENCH_WERROR"}
    cmake --build build --parallel "$(nproc)"
    ctest --test-dir build --parallel "$(nproc)" --output-on-failure --no-tests=error
    ;;
  *)
    usage >&2
    exit 2
    ;;
esac
