#pragma once

#include "puzzlebench/bench/terminal/words.hpp"

namespace puzzlebench {

/// Throws an Error that names our equivalent, if a word before "--" is a flag of Google Benchmark.
void refuse_benchmark_flags(const Words& words);

}  // namespace puzzlebench
