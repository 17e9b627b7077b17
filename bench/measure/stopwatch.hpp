#pragma once

#include <functional>

#include "puzzlebench/bench/machine/load.hpp"
#include "puzzlebench/bench/runs/run.hpp"
#include "puzzlebench/core/support/clock.hpp"
#include "puzzlebench/core/support/function_ref.hpp"

namespace puzzlebench {

/// Returns the mean time of some calls, by the wall clock and by the whole process's CPU time.
[[nodiscard]] Timing time_with_google_benchmark(std::uint64_t iterations, FunctionRef<void()> pass);

/// All that measuring knows of the machine. Tests put a fake one here.
struct Stopwatch {
  std::function<Timing(std::uint64_t iterations, FunctionRef<void()> pass)> time =
      time_with_google_benchmark;
  std::function<Clock::time_point()> now = Clock::now;   ///< For budgets, and single instances.
  std::function<void()> settle = wait_for_idle_threads;  ///< Lets spinning workers go idle.
};

}  // namespace puzzlebench
