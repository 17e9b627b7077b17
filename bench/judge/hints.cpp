// Finds the mutants that answer as a submission does.

#include <algorithm>
#include <limits>
#include <set>
#include <utility>

#include "puzzlebench/bench/judge/counterexample.hpp"
#include "puzzlebench/bench/judge/test_plan.hpp"
#include "puzzlebench/bench/terminal/interrupt.hpp"
#include "puzzlebench/bench/terminal/lists.hpp"
#include "puzzlebench/bench/terminal/terminal.hpp"

namespace puzzlebench {
namespace {

/// Hints have tests of their own, so that they depend on neither --seed nor --dataset.
constexpr std::uint64_t kHintSeed = 1;

/// Every suspect meets the suite's cheap tests and this many fresh ones. It meets more only where
/// they could tell it from another suspect, or it has been wrong on too few.
constexpr std::uint64_t kFreshTests = 60;
constexpr std::uint64_t kMostFreshTests = 160;

/// To be named, a mutant must be wrong on this many of the tests, as it is on any suite.
constexpr int kLeastWrong = 3;

/// The submission may be slow, so its runs get only this long. If that time runs out, a mutant is
/// named only if it has matched on kLeastMatched tests.
constexpr Seconds kTimeForRuns{15};
constexpr int kLeastMatched = 40;

/// A longer list of mutants would be no help.
constexpr std::size_t kMostTied = 3;

using Answers = std::vector<int>;

/// A best answer that was never replaced is whatever large number the program starts from. The
/// mutants start from the largest int.
Answers with_unset_answers(const AnyPuzzle& puzzle, const TestRun& run) {
  Answers answers = run.answers;
  for (std::size_t at = 0; at < answers.size(); ++at) {
    if (answers[at] != run.test.answers[at] &&
        std::cmp_greater_equal(answers[at], numbers_in(puzzle, run.test.cases[at])))
      answers[at] = std::numeric_limits<int>::max();
  }
  return answers;
}

class HintSearch {
 public:
  explicit HintSearch(Tester& tester) : tester_(tester) {}

  Hints run(const TestRun& counterexample) {
    // It was chosen for being wrong, and shrunk until many mutants agree, so it is no evidence.
    rule_out(predict(counterexample.test), counterexample);
    if (suspects_.empty()) return {.none_match = !puzzle_.mistakes().empty()};
    const TestPlan plan(puzzle_, puzzle_.suite(kHintSeed, tester_.workers()));
    if (plan.light.empty()) return {};
    compare_on(plan);

    Hints hints{.compared = instances_.size(), .none_match = suspects_.empty()};
    hints.cut_short =
        !suspects_.empty() && out_of_time_ && (!is_decided() || matched_ < kLeastMatched);
    if (!hints.cut_short && wrong_ >= kLeastWrong && suspects_.size() <= kMostTied)
      hints.mutants = suspects_;
    return hints;
  }

 private:
  struct Prediction {
    TestFile test;
    std::vector<Answers> answers;  // Each suspect's are at its mutant's index.
  };

  void compare_on(const TestPlan& plan) {
    const double cheap = puzzle_.effort(plan.light.back().cases);
    const auto is_cheap = [&](const TestFile& test) {
      return test.cases.size() == 1 || puzzle_.effort(test.cases) <= cheap;
    };
    for (const TestFile& test : plan.light + plan.heavy) {
      if (is_cheap(test)) consider(test, true);
    }
    const auto fresh = puzzle_.fresh_tests(kHintSeed);
    for (std::uint64_t index = 0;
         index < (is_decided() ? kFreshTests : kMostFreshTests) && goes_on(); ++index) {
      const TestFile test = cases_of(puzzle_, fresh(index), false);
      if (!test.cases.empty() && is_cheap(test)) consider(test, index < kFreshTests);
    }
    for (const TestFile& test : plan.heavy) {
      if (!is_cheap(test) && wrong_ < kLeastWrong) consider(test, false);
    }
    run_pending();
  }

  [[nodiscard]] bool is_decided() const { return suspects_.size() == 1 && wrong_ >= kLeastWrong; }

  bool goes_on() {
    if (interrupted()) throw Interrupted{};
    out_of_time_ = spent_on_runs_ > kTimeForRuns;
    return !suspects_.empty() && !out_of_time_;
  }

  [[nodiscard]] Prediction predict(const TestFile& test) const {
    Prediction prediction{test, std::vector<Answers>(puzzle_.mistakes().size())};
    tester_.workers().for_each(suspects_.size(), [&](std::size_t at) {
      prediction.answers[suspects_[at].index] = puzzle_.mistaken_answers(suspects_[at], test.cases);
    });
    return prediction;
  }

  /// Queues the test for the submission, `always` or else only if it could decide something.
  void consider(const TestFile& test, bool always) {
    if (!goes_on()) return;
    progress_.show("comparing it with mutants");
    const Prediction prediction = predict(test);
    const Answers& first = prediction.answers[suspects_.front().index];
    const auto differs = [&](const MistakeInfo& other) {
      return prediction.answers[other.index] != first;
    };
    if (always || std::ranges::any_of(suspects_, differs) ||
        (first != test.answers && wrong_ < kLeastWrong))
      pending_.push_back(prediction);
    if (pending_.size() == tester_.slots()) run_pending();
  }

  void run_pending() {
    const std::vector<Prediction> predictions = std::exchange(pending_, {});
    if (suspects_.empty()) return;
    std::vector<TestRun> runs(predictions.size());
    const Clock::time_point start = Clock::now();
    tester_.workers().for_each(runs.size(), [&](std::size_t slot) {
      runs[slot] = tester_.run(predictions[slot].test, {.slot = slot});
    });
    spent_on_runs_ += Clock::now() - start;
    for (std::size_t at = 0; at < runs.size(); ++at) {
      if (runs[at].answers.empty()) continue;  // A crash or an overrun says nothing of mutants.
      rule_out(predictions[at], runs[at]);
      ++matched_;
      if (!runs[at].passed()) ++wrong_;
    }
  }

  void rule_out(const Prediction& prediction, const TestRun& run) {
    const Answers unset = with_unset_answers(puzzle_, run);
    std::erase_if(suspects_, [&](const MistakeInfo& one) {
      return prediction.answers[one.index] != run.answers && prediction.answers[one.index] != unset;
    });
    for (std::size_t at = 0; at < run.test.cases.size(); ++at)
      instances_.insert(puzzle_.to_text(run.test.cases[at]));
  }

  Tester& tester_;
  const AnyPuzzle& puzzle_ = tester_.puzzle();
  std::vector<MistakeInfo> suspects_{puzzle_.mistakes().begin(), puzzle_.mistakes().end()};
  int matched_ = 0;  // The submission has matched the suspects on this many tests.
  int wrong_ = 0;    // It got this many of those wrong.
  std::vector<Prediction> pending_;
  std::set<std::string> instances_;
  Seconds spent_on_runs_{};
  bool out_of_time_ = false;
  Progress progress_{Progress::InLogs::noted};
};

}  // namespace

Hints find_hints(Tester& tester, const TestRun& counterexample) {
  return HintSearch(tester).run(counterexample);
}

}  // namespace puzzlebench
