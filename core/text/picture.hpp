#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "puzzlebench/core/puzzle.hpp"

namespace puzzlebench {

/// Lines of ASCII text, which may hold highlights.
using Picture = std::vector<std::string>;

[[nodiscard]] std::string highlight(std::string_view text, Ink ink);

/// Lays pictures out from left to right, and wraps them to fit a terminal.
[[nodiscard]] std::string side_by_side(const std::vector<Picture>& pictures);

}  // namespace puzzlebench
