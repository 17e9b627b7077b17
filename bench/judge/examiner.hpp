#pragma once

#include <atomic>
#include <deque>
#include <functional>
#include <map>
#include <mutex>
#include <optional>

#include "puzzlebench/bench/process/launcher.hpp"
#include "puzzlebench/bench/process/verdict.hpp"
#include "puzzlebench/generators/suites/suite.hpp"

namespace puzzlebench {

/// A test, and how a program did on it.
template <Puzzle P>
struct Attempt {
  Test<P> test;
  Ruling ruling;
};

/// What a program has passed.
struct Tally {
  std::uint64_t runs = 0;
  std::uint64_t instances = 0;
  Seconds slowest{};
  std::string slowest_purpose;
  std::uint64_t peak_bytes = 0;
};

/// Runs an outside program on tests, several at a time.
template <Puzzle P>
class Examiner {
 public:
  /// The test at an index, or nothing once they have run out. Called from any thread.
  using Supply = FunctionRef<std::optional<Test<P>>(std::uint64_t index)>;

  /// Make it before any thread, as for Launcher.
  Examiner(const Words& command, Limits limits, int threads) : limits_(limits) {
    for (int slot = 0; slot < threads; ++slot) launchers_.emplace_back(command);
  }

  /// One run, with nothing beside it. `time_factor` stretches the time limit.
  Attempt<P> try_alone(Test<P> test, double time_factor = 1) {
    return attempt(std::move(test), 0, {limits_.time * time_factor, limits_.memory_bytes});
  }

  /// The earliest test that fails, if any does.
  std::optional<Attempt<P>> first_failure(Supply supply, const Workers& workers) {
    for (std::atomic<std::uint64_t> next = 0;;) {
      std::map<std::uint64_t, Attempt<P>> failures = run_until_failure(supply, next, workers);
      if (failures.empty()) return std::nullopt;
      for (auto& [index, failure] : failures) {
        // The runs beside it may have slowed it down.
        if (failure.ruling.verdict == Verdict::time_limit) failure = try_alone(failure.test);
        if (failure.ruling.verdict != Verdict::accepted) return failure;
      }
    }
  }

  [[nodiscard]] Limits limits() const { return limits_; }
  [[nodiscard]] const Tally& tally() const { return tally_; }

  /// The runs that printed answers: every wrong one, and the right ones up to a limit.
  [[nodiscard]] const std::vector<Attempt<P>>& history() const { return history_; }

 private:
  static constexpr std::size_t kMostRemembered = 1000;

  std::map<std::uint64_t, Attempt<P>> run_until_failure(Supply supply,
                                                        std::atomic<std::uint64_t>& next,
                                                        const Workers& workers) {
    std::map<std::uint64_t, Attempt<P>> failures;
    std::atomic<bool> failed = false;
    workers.for_each(launchers_.size(), [&](std::size_t slot) {
      while (!failed) {
        const std::uint64_t index = next++;
        std::optional<Test<P>> test = supply(index);
        if (!test) return;
        Attempt<P> result = attempt(std::move(*test), slot, limits_);
        if (result.ruling.verdict == Verdict::accepted) continue;
        const std::scoped_lock lock(mutex_);
        failures.emplace(index, std::move(result));
        failed = true;
      }
    });
    return failures;
  }

  Attempt<P> attempt(Test<P> test, std::size_t slot, Limits limits) {
    Ruling ruling = rule_on(launchers_[slot].run(to_text<P>(test.cases), limits), limits_,
                            test.cases.size(), P::numbered);
    compare_answers(ruling, test.answers);
    Attempt<P> result{std::move(test), std::move(ruling)};
    record(result);
    return result;
  }

  void record(const Attempt<P>& result) {
    const std::scoped_lock lock(mutex_);
    const Verdict verdict = result.ruling.verdict;
    if (verdict == Verdict::wrong_answer ||
        (verdict == Verdict::accepted && history_.size() < kMostRemembered)) {
      history_.push_back({result.test, {.verdict = verdict, .answers = result.ruling.answers}});
    }
    if (verdict != Verdict::accepted) return;
    const Ending& ending = result.ruling.execution.ending;
    ++tally_.runs;
    tally_.instances += result.test.cases.size();
    tally_.peak_bytes = std::max(tally_.peak_bytes, ending.peak_bytes);
    if (ending.time > tally_.slowest) {
      tally_.slowest = ending.time;
      tally_.slowest_purpose = result.test.purpose;
    }
  }

  Limits limits_;
  std::deque<Launcher> launchers_;
  std::mutex mutex_;
  Tally tally_;
  std::vector<Attempt<P>> history_;
};

}  // namespace puzzlebench
