#include "puzzlebench/bench/judge/diagnosis.hpp"

#include <algorithm>
#include <numeric>
#include <set>

#include "puzzlebench/bench/terminal/figures.hpp"
#include "puzzlebench/bench/terminal/interrupt.hpp"
#include "puzzlebench/bench/terminal/lists.hpp"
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
    if (verdict_ == Verdict::time_limit) {
      if (find_slow_case()) shrink();
      return;
    }
    found_.repeats = fails_again();
    if (!found_.repeats) return;
    shrink();
    found_.repeats = fails_again();
    if (!found_.repeats) return;
    if (verdict_ == Verdict::crash) found_.needs_stack = is_cured_by_stack();
    if (verdict_ == Verdict::wrong_answer || verdict_ == Verdict::malformed_output)
      explain_output(syllabus.light, workers);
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
    for (Seconds greatest{}; const std::size_t at : order) {
      if (spent() >= time_) break;
      progress.show("timing each case", spent() / time_);
      const TestRun alone = examiner_.run(slice_of(file, at, 1), examiner_.limits());
      if (alone.result.verdict == Verdict::time_limit) {
        found_.slowest_alone.reset();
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
      const TestRun alone =
          examiner_.run(slice_of(found_.failure.test, found_.shown_case, 1), limits_);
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

  /// Runs it on more tests, to see whether its output ever changes, and what it is like.
  void explain_output(const TestFiles& light, const Workers& workers) {
    const TestFiles tests =
        TestFiles{test_of(puzzle_, "a trivial instance", puzzle_.trivial())} + light;
    std::set<std::string> outputs{found_.failure.result.execution.output};
    std::set<std::vector<int>> answers{found_.failure.test.answers};
    for (const TestRun& run : examiner_.history()) outputs.insert(run.result.execution.output);
    std::size_t tried = 0;
    for (const Clock::time_point until = from_now(Seconds(2));
         tried < tests.size() && Clock::now() < until; ++tried) {
      if (verdict_ != Verdict::wrong_answer && outputs.size() > 1) return;
      outputs.insert(examiner_.run(tests[tried], limits_).result.execution.output);
      answers.insert(tests[tried].answers);
    }
    const bool tried_all = tried == tests.size();
    found_.same_output = outputs.size() == 1 && answers.size() > (tried_all ? 1 : 2);
    if (verdict_ != Verdict::wrong_answer || found_.same_output ||
        !found_.failure.ending().read_input)
      return;

    std::vector<TestRun> runs = examiner_.history();
    const double most = puzzle_.effort(tests.back().cases);  // The mistakes are slow on more.
    std::erase_if(runs, [&](const TestRun& run) { return puzzle_.effort(run.test.cases) > most; });
    Hints& hints = found_.hints = find_hints(puzzle_, found_.failure, std::move(runs), workers);
    hints.cut_short =
        hints.cut_short || (!tried_all && hints.strong.size() + hints.weak.size() > 1);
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
