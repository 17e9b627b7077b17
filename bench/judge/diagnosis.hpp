#pragma once

#include <algorithm>
#include <limits>
#include <set>
#include <string>
#include <vector>

#include "puzzlebench/bench/judge/examiner.hpp"
#include "puzzlebench/bench/terminal/figures.hpp"
#include "puzzlebench/bench/terminal/interrupt.hpp"
#include "puzzlebench/bench/terminal/terminal.hpp"
#include "puzzlebench/generators/suites/shrink.hpp"

namespace puzzlebench {

/// What can be learned from a failure.
template <Puzzle P>
struct Diagnosis {
  Attempt<P> failure;  ///< The smallest that was found.
  std::size_t numbers_before = 0;
  bool repeats = true;
  bool minimal = false;  ///< Shrinking ended by itself, and was not cut short.
  std::vector<const Mistake<P>*> suspects{};
  std::size_t compared = 0;  ///< Distinct instances on which the suspects match the program.

  /// Shrinking could not drop any case, though more than one is left.
  [[nodiscard]] bool leaks_state() const {
    const Verdict verdict = failure.ruling.verdict;
    return minimal && failure.test.cases.size() > 1 && verdict != Verdict::time_limit &&
           verdict != Verdict::malformed_output;
  }
};

template <Puzzle P>
[[nodiscard]] std::size_t numbers_in(std::span<const InstanceOf<P>> cases) {
  return split_words(to_text<P>(cases)).size();
}

/// Whether a few more runs all end the same way.
template <Puzzle P>
[[nodiscard]] bool fails_again(Examiner<P>& examiner, const Attempt<P>& failure) {
  if (failure.ruling.verdict == Verdict::time_limit) return true;  // It has been repeated already.
  constexpr int kRuns = 5;
  const Clock::time_point enough = from_now(Seconds(1));
  for (int run = 0; run < kRuns && Clock::now() < enough; ++run) {
    if (examiner.try_alone(failure.test).ruling.verdict != failure.ruling.verdict) return false;
  }
  return true;
}

template <Puzzle P>
void shrink_failure(Examiner<P>& examiner, Seconds time, Diagnosis<P>& diagnosis) {
  using Cases = std::vector<InstanceOf<P>>;
  const Test<P> original = diagnosis.failure.test;
  const Verdict verdict = diagnosis.failure.ruling.verdict;
  // A smaller input that only just passes the time limit would not fail again reliably.
  const double time_factor = verdict == Verdict::time_limit ? 1.25 : 1;
  const Clock::time_point start = Clock::now();
  Attempt<P> latest = diagnosis.failure;
  const auto fails = [&](std::span<const InstanceOf<P>> cases) {
    Attempt<P> attempt =
        examiner.try_alone({original.purpose, {cases.begin(), cases.end()}}, time_factor);
    if (attempt.ruling.verdict != verdict) return false;
    latest = std::move(attempt);
    return true;
  };
  const auto keep = [&](const Cases& smallest) {
    if (latest.test.cases == smallest) diagnosis.failure = latest;
  };
  Progress progress;
  bool in_time = true;
  keep(shrink<P>(original.cases, fails, [&](const Cases& so_far) {
    keep(so_far);
    const Seconds spent = Clock::now() - start;
    if (progress.due()) {
      progress.show("shrinking: " + counted(numbers_in<P>(so_far), "number"), spent / time);
    }
    return in_time = spent < time;
  }));
  diagnosis.minimal = in_time;
}

/// Keeps the known mistakes that print what the program printed: on what it has been given, and
/// then on further `tests`, for as long as time allows.
template <Puzzle P>
void find_suspects(Examiner<P>& examiner, std::span<const Test<P>> tests, const Workers& workers,
                   Diagnosis<P>& diagnosis) {
  for (const Mistake<P>& mistake : kit<P>().mistakes) diagnosis.suspects.push_back(&mistake);
  std::set<std::string> inputs;
  std::set<std::string> instances;
  const auto compare = [&](const Attempt<P>& attempt) {
    // A best answer that was never replaced is whatever large number the program starts from.
    constexpr int kLarge = 999;
    std::vector<int> answers = attempt.ruling.answers;
    std::ranges::replace_if(
        answers, [](int answer) { return answer >= kLarge; }, std::numeric_limits<int>::max());
    workers.for_each(diagnosis.suspects.size(), [&](std::size_t at) {
      const Mistake<P>*& suspect = diagnosis.suspects[at];
      if (answers.empty() || !suspect->prints(attempt.test.cases, answers)) suspect = nullptr;
    });
    std::erase(diagnosis.suspects, nullptr);
    inputs.insert(to_text<P>(attempt.test.cases));
    for (const InstanceOf<P>& one : attempt.test.cases) instances.insert(to_text<P>({&one, 1}));
  };
  const auto for_a_while = [&](const auto& items, const auto& step) {
    const Clock::time_point until = from_now(Seconds(2));
    for (const auto& item : items) {
      if (diagnosis.suspects.empty() || Clock::now() > until) break;
      step(item);
    }
  };
  compare(diagnosis.failure);
  for_a_while(examiner.history(), compare);
  for_a_while(tests, [&](const Test<P>& test) {
    if (!inputs.contains(to_text<P>(test.cases))) compare(examiner.try_alone(test));
  });
  diagnosis.compared = instances.size();
}

/// An interrupt ends it with the smallest failure so far.
template <Puzzle P>
[[nodiscard]] Diagnosis<P> diagnose(Examiner<P>& examiner, const Attempt<P>& failure,
                                    Seconds shrink_time, std::span<const Test<P>> tests,
                                    const Workers& workers) {
  Diagnosis<P> diagnosis{failure, numbers_in<P>(failure.test.cases)};
  try {
    diagnosis.repeats = fails_again(examiner, failure);
    if (!diagnosis.repeats) return diagnosis;
    shrink_failure(examiner, shrink_time, diagnosis);
    diagnosis.repeats = fails_again(examiner, diagnosis.failure);
    if (diagnosis.repeats && failure.ruling.verdict == Verdict::wrong_answer) {
      find_suspects(examiner, tests, workers, diagnosis);
    }
  } catch (const Interrupted&) {
    diagnosis.suspects.clear();
  }
  return diagnosis;
}

}  // namespace puzzlebench
