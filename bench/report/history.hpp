#pragma once

#include <span>

#include "puzzlebench/bench/report/report.hpp"
#include "puzzlebench/bench/report/study.hpp"

namespace puzzlebench::reporting {

/// Runs side by side, each named by what sets it apart: its machine, vector target or commit.
[[nodiscard]] Report side_by_side(std::span<const Run> runs, const Palette& palette);

}  // namespace puzzlebench::reporting
