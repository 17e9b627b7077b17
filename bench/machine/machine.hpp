#pragma once

#include "puzzlebench/bench/runs/machine_info.hpp"

namespace puzzlebench {

/// This build and this machine, now.
[[nodiscard]] Machine describe_machine();

}  // namespace puzzlebench
