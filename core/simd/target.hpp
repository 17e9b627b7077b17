#pragma once

#include <string_view>
#include <vector>

namespace puzzlebench {

/// An instruction set that the vector code is compiled for.
enum class Target { portable, neon, sse4, avx2, avx512 };

/// Names a lower target than the best that the processor has.
inline constexpr const char* kTargetVariable = "PUZZLEBENCH_TARGET";

[[nodiscard]] std::string_view name_of(Target target);

/// The targets that this processor can run, from the lowest to the best.
[[nodiscard]] std::vector<Target> supported_targets();

/// The target that this process uses. An Error if kTargetVariable names none that is supported.
[[nodiscard]] Target active_target();

}  // namespace puzzlebench
