// Whatever a program prints is all of its answers, or else has a problem that is safe to show.

#include <cstdlib>

#include "puzzlebench/bench/process/answers.hpp"
#include "puzzlebench/core/text/unicode.hpp"

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  using namespace puzzlebench;
  for (const std::size_t cases : {1, 3, 50}) {
    const std::size_t salvaged = salvage_answers({data, size}, cases).answers.size();
    if (salvaged != 0 && salvaged != cases) std::abort();
    for (const bool numbered : {false, true}) {
      const auto [answers, problem] = read_answers({data, size}, cases, numbered);
      if (problem.empty() ? answers.size() != cases : printable(problem) != problem) std::abort();
    }
  }
  return 0;
}
