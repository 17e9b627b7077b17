# shellcheck shell=bash disable=SC2034  # The lists are for the scripts that source this one.
# The Debian packages that the project needs, and how to get them. Source this file.

BUILD_PACKAGES=(g++ cmake ninja-build libtbb-dev libbenchmark-dev libcli11-dev libhwy-dev
  libfmt-dev nlohmann-json3-dev libssl-dev libutf8proc-dev libboost-dev libhwloc-dev)
TEST_PACKAGES=(libgtest-dev libgmock-dev librapidcheck-dev python3 python3-scipy
  libbenchmark-tools parallel chromium gcc default-jdk-headless nodejs pypy3)
LINT_PACKAGES=(git clang-format-22 clang-tidy-22 shellcheck flake8 mypy)
CLANG_PACKAGES=(clang-22 libclang-rt-22-dev llvm-22)
SLURM_PACKAGES=(slurmctld slurmd slurm-client iproute2 hostname)

# The oldest versions that will do, where some supported systems have older ones.
declare -A LEAST_VERSIONS=([cmake]=3.25 [libboost-dev]=1.74 [libhwy-dev]=1.0
  [libhwloc-dev]=2.4 [nlohmann-json3-dev]=3.11)

WAY_OUT="On any Linux, and without root, conda-forge has all that is needed:
  micromamba create -f environment.yml && micromamba run -n puzzlebench ./run.sh
With conda or mamba, the first command is 'conda env create -f environment.yml'."

AS_ROOT=()
if ((EUID != 0)); then AS_ROOT=(sudo); fi

give_up() {
  printf '%s\n' "$@" "$WAY_OUT" >&2
  exit 2
}

# new_enough PACKAGE VERSION
new_enough() { dpkg --compare-versions "$2" ge "${LEAST_VERSIONS[$1]:-0~}"; }

# A CMake from elsewhere will do as well as the system's.
has_package() {
  local status version
  if [[ $1 == cmake ]]; then
    version=$(cmake --version 2>/dev/null | awk 'NR == 1 { print $3 }')
  else
    read -r status version < <(dpkg-query -W -f '${db:Status-Status} ${Version}\n' "$1" 2>/dev/null)
    [[ $status == installed ]] || return
  fi
  new_enough "$1" "$version"
}

# Gives up if apt offers only too old a version of any of these packages.
check_versions() {
  local package offered old=()
  for package in "$@"; do
    [[ -v LEAST_VERSIONS[$package] ]] || continue
    offered=$(LC_ALL=C apt-cache policy "$package" | awk '/Candidate: [0-9]/ { print $2 }')
    if [[ -n $offered ]] && ! new_enough "$package" "$offered"; then
      old+=("  $package is $offered, and must be ${LEAST_VERSIONS[$package]} or later")
    fi
  done
  if ((${#old[@]} > 0)); then
    give_up "This system's packages are too old, so nothing was installed:" "${old[@]}"
  fi
}

# Installs those of the given packages that are missing, after saying which they are.
require_packages() {
  if ! command -v apt-get >/dev/null; then
    echo "There is no apt here. If the build fails, install your system's equivalents of: $*" >&2
    echo "$WAY_OUT" >&2
    return
  fi
  local package missing=()
  for package in "$@"; do has_package "$package" || missing+=("$package"); done
  if ((${#missing[@]} == 0)); then return; fi
  check_versions "${missing[@]}"
  if ((EUID != 0)) && ! command -v sudo >/dev/null; then
    give_up "Packages are missing, and there is no sudo. As root: apt-get install ${missing[*]}"
  fi
  echo "Installing with ${AS_ROOT[*]:+sudo }apt-get: ${missing[*]}" >&2
  "${AS_ROOT[@]}" apt-get update -qq || give_up "apt-get could not update its lists."
  check_versions "${missing[@]}" # A fresh system has no lists before the update.
  "${AS_ROOT[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null ||
    give_up "apt-get could not install them."
}

# Whether the active conda environment is one like environment.yml's, and not just any.
in_our_environment() {
  [[ -d ${CONDA_PREFIX:-/nonexistent}/include/hwy && -x $CONDA_PREFIX/bin/c++ ]]
}
