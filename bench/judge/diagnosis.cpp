#include "puzzlebench/bench/judge/diagnosis.hpp"

#include <algorithm>
#include <numeric>
#include <set>

#include "puzzlebench/bench/judge/time_model.hpp"
#include "puzzlebench/bench/terminal/figures.hpp"
#include "puzzlebench/bench/terminal/interrupt.hpp"
#include "puzzlebench/bench/terminal/lists.hpp"
#include "puzzlebench/bench/terminal/terminal.hpp"

namespace puzzlebench {
namespace {

/// A file that is only too slow has no small counterexample, so its cases are timed just briefly.
constexpr Seconds kTimeForSlowestCase{3};

/// While a hang is shrunk, a run gets as long as shows that, but at least this.
constexpr Seconds kShortestHang{0.5};

class Diagnosing {
 public:
  Diagnosing(Examiner& examiner, Diagnosis& diagnosis, Seconds shrink_time)
      : examiner_(examiner), found_(diagnosis), time_(shrink_time) {
    // A wrong answer must not turn into a time limit.
    if (verdict_ != Verdict::time_limit)
      limits_.time = std::max(limits_.time, 2 * found_.failure.ending().time);
  }

  void run(const TestFiles& light) {
    if (verdict_ == Verdict::time_limit) {
      if (find_slow_case() && found_.hangs) shrink();
      return;
    }
    found_.repeats = fails_again();
    if (!found_.repeats) return;
    shrink();
    found_.repeats = fails_again();
    if (!found_.repeats) return;
    if (verdict_ == Verdict::crash) found_.needs_stack = is_cured_by_stack();
    if (verdict_ == Verdict::wrong_answer || verdict_ == Verdict::malformed_output)
      found_.same_output = has_constant_output(light);
  }

 private:
  [[nodiscard]] Seconds time_to_hang(const TestFile& test) const {
    return hang_threshold(expected_time(puzzle_, test, tally_), limits_.time);
  }

  TestRun try_test(const TestFile& test) {
    if (verdict_ == Verdict::malformed_output) return examiner_.run_strictly(test, limits_);
    Limits limits = limits_;
    if (found_.hangs)
      limits.time =
          std::min(std::max(time_to_hang(test), kShortestHang), found_.failure.ending().time);
    return examiner_.run(test, limits);
  }

  /// Whether a few more runs all end the same way. A slow program is not asked.
  bool fails_again() {
    constexpr int kRuns = 5;
    if (found_.failure.ending().time > Seconds(3)) return true;
    const Clock::time_point enough = from_now(Seconds(1));
    for (int run = 0; run < kRuns && Clock::now() < enough; ++run) {
      if (try_test(found_.failure.test).result.verdict != verdict_) return false;
    }
    return true;
  }

  /// Times the cases alone, the likeliest first. Returns whether one is too slow by itself.
  bool find_slow_case() {
    const TestFile file = found_.failure.test;
    if (file.cases.size() == 1) return true;
    std::vector<std::size_t> order(file.cases.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater(),
                             [&](std::size_t at) { return puzzle_.effort(file.cases[at]); });
    found_.shown_case = order.front();
    Progress progress(Progress::InLogs::noted);
    const Seconds time = found_.hangs ? time_ : std::min(time_, kTimeForSlowestCase);
    for (Seconds greatest{}; const std::size_t at : order) {
      if (spent() >= time) break;
      progress.show("timing each case", spent() / time);
      const TestRun alone = try_test(slice_of(file, at, 1));
      if (alone.result.verdict == Verdict::time_limit) {
        found_.slowest_alone.reset();
        found_.hangs = found_.hangs || alone.ending().time >= time_to_hang(alone.test);
        keep(alone);
        return true;
      }
      // The clock alone would follow the machine's load, and CPU time alone would miss a wait.
      const Seconds cost = alone.ending().time + alone.ending().cpu_time;
      if (cost <= greatest) continue;
      greatest = cost;
      found_.slowest_alone = alone.ending();
      found_.shown_case = at;
    }
    return false;
  }

