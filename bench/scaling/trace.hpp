#pragma once

#include <vector>

#include "puzzlebench/bench/runs/recording.hpp"
#include "puzzlebench/bench/scaling/subject.hpp"

namespace puzzlebench::scaling {

/// Solves the subject's instances on `workers`, and returns the spans and roots of that pass. What
/// the plan's limits cut short is left out.
[[nodiscard]] Recording trace(const Subject& subject, const Workers& workers);

/// Appends to one worker's spans. If there are already `capacity`, it first joins the shortest
/// neighbours, so that long tasks and long waits stay as they were.
void append_span(std::vector<TaskSpan>& spans, std::size_t capacity, TaskSpan span);

}  // namespace puzzlebench::scaling
