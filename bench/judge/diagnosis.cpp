#include "puzzlebench/bench/judge/diagnosis.hpp"

#include <algorithm>
#include <numeric>
#include <set>

#include "puzzlebench/bench/terminal/figures.hpp"
#include "puzzlebench/bench/terminal/interrupt.hpp"
#include "puzzlebench/bench/terminal/terminal.hpp"

namespace puzzlebench {
namespace {

class Diagnosing {
 public:
  Diagnosing(Examiner& examiner, Diagnosis& diagnosis, Seconds shrink_time)
      : examiner_(examiner), found_(diagnosis), time_(shrink_time) {
    // A smaller input that only just passes the time limit would not fail again reliably. And a
    // wrong answer must not turn into a time limit.
    limits_.time = verdict_ == Verdict::time_limit
                       ? 1.25 * limits_.time
                       : std::max(limits_.time, 2 * found_.failure.ending().time);
  }

  void run(const Syllabus& syllabus, const Workers& workers) {
    if (verdict_ == Verdict::time_limit) return find_slow_case() ? shrink() : void();
    found_.repeats = fails_again();
    if (!found_.repeats) return;
    shrink();
    found_.repeats = fails_again();
    if (!found_.repeats) return;
    if (verdict_ == Verdict::crash) found_.needs_stack = is_cured_by_stack();
    if (verdict_ != Verdict::wrong_answer && verdict_ != Verdict::malformed_output) return;
    const bool tried_all = try_others(syllabus.light);
    if (verdict_ != Verdict::wrong_answer || found_.same_output_for > 0 ||
        !found_.failure.ending().read_input)
      return;
    found_.hints = find_hints(puzzle_, found_.failure, examiner_.history(), workers);
    found_.hints.cut_short |=
        !tried_all && found_.hints.strong.size() + found_.hints.weak.size() > 1;
  }

 private:
  /// Whether a few more runs all end the same way. A slow program is not asked.
  bool fails_again() {
    constexpr int kRuns = 5;
    if (found_.failure.ending().time > Seconds(3)) return true;
    const Clock::time_point enough = from_now(Seconds(1));
    for (int run = 0; run < kRuns && Clock::now() < enough; ++run) {
      if (examiner_.run(found_.failure.test, limits_).result.verdict != verdict_) return false;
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
    Progress progress;
    for (const std::size_t at : order) {
      if (spent() >= time_) break;
      progress.show("timing each case", spent() / time_);
      const TestRun alone = examiner_.run(slice_of(file, at, 1), examiner_.limits());
      if (alone.result.verdict == Verdict::time_limit) {
        found_.slowest_alone.reset();
        keep(alone);
        return true;
      }
      if (found_.slowest_alone && alone.ending().cpu_time + alone.ending().time <=
                                      found_.slowest_alone->cpu_time + found_.slowest_alone->time)
        continue;
      found_.slowest_alone = alone.ending();
      found_.shown_case = at;
    }
    return false;
  }

  void shrink() {
    const TestFile original = found_.failure.test;
    // It must not drift to a case that the judge may never ask, where it fails for another reason.
    const bool doubtful = !puzzle_.doubt(original.cases[0]).empty();
    TestRun latest = found_.failure;
    std::string latest_text;
    const auto fails = [&](const Instances& cases) {
      const TestFile test = cases_of(puzzle_, test_of(puzzle_, original.purpose, cases), doubtful);
      if (test.cases.empty()) return false;
      TestRun run = examiner_.run(test, limits_);
      if (run.result.verdict != verdict_) return false;
      latest = std::move(run);
      latest_text = puzzle_.to_text(cases);
      return true;
    };
    Progress progress;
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

  /// Gives hints more to go on, and sees whether the output ever changes. Returns whether there was
  /// time for all of the tests.
  bool try_others(TestFiles tests) {
    tests.insert(tests.begin(), test_of(puzzle_, "a trivial instance", puzzle_.trivial()));
    std::set<std::string> outputs{found_.failure.result.execution.output};
    std::set<std::vector<int>> answers{found_.failure.test.answers};
    std::size_t tried = 0;
    for (const Clock::time_point until = from_now(Seconds(2));
         tried < tests.size() && Clock::now() < until; ++tried) {
      outputs.insert(examiner_.run(tests[tried], limits_).result.execution.output);
      answers.insert(tests[tried].answers);
      if (verdict_ != Verdict::wrong_answer && outputs.size() > 1) break;
    }
    if (outputs.size() == 1 && answers.size() > 1) found_.same_output_for = tried + 1;
    return tried == tests.size();
  }

  [[nodiscard]] Seconds spent() const { return Clock::now() - start_; }

  Examiner& examiner_;
  const AnyPuzzle& puzzle_ = examiner_.puzzle();
  Diagnosis& found_;
  Verdict verdict_ = found_.failure.result.verdict;
  Limits limits_ = examiner_.limits();
  Seconds time_;
  Clock::time_point start_ = Clock::now();
};

}  // namespace

Diagnosis diagnose(Examiner& examiner, const TestRun& failure, const Syllabus& syllabus,
                   Seconds shrink_time, const Workers& workers) {
  Diagnosis diagnosis{failure, numbers_in(examiner.puzzle(), failure.test.cases),
                      failure.result.wrong_case};
  try {
    Diagnosing(examiner, diagnosis, shrink_time).run(syllabus, workers);
  } catch (const Interrupted&) {
    diagnosis.hints.cut_short = failure.result.verdict == Verdict::wrong_answer;
  }
  return diagnosis;
}

}  // namespace puzzlebench
