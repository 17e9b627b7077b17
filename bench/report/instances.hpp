#pragma once

#include "puzzlebench/bench/report/report.hpp"
#include "puzzlebench/bench/report/study.hpp"

// What the times of single instances show. Both of these are empty without --every-instance.

namespace puzzlebench::reporting {

/// The virtual best solver, and each solver's slowest instances with a command that shows one.
[[nodiscard]] Part instances_part(const Study& study);

/// Where a feature of the instances decides which of two solvers is the faster, a sentence each.
[[nodiscard]] Texts instance_findings(const Study& study);

}  // namespace puzzlebench::reporting
