// Any bytes are a run or an Error, and every run can be reported and compared.

#include <cstdlib>

#include "puzzlebench/bench/report/formats.hpp"
#include "puzzlebench/bench/runs/run_file.hpp"
#include "puzzlebench/core/support/error.hpp"

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) try {
  using namespace puzzlebench;
  const Run run = parse_run({data, size}, "fuzz");
  const reporting::Report report = reporting::make_report({&run, 1});
  (void)(to_text(run, true) + to_markdown(report) + reporting::to_csv({&run, 1}));
  (void)reporting::make_report(std::vector{run, run});
  if (to_html(report).find("<script") != std::string::npos) std::abort();
  return 0;
} catch (const puzzlebench::Error&) {
  return 0;
}
