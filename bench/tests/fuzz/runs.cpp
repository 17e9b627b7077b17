// Any bytes are a run or an Error, and every run can be reported and compared.

#include <cstdlib>

#include "puzzlebench/bench/report/formats.hpp"
#include "puzzlebench/bench/runs/run_file.hpp"
#include "puzzlebench/core/support/error.hpp"

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) try {
  using namespace puzzlebench;
  const Run run = parse_run({data, size}, "fuzz");
  const Report report = make_report(run);
  (void)(to_text(report) + to_markdown(report) + to_csv(run));
  if (to_html(report).find("<script") != std::string::npos) std::abort();
  return 0;
} catch (const puzzlebench::Error&) {
  return 0;
}
