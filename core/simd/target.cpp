#include "puzzlebench/core/simd/target.hpp"

#include <array>
#include <cstdint>
#include <cstdlib>

#include "puzzlebench/core/simd/dispatch.hpp"
#include "puzzlebench/core/support/named.hpp"

// After dispatch.hpp, which decides what it finds.
#include <hwy/detect_targets.h>

#ifdef __aarch64__
#include <sys/auxv.h>
#endif

namespace puzzlebench {
namespace {

constexpr std::array<Named<Target>, 5> kTargets{{
    {"portable", Target::portable},
    {"neon", Target::neon},
    {"sse4", Target::sse4},
    {"avx2", Target::avx2},
    {"avx512", Target::avx512},
}};

/// Whether the kernels are compiled for one of Highway's targets. That varies with the compiler.
[[maybe_unused]] constexpr bool compiled(std::int64_t target) {
  return (HWY_TARGETS & target) != 0;
}

Target choose_target() {
  std::vector<Named<Target>> choices;
  for (const Target target : supported_targets()) choices.push_back({name_of(target), target});
  const char* forced = std::getenv(kTargetVariable);  // NOLINT(concurrency-mt-unsafe): we set none.
  if (forced == nullptr || *forced == '\0') return choices.back().value;
  return find_named(choices, forced, std::string(kTargetVariable) + " for this processor").value;
}

}  // namespace

std::string_view name_of(Target target) { return name_in(kTargets, target); }

// hwy::SupportedTargets() knows this too, but it lives in a shared library that spends 4 ms on
// loading in Highway 1.0, as long as tens of thousands of instances take. These are the features
// that Highway compiles each target with.
std::vector<Target> supported_targets() {
  std::vector<Target> targets{Target::portable};
#ifdef __x86_64__
  const bool sse4 = __builtin_cpu_supports("sse4.2") && __builtin_cpu_supports("pclmul") &&
                    __builtin_cpu_supports("aes");
  const bool avx2 = sse4 && __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
                    __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("fma");
  const bool avx512 = avx2 && __builtin_cpu_supports("avx512f") &&
                      __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512dq") &&
                      __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512cd");
  if (sse4 && compiled(HWY_SSE4)) targets.push_back(Target::sse4);
  if (avx2 && compiled(HWY_AVX2)) targets.push_back(Target::avx2);
  if (avx512 && compiled(HWY_AVX3)) targets.push_back(Target::avx512);
#elif defined(__aarch64__)
  if ((getauxval(AT_HWCAP) & HWCAP_AES) != 0 && compiled(HWY_NEON)) targets.push_back(Target::neon);
#endif
  return targets;
}

Target active_target() {
  static const Target target = choose_target();
  return target;
}

}  // namespace puzzlebench
