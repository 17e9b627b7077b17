#include "puzzlebench/bench/judge/hints.hpp"

#include <algorithm>
#include <limits>
#include <map>
#include <set>
#include <utility>

#include "puzzlebench/bench/terminal/interrupt.hpp"
#include "puzzlebench/bench/terminal/terminal.hpp"

namespace puzzlebench {
namespace {

/// A suspect is tried on this many tests that it gets wrong, and as many that it gets right.
constexpr int kTestsWanted = 6;

/// A suite has at least this many that a mistake gets wrong. With fewer, it is not named.
constexpr int kTestsNeeded = 3;

constexpr std::size_t kMostTied = 3;
constexpr std::uint64_t kMostFreshTests = 100;
constexpr Seconds kTimeForHints{15};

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

/// Nearly any mistake is right where there is no solution, so that shows nothing.
bool has_solution(const TestFile& test) {
  return std::ranges::count(test.answers, kNoSolution) < std::ssize(test.answers);
}

class HintSearch {
 public:
  HintSearch(Examiner& examiner, const Workers& workers) : examiner_(examiner), workers_(workers) {
    for (const TestRun& run : examiner.history())
      known_.emplace(puzzle_.to_text(run.test.cases), run);
  }

  Hints run(const TestRun& counterexample, const TestPlan& plan) {
    // It was chosen for being wrong, and shrunk until many mistakes agree, so it is no evidence.
    rule_out(predict(counterexample.test), counterexample);
    for (const TestFile& test : plan.light) consider(test, true);
    for (const TestFile& test : plan.heavy) {
      if (test.cases.size() == 1) consider(test, true);
    }
    for (std::uint64_t index = 0; plan.fresh && index < kMostFreshTests && lacks_evidence();
         ++index) {
      const TestFile test = cases_of(puzzle_, plan.fresh(index), false);
      if (!test.cases.empty() &&
          puzzle_.effort(test.cases) <= puzzle_.effort(plan.light.back().cases))
        consider(test, false);
    }
    for (const TestFile& test : plan.heavy) {
      if (test.cases.size() > 1 && wrong_alike_ < kTestsNeeded) consider(test, false);
    }
    run_pending();
    return conclusion();
  }

 private:
  [[nodiscard]] bool lacks_evidence() const {
    return !out_of_time_ && !suspects_.empty() &&
           (suspects_.size() > 1 || wrong_alike_ < kTestsWanted);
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

  [[nodiscard]] bool is_informative(const Prediction& prediction, bool where_right) const {
    const TestFile& test = prediction.test;
    return std::ranges::any_of(suspects_, [&](const MistakeInfo& one) {
      const Answers& answers = prediction.answers.at(one.index);
      if (answers != prediction.answers.begin()->second) return true;
      if (answers != test.answers) return wrong_alike_ < kTestsWanted;
      return where_right && has_solution(test) && right_alike_ < kTestsWanted;
    });
  }

  /// Has the program run on the test if that would show something. A run that is known is free.
  void consider(const TestFile& test, bool where_right) {
    if (interrupted()) throw Interrupted{};
    out_of_time_ = out_of_time_ || (!suspects_.empty() && Clock::now() > until_);
    if (suspects_.empty() || out_of_time_) return;
    const auto known = known_.find(puzzle_.to_text(test.cases));
    const bool complete = !lacks_evidence() && right_alike_ >= kTestsWanted;
    if (complete && known == known_.end()) return;
    progress_.show("comparing it with known mistakes");
    Prediction prediction = predict(test);
    if (known != known_.end()) return weigh(prediction, known->second);
    if (is_informative(prediction, where_right)) pending_.push_back(std::move(prediction));
    if (pending_.size() == examiner_.slots()) run_pending();
  }

  void run_pending() {
    const std::vector<Prediction> predictions = std::exchange(pending_, {});
    if (suspects_.empty()) return;
    std::vector<TestRun> runs(predictions.size());
    workers_.for_each(runs.size(), [&](std::size_t slot) {
      runs[slot] = examiner_.run(predictions[slot].test, examiner_.limits(), slot);
    });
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
    const std::size_t instances_before = instances_.size();
    rule_out(prediction, run);
    if (instances_.size() == instances_before) return;
    if (!run.passed())
      ++wrong_alike_;
    else if (has_solution(run.test))
      ++right_alike_;
  }

  [[nodiscard]] Hints conclusion() const {
    Hints hints{.compared = instances_.size()};
    if (suspects_.empty()) return hints;
    const bool enough =
        wrong_alike_ >= kTestsNeeded && (!out_of_time_ || right_alike_ >= kTestsNeeded);
    hints.cut_short = out_of_time_ && (!enough || suspects_.size() > 1);
    if (!enough || hints.cut_short || suspects_.size() > kMostTied) return hints;
    (suspects_.size() == 1 ? hints.strong : hints.weak) = suspects_;
    return hints;
  }

  Examiner& examiner_;
  const AnyPuzzle& puzzle_ = examiner_.puzzle();
  const Workers& workers_;
  std::vector<MistakeInfo> suspects_{puzzle_.mistakes().begin(), puzzle_.mistakes().end()};
  int wrong_alike_ = 0;  // Tests on which the program and the suspects give the same wrong answers,
  int right_alike_ = 0;  // and the right ones.
  std::map<std::string, TestRun> known_;  // By their input.
  std::vector<Prediction> pending_;
  std::set<std::string> instances_;
  Clock::time_point until_ = from_now(kTimeForHints);
  bool out_of_time_ = false;
  Progress progress_{Progress::InLogs::noted};
};

}  // namespace

Hints find_hints(Examiner& examiner, const TestRun& counterexample, const TestPlan& plan,
                 const Workers& workers) {
  return HintSearch(examiner, workers).run(counterexample, plan);
}

}  // namespace puzzlebench
