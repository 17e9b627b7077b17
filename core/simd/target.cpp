#include "puzzlebench/core/simd/target.hpp"

#include <array>
#include <cstdint>
#include <cstdlib>

#include "puzzlebench/core/simd/dispatch.hpp"
#include "puzzlebench/core/support/named.hpp"

// After dispatch.hpp, which decides what it finds.
#include <hwy/detect_targets.h>

#ifdef __x86_64__
#include <cpuid.h>
#include <immintrin.h>
#elif defined(__aarch64__)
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

#ifdef __x86_64__
/// Bits of the register XCR0.
constexpr unsigned kAvxRegisters = 0b0000'0110;
constexpr unsigned kAvx512Registers = 0b1110'0000;

[[gnu::target("xsave")]] unsigned registers_that_the_system_saves() {
  return static_cast<unsigned>(_xgetbv(0));
}

bool has_all(unsigned bits, unsigned wanted) { return (bits & wanted) == wanted; }

struct CpuidLeaf {
  unsigned eax, ebx, ecx, edx;
};

CpuidLeaf cpuid(unsigned leaf) {
  CpuidLeaf found{};
  __cpuid_count(leaf, 0, found.eax, found.ebx, found.ecx, found.edx);
  return found;
}
#endif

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
  // __builtin_cpu_supports would ask the processor a dozen more questions whenever the program
  // starts, and a virtual machine takes microseconds over each.
  const unsigned basic = cpuid(1).ecx;
  const bool sse4 = has_all(basic, bit_SSE4_2 | bit_PCLMUL | bit_AES);
  const bool avx = has_all(basic, bit_OSXSAVE | bit_AVX | bit_FMA);
  const unsigned extended = avx ? cpuid(7).ebx : 0;
  const unsigned saved = avx ? registers_that_the_system_saves() : 0;
  const bool avx2 =
      sse4 && has_all(saved, kAvxRegisters) && has_all(extended, bit_AVX2 | bit_BMI | bit_BMI2);
  const bool avx512 =
      avx2 && has_all(saved, kAvx512Registers) &&
      has_all(extended, bit_AVX512F | bit_AVX512VL | bit_AVX512DQ | bit_AVX512BW | bit_AVX512CD);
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
