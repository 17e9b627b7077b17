#pragma once

#include "puzzlebench/bench/runs/machine_info.hpp"
#include "puzzlebench/core/schedule/threads.hpp"

namespace puzzlebench {

/// Describes this build and this machine as they are now.
[[nodiscard]] Machine describe_machine();

/// Asks hwloc how the `allowed` CPUs are arranged. The variables HWLOC_SYNTHETIC and HWLOC_XMLFILE
/// make it describe another machine. Throws Error if hwloc is missing or fails.
[[nodiscard]] Topology read_topology(const cpu_set_t& allowed = allowed_cores());

}  // namespace puzzlebench
