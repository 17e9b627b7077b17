#pragma once

// Include this before any Highway header, in a source file that is compiled once for each target.

#include <array>
#include <cstddef>

#include "puzzlebench/core/simd/target.hpp"

// The portable target has one lane, since Clang takes minutes to compile emulated vectors.
#define HWY_BROKEN_EMU128 1

// Exactly the targets of `Target`, whatever the compiler's flags allow.
#define HWY_COMPILE_ALL_ATTAINABLE
#define HWY_DISABLED_TARGETS ~(HWY_AVX3 | HWY_AVX2 | HWY_SSE4 | HWY_NEON | HWY_EMU128 | HWY_SCALAR)

/// Before one function of a solver's file, this starts that file's code on a page. Code that is
/// added elsewhere then moves the solver by whole pages. A smaller shift changes its speed by 2% or
/// so, which `diff` could not tell from a real change.
#define PUZZLEBENCH_PAGE_ALIGNED [[gnu::aligned(4096)]]

/// A pointer to the active target's build of a function in HWY_NAMESPACE.
#define PUZZLEBENCH_FOR_ACTIVE_TARGET(function)                                            \
  std::array<decltype(HWY_CHOOSE_FALLBACK(function)), 5>{                                  \
      HWY_CHOOSE_FALLBACK(function), HWY_CHOOSE_NEON(function), HWY_CHOOSE_SSE4(function), \
      HWY_CHOOSE_AVX2(function),                                                           \
      HWY_CHOOSE_AVX3(function)}[static_cast<std::size_t>(::puzzlebench::active_target())]
