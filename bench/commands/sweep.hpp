#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "puzzlebench/generators/families/parameters.hpp"

namespace puzzlebench {

/// A parameter sweep: the values at which one size or density is measured.
struct Sweep {
  std::string parameter;
  std::vector<double> values;  ///< They ascend. A fraction is from 0 to 1.
};

/// Reads NAME=A,B,C or NAME=LO..HI. A range of sizes goes in steps of one, and a range of
/// fractions in steps of 0.1, or in four steps if it is narrow. Throws Error.
[[nodiscard]] Sweep parse_sweep(std::string_view text, std::span<const Parameter> parameters);

}  // namespace puzzlebench
