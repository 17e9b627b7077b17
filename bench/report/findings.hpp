#pragma once

#include "puzzlebench/bench/report/batches.hpp"
#include "puzzlebench/bench/report/report.hpp"

namespace puzzlebench::reporting {

/// What threads gain, if any were measured, and which solver is the fastest.
[[nodiscard]] Answer answer_of(const Study& study);

/// The same for one data set, as a paragraph.
[[nodiscard]] std::string summary_of(const Study& study, const Section& section);

/// What the study's threads gain for its featured solvers. Nothing if they have no speedups.
[[nodiscard]] std::optional<Answer> speedup_answer(const Study& study);

/// The speedups of one solver's batches. Empty if it has none on that many threads.
[[nodiscard]] std::string speedup_sentence(std::span<const Batch> batches, int threads);

/// Which schedule suits the fastest solver. Empty unless both kinds of split were measured.
[[nodiscard]] std::string advice_on_schedules(const Study& study);

}  // namespace puzzlebench::reporting
