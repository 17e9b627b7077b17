#!/usr/bin/env bash
# Gets what one of the CMake presets needs, then builds and tests it.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
source scripts/packages.sh

# Unpacks Debian's arm64 libraries into a folder. The system's own package lists are left alone.
unpack_arm64_libraries() {
  local root=$1 package
  local apt=(apt-get -qq -o APT::Architecture=arm64 -o APT::Architectures=arm64
    -o "Dir::State::Lists=$root/apt" -o "Dir::Cache=$root/apt" -o Dir::State::status=/dev/null
    -o "APT::Sandbox::User=$(id -un)")
  mkdir -p "$root/apt/partial"
  "${apt[@]}" update
  (cd "$root/apt" && "${apt[@]}" download libtbb{-dev,12,malloc2,bind-2-5} libhwy{-dev,1} \
    libfmt{-dev,9} libssl{-dev,3} libutf8proc{-dev,2} nlohmann-json3-dev \
    lib{gtest,gmock,rapidcheck}-dev libc6)
  # The cross compiler has a C library of its own, which lacks only iconv's modules.
  dpkg-deb --extract "$root"/apt/libc6_*.deb "$root/libc"
  rm "$root"/apt/libc6_*.deb
  for package in "$root"/apt/*.deb; do dpkg-deb --extract "$package" "$root"; done
}

preset=${1-}
case $preset in
  sanitize)
    require_packages "${BUILD_PACKAGES[@]}" "${TEST_PACKAGES[@]}" "${CLANG_PACKAGES[@]}"
    ;;
  conda)
    if ! in_our_environment; then
      echo "Activate the environment of environment.yml first." >&2
      exit 2
    fi
    require_packages "${CLANG_PACKAGES[@]}"
    ;;
  aarch64)
    require_packages cmake ninja-build g++-aarch64-linux-gnu qemu-user
    export AARCH64_ROOT=$PWD/build-aarch64/root
    export QEMU_SET_ENV=GCONV_PATH=$AARCH64_ROOT/libc/usr/lib/aarch64-linux-gnu/gconv
    if [[ ! -d $AARCH64_ROOT/libc ]]; then unpack_arm64_libraries "$AARCH64_ROOT"; fi
    ;;
  *)
    echo "Usage: $0 sanitize | conda | aarch64" >&2
    exit 2
    ;;
esac

cmake --preset "$preset" --log-level=WARNING
cmake --build --preset "$preset" --parallel "$(nproc)"
ctest --preset "$preset" --parallel "$(nproc)"
