#pragma once

#include <string_view>
#include <vector>

namespace puzzlebench {

/// An instruction set that the vector code is compiled for.
enum class Target { portable, neon, sse4, avx2, avx512 };

/// The environment variable that forces a lower target than the processor's best.
inline constexpr const char* kTargetVariable = "PUZZLEBENCH_TARGET";

[[nodiscard]] std::string_view name_of(Target target);

/// The targets that this processor can run, from the lowest to the best.
[[nodiscard]] std::vector<Target> supported_targets();

/// Returns the target that this process uses. Throws Error if kTargetVariable names an unsupported
/// one.
[[nodiscard]] Target active_target();

}  // namespace puzzlebench
