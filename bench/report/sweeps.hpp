#pragma once

#include <vector>

#include "puzzlebench/bench/report/report.hpp"
#include "puzzlebench/bench/report/study.hpp"

// How time and work grow along a sweep.

namespace puzzlebench::reporting {

void tell_growth(const Sweep& sweep, Answer& answer);

/// Where one solver goes from clearly slower than another to clearly faster.
void tell_overtaking(const Sweep& sweep, Answer& answer);

/// Time and then work, each with the factor of every step. What has no figures is left out. If the
/// user chose a baseline, the ratios to that come first.
[[nodiscard]] std::vector<Table> sweep_tables(const Sweep& sweep, const Run& run);
[[nodiscard]] std::vector<Chart> sweep_charts(const Sweep& sweep, const Palette& palette);

}  // namespace puzzlebench::reporting
