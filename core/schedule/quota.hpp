#pragma once

#include <optional>
#include <string>

// This header is not installed.

namespace puzzlebench {

/// Returns this process's CPU quota in cores, if it has one. That is the least quota of its control
/// group and that group's ancestors, in cgroups version 1 or 2. `root` is put before every path,
/// for tests.
[[nodiscard]] std::optional<double> cores_in_quota(const std::string& root = "");

}  // namespace puzzlebench
