#pragma once

#include <string>

#include "puzzlebench/bench/diff/changes.hpp"

namespace puzzlebench {

[[nodiscard]] std::string to_text(const Difference& difference);
[[nodiscard]] std::string to_markdown(const Difference& difference);

/// docs/regressions.md lists its keys.
[[nodiscard]] std::string to_json(const Difference& difference);

}  // namespace puzzlebench