  void shrink() {
    if (verdict_ == Verdict::wrong_answer && found_.failure.test.cases.size() > 1 &&
        spent() < time_) {
      const TestRun alone = try_test(slice_of(found_.failure.test, found_.shown_case, 1));
      if (alone.result.verdict == verdict_) keep(alone);
    }
    const TestFile original = found_.failure.test;
    // It must not drift to a case that the judge may never ask, where it fails for another reason.
    const bool doubtful = !puzzle_.doubt(original.cases[0]).empty();
    TestRun latest = found_.failure;
    std::string latest_text;
    const auto fails = [&](const Instances& cases) {
      const TestFile test = cases_of(puzzle_, test_of(puzzle_, original.purpose, cases), doubtful);
      if (test.cases.empty()) return false;
      TestRun run = try_test(test);
      if (run.result.verdict != verdict_) return false;
      latest = std::move(run);
      latest_text = puzzle_.to_text(cases);
      return true;
    };
    Progress progress(Progress::InLogs::noted);
    bool in_time = true;
    const auto go_on = [&](const Instances& so_far) {
      if (puzzle_.to_text(so_far) == latest_text) keep(latest);
      if (progress.due())
        progress.show("shrinking: " + counted(numbers_in(puzzle_, so_far), "number"),
                      spent() / time_);
      return in_time = spent() < time_;
    };
    if (puzzle_.to_text(puzzle_.shrink(original.cases, fails, go_on)) == latest_text) keep(latest);
    found_.minimal = in_time;
    found_.leaks_state = in_time && found_.failure.test.cases.size() > 1 &&
                         verdict_ != Verdict::time_limit && verdict_ != Verdict::malformed_output;
  }

  void keep(const TestRun& smaller) {
    found_.failure = smaller;
    found_.shown_case = smaller.result.wrong_case;
  }

  bool is_cured_by_stack() {
    if (found_.failure.result.execution.error_tail.find("StackOverflowError") != std::string::npos)
      return true;
    Limits roomy = limits_;
    roomy.stack_bytes = std::max(roomy.memory_bytes, 2 * roomy.stack_bytes);
    return !examiner_.run(found_.failure.test, roomy).result.answers.empty();
  }

  /// Whether it prints the same for a few more tests whose answers differ.
  bool has_constant_output(const TestFiles& light) {
    constexpr Seconds kTime{2};
    const TestFiles tests =
        TestFiles{test_of(puzzle_, "a trivial instance", puzzle_.trivial())} + light;
    std::set<std::string> outputs{found_.failure.result.execution.output};
    std::set<std::vector<int>> answers{found_.failure.test.answers};
    if (!examiner_.has_constant_answers()) return false;
    std::size_t tried = 0;
    for (const Clock::time_point until = from_now(kTime);
         tried < tests.size() && outputs.size() == 1 && Clock::now() < until; ++tried) {
      outputs.insert(try_test(tests[tried]).result.execution.output);
      answers.insert(tests[tried].answers);
    }
    return outputs.size() == 1 && answers.size() > (tried == tests.size() ? 1 : 2);
  }

  [[nodiscard]] Seconds spent() const { return Clock::now() - start_; }

  Examiner& examiner_;
  const AnyPuzzle& puzzle_ = examiner_.puzzle();
  Diagnosis& found_;
  Verdict verdict_ = found_.failure.result.verdict;
  Limits limits_ = examiner_.limits();
  Tally tally_ = examiner_.tally();
  Seconds time_;
  Clock::time_point start_ = Clock::now();
};

}  // namespace

Diagnosis diagnose(Examiner& examiner, const TestRun& failure, bool hangs, const TestPlan& plan,
                   Seconds shrink_time) {
  Diagnosis diagnosis{failure, numbers_in(examiner.puzzle(), failure.test.cases),
                      failure.result.wrong_case, hangs};
  try {
    Diagnosing(examiner, diagnosis, shrink_time).run(plan.light);
  } catch (const Interrupted&) {
    diagnosis.minimal = false;
  }
  if (const Seconds time = diagnosis.failure.ending().time;
      diagnosis.hangs && time < examiner.limits().time) {
    diagnosis.failure.result.reason = failure.result.reason +
                                      "; on the smaller input, it was stopped after " +
                                      duration(time.count());
  }
  return diagnosis;
}

}  // namespace puzzlebench
