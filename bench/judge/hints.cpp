#include "puzzlebench/bench/judge/hints.hpp"

#include <algorithm>
#include <limits>
#include <map>
#include <set>
#include <utility>

#include "puzzlebench/bench/judge/test_plan.hpp"
#include "puzzlebench/bench/terminal/interrupt.hpp"
#include "puzzlebench/bench/terminal/lists.hpp"
#include "puzzlebench/bench/terminal/terminal.hpp"

namespace puzzlebench {
namespace {

constexpr std::uint64_t kSeed = 1;

/// Every suspect meets the suite's cheap tests and this many fresh ones. It meets more only where
/// they could tell it from another suspect, or it has been wrong on too few.
constexpr std::uint64_t kFreshTests = 60;
constexpr std::uint64_t kMostFreshTests = 160;

/// To be named, a mistake must be wrong on this many of the tests, as it is on any suite.
constexpr int kLeastWrong = 3;

/// If time runs out, it must also have matched on this many in all.
constexpr int kLeastTests = 40;

constexpr std::size_t kMostTied = 3;

/// For the runs of the program, which may be slow.
constexpr Seconds kTimeForRuns{15};

using Answers = std::vector<int>;

/// A test, and what each suspect prints for it, by the mistake's index.
struct Prediction {
  TestFile test;
  std::map<std::size_t, Answers> answers{};
};

/// A best answer that was never replaced is whatever large number the program starts from. The
/// mistakes start from the largest int.
Answers with_unset_answers(const AnyPuzzle& puzzle, const TestRun& run) {
  Answers answers = run.result.answers;
  for (std::size_t at = 0; at < answers.size(); ++at) {
    if (answers[at] != run.test.answers[at] &&
        std::cmp_greater_equal(answers[at], numbers_in(puzzle, run.test.cases[at]))) {
      answers[at] = std::numeric_limits<int>::max();
    }
  }
  return answers;
}

class HintSearch {
 public:
  HintSearch(Examiner& examiner, const Workers& workers) : examiner_(examiner), workers_(workers) {}

  Hints run(const TestRun& counterexample) {
    // It was chosen for being wrong, and shrunk until many mistakes agree, so it is no evidence.
    rule_out(predict(counterexample.test), counterexample);
    if (suspects_.empty()) return {};
    const TestPlan plan(puzzle_, puzzle_.suite(kSeed, workers_));
    if (plan.light.empty()) return {};
    const auto is_cheap = [&](const TestFile& test) {
      return test.cases.size() == 1 ||
             puzzle_.effort(test.cases) <= puzzle_.effort(plan.light.back().cases);
    };
    for (const TestFile& test : plan.light + plan.heavy) {
      if (is_cheap(test)) consider(test, true);
    }
    const auto fresh = puzzle_.fresh_tests(kSeed);
    for (std::uint64_t index = 0;
         index < (is_decided() ? kFreshTests : kMostFreshTests) && goes_on(); ++index) {
      const TestFile test = cases_of(puzzle_, fresh(index), false);
      if (!test.cases.empty() && is_cheap(test)) consider(test, index < kFreshTests);
    }
    for (const TestFile& test : plan.heavy) {
      if (!is_cheap(test) && wrong_ < kLeastWrong) consider(test, false);
    }
    run_pending();
    return conclusion();
  }

 private:
  [[nodiscard]] bool is_decided() const { return suspects_.size() == 1 && wrong_ >= kLeastWrong; }

  bool goes_on() {
    if (interrupted()) throw Interrupted{};
    out_of_time_ = spent_on_runs_ > kTimeForRuns;
    return !suspects_.empty() && !out_of_time_;
  }

  [[nodiscard]] Prediction predict(const TestFile& test) const {
    std::vector<Answers> answers(suspects_.size());
    workers_.for_each(suspects_.size(), [&](std::size_t at) {
      answers[at] = puzzle_.mistaken_answers(suspects_[at], test.cases);
    });
    Prediction prediction{test};
    for (std::size_t at = 0; at < answers.size(); ++at)
      prediction.answers[suspects_[at].index] = std::move(answers[at]);
    return prediction;
  }

  [[nodiscard]] bool is_informative(const Prediction& prediction) const {
    const Answers& first = prediction.answers.begin()->second;
    const auto differs = [&](const auto& other) { return other.second != first; };
    return std::ranges::any_of(prediction.answers, differs) ||
           (first != prediction.test.answers && wrong_ < kLeastWrong);
  }

  /// Has the program run on the test, `always` or else only if that could decide something.
  void consider(const TestFile& test, bool always) {
    if (!goes_on()) return;
    progress_.show("comparing it with known mistakes");
    Prediction prediction = predict(test);
    if (always || is_informative(prediction)) pending_.push_back(std::move(prediction));
    if (pending_.size() == examiner_.slots()) run_pending();
  }

  void run_pending() {
    const std::vector<Prediction> predictions = std::exchange(pending_, {});
    if (suspects_.empty()) return;
    std::vector<TestRun> runs(predictions.size());
    const Clock::time_point start = Clock::now();
    workers_.for_each(runs.size(), [&](std::size_t slot) {
      runs[slot] = examiner_.run(predictions[slot].test, examiner_.limits(), slot);
    });
    spent_on_runs_ += Clock::now() - start;
    for (std::size_t at = 0; at < runs.size(); ++at) weigh(predictions[at], runs[at]);
  }

  void rule_out(const Prediction& prediction, const TestRun& run) {
    const Answers unset = with_unset_answers(puzzle_, run);
    std::erase_if(suspects_, [&](const MistakeInfo& one) {
      const Answers& answers = prediction.answers.at(one.index);
      return answers != run.result.answers && answers != unset;
    });
    for (std::size_t at = 0; at < run.test.cases.size(); ++at)
      instances_.insert(puzzle_.to_text(run.test.cases[at]));
  }

  void weigh(const Prediction& prediction, const TestRun& run) {
    if (run.result.answers.empty()) return;  // It crashed or overran, which says nothing of these.
    rule_out(prediction, run);
    ++tests_;
    if (!run.passed()) ++wrong_;
  }

  [[nodiscard]] Hints conclusion() const {
    Hints hints{.compared = instances_.size()};
    if (suspects_.empty()) return hints;
    hints.cut_short = out_of_time_ && (!is_decided() || tests_ < kLeastTests);
    if (!hints.cut_short && wrong_ >= kLeastWrong && suspects_.size() <= kMostTied)
      (suspects_.size() == 1 ? hints.strong : hints.weak) = suspects_;
    return hints;
  }

  Examiner& examiner_;
  const AnyPuzzle& puzzle_ = examiner_.puzzle();
  const Workers& workers_;
  std::vector<MistakeInfo> suspects_{puzzle_.mistakes().begin(), puzzle_.mistakes().end()};
  int tests_ = 0;  // On which the program has matched the suspects,
  int wrong_ = 0;  // and of those, the ones that it got wrong.
  std::vector<Prediction> pending_;
  std::set<std::string> instances_;
  Seconds spent_on_runs_{};
  bool out_of_time_ = false;
  Progress progress_{Progress::InLogs::noted};
};

}  // namespace

Hints find_hints(Examiner& examiner, const TestRun& counterexample, const Workers& workers) {
  return HintSearch(examiner, workers).run(counterexample);
}

}  // namespace puzzlebench
