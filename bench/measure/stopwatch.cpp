#include "puzzlebench/bench/measure/stopwatch.hpp"

#include <benchmark/benchmark.h>

#include <exception>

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

}  // namespace

// One benchmark of one repetition at a time, so that the caller can interleave repetitions, check
// answers between them and save each as it ends.
Timing time_with_google_benchmark(const Key& key, std::uint64_t iterations, Pass pass) {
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
  benchmark::RegisterBenchmark(key.name().c_str(), body)
      ->Iterations(static_cast<benchmark::IterationCount>(iterations))
      ->Repetitions(1)
      ->MeasureProcessCPUTime()
      ->UseRealTime();
  Collector collector;
  benchmark::RunSpecifiedBenchmarks(&collector, "all");
  benchmark::ClearRegisteredBenchmarks();
  if (thrown) std::rethrow_exception(thrown);
  if (collector.timing.seconds <= 0)
    throw Error("the clock did not advance while timing " + key.name());
  return collector.timing;
}

}  // namespace puzzlebench
