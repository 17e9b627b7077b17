#pragma once

#include "puzzlebench/bench/report/report.hpp"
#include "puzzlebench/bench/report/study.hpp"

namespace puzzlebench::reporting {

/// Which solver is the fastest, and which schedule to use when.
[[nodiscard]] Answer answer_of(const Study& study);

/// The same for one data set, as a paragraph.
[[nodiscard]] std::string summary_of(const Study& study, const Section& section);

/// Adds what the schedules do for the fastest solver of each data set.
void advise_on_schedules(const Study& study, Answer& answer);

}  // namespace puzzlebench::reporting
