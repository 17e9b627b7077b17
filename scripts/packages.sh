# shellcheck shell=bash disable=SC2034  # The lists are for the scripts that source this one.
# The Debian packages that the project needs, and how to get them. Source this file.

BUILD_PACKAGES=(g++ cmake ninja-build libtbb-dev libbenchmark-dev libcli11-dev libhwy-dev
  libfmt-dev nlohmann-json3-dev libssl-dev libutf8proc-dev libboost-dev)
TEST_PACKAGES=(libgtest-dev libgmock-dev librapidcheck-dev python3 python3-scipy
  libbenchmark-tools parallel chromium)
LINT_PACKAGES=(git clang-format-22 clang-tidy-22 shellcheck flake8 mypy)
CLANG_PACKAGES=(clang-22 libclang-rt-22-dev llvm-22)

# Installs those of the given packages that are missing, after saying which they are.
require_packages() {
  if ! command -v apt-get >/dev/null; then
    echo "There is no apt here. If the build fails, install your system's equivalents of: $*" >&2
    return
  fi
  local package missing=() as_root=()
  for package in "$@"; do
    if [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) != installed ]]; then
      missing+=("$package")
    fi
  done
  if ((${#missing[@]} == 0)); then return; fi
  if ((EUID != 0)); then
    if ! command -v sudo >/dev/null; then
      echo "Packages are missing, and there is no sudo. As root: apt-get install ${missing[*]}" >&2
      return 2
    fi
    as_root=(sudo)
  fi
  echo "Installing with ${as_root[*]:+sudo }apt-get: ${missing[*]}" >&2
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
}
