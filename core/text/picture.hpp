#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "puzzlebench/core/puzzle.hpp"

namespace puzzlebench {

/// Lines of ASCII text, which may hold highlights.
using Picture = std::vector<std::string>;

[[nodiscard]] std::string highlight(std::string_view text, Ink ink);

/// Pictures from left to right, in as many bands as a terminal needs.
[[nodiscard]] std::string side_by_side(const std::vector<Picture>& pictures);

}  // namespace puzzlebench
