#pragma once

#include <optional>
#include <string>

// This header is not installed.

namespace puzzlebench {

/// The cores' worth of time that this process's control groups allow it: the least of
/// its own group's and its ancestors', in version 1 or 2. `root` goes before every path.
[[nodiscard]] std::optional<double> cores_in_quota(const std::string& root = "");

}  // namespace puzzlebench
