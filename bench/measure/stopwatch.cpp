#include "puzzlebench/bench/measure/stopwatch.hpp"

#include <benchmark/benchmark.h>

#include <exception>
#include <mutex>
#include <string>
#include <vector>

#include "puzzlebench/core/support/error.hpp"

namespace puzzlebench {
namespace {

class Collector final : public benchmark::BenchmarkReporter {
 public:
  bool ReportContext(const Context& /*context*/) override { return true; }

  void ReportRuns(const std::vector<Run>& runs) override {
    for (const Run& run : runs) {
      const auto passes = static_cast<double>(run.iterations);
      timing = {run.real_accumulated_time / passes, run.cpu_accumulated_time / passes,
                static_cast<std::uint64_t>(run.iterations)};
    }
  }

  Timing timing;
};

/// The library takes the defaults of its flags from BENCHMARK_* variables, which could make it
/// overwrite a file or time nothing. Flags overrule them, and it passes over those that it lacks.
void overrule_environment() {
  std::vector<std::string> words{"puzzlebench", "--v=0"};
  for (const char* flag : {"out=", "out_format=json", "format=console", "color=auto",
                           "time_unit=ns", "list_tests=false", "dry_run=false", "min_warmup_time=0",
                           "perf_counters=", "enable_random_interleaving=false",
                           "report_aggregates_only=false", "display_aggregates_only=false"}) {
    words.push_back(std::string("--benchmark_") + flag);
  }
  static std::vector<std::string> kept = std::move(words);  // The library keeps the first.
  std::vector<char*> arguments;
  arguments.reserve(kept.size());
  for (std::string& word : kept) arguments.push_back(word.data());
  int count = static_cast<int>(arguments.size());
  benchmark::Initialize(&count, arguments.data());
}

}  // namespace

// One benchmark of one repetition at a time, so that the caller decides what runs next.
Timing time_with_google_benchmark(std::uint64_t iterations, FunctionRef<void()> pass) {
  static std::once_flag once;
  std::call_once(once, overrule_environment);
  std::exception_ptr thrown;
  const auto body = [&](benchmark::State& state) {
    for ([[maybe_unused]] const auto iteration : state) {
      try {
        if (!thrown) pass();
      } catch (...) {
        thrown = std::current_exception();
      }
    }
  };
  // NOLINTNEXTLINE(clang-analyzer-cplusplus.NewDeleteLeaks): the registry owns it.
  benchmark::RegisterBenchmark("pass", body)
      ->Iterations(static_cast<benchmark::IterationCount>(iterations))
      ->Repetitions(1)
      ->MeasureProcessCPUTime()
      ->UseRealTime();
  Collector collector;
  benchmark::RunSpecifiedBenchmarks(&collector, "all");
  benchmark::ClearRegisteredBenchmarks();
  if (thrown) std::rethrow_exception(thrown);
  if (collector.timing.seconds <= 0) throw Error("the clock did not advance during a timing");
  return collector.timing;
}

}  // namespace puzzlebench
