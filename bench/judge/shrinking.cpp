// Shrinks a failure, and looks for its cause.

#include <algorithm>
#include <numeric>
#include <set>

#include "puzzlebench/bench/judge/judgement.hpp"
#include "puzzlebench/bench/terminal/figures.hpp"
#include "puzzlebench/bench/terminal/interrupt.hpp"
#include "puzzlebench/bench/terminal/lists.hpp"
#include "puzzlebench/bench/terminal/terminal.hpp"

namespace puzzlebench {
namespace {

/// A file that is only too slow has no small counterexample, so its cases are timed just briefly.
constexpr Seconds kTimeForSlowestCase{3};

/// While a hang is shrunk, a run gets long enough to show it, and at least this for its start-up.
constexpr Seconds kShortestHang{0.5};

/// A few more runs show whether a failure repeats. A program that is slow to fail is not asked.
constexpr int kRepeats = 5;
constexpr Seconds kTimeForRepeats{1};
constexpr Seconds kTooSlowToRepeat{3};

/// A program that prints a constant is quick, so this is time for all the light tests.
constexpr Seconds kTimeForConstantOutput{2};

/// Works on a counterexample in place, in the tester's first slot only.
class Shrinking {
 public:
  Shrinking(Tester& tester, Counterexample& found, Seconds time)
      : tester_(tester), found_(found), time_(time) {}

  void run(const TestFiles& light) {
    if (verdict_ == Verdict::time_limit) {
      if (find_slow_case() && found_.hangs) shrink();
      return;
    }
    if (!repeats()) return;
    shrink();
    if (!repeats()) return;
    if (verdict_ == Verdict::crash) found_.needs_stack = is_cured_by_stack();
    if (verdict_ == Verdict::wrong_answer || verdict_ == Verdict::malformed_output)
      found_.same_output = has_constant_output(light);
  }

 private:
  [[nodiscard]] Seconds spent() const { return Clock::now() - start_; }

  [[nodiscard]] Seconds time_to_hang(const TestFile& test) const {
    return hang_threshold(expected_time(puzzle_, passed_, test), limit_);
  }

  TestRun try_test(const TestFile& test) {
    const Seconds time =
        found_.hangs ? std::min(std::max(time_to_hang(test), kShortestHang), found_.run.time())
                     : limit_;
    return tester_.run(test, {.time = time, .is_strict = verdict_ == Verdict::malformed_output});
  }

  void keep(const TestRun& smaller) {
    found_.run = smaller;
    found_.shown_case = smaller.wrong_case;
  }

  bool repeats() {
    if (found_.run.time() > kTooSlowToRepeat) return true;
    const Clock::time_point until = from_now(kTimeForRepeats);
    for (int run = 0; run < kRepeats && found_.repeats && Clock::now() < until; ++run)
      found_.repeats = try_test(found_.run.test).verdict == verdict_;
    return found_.repeats;
  }

  /// Times the cases alone, the likeliest first. Returns whether one is too slow by itself.
  bool find_slow_case() {
    const TestFile file = found_.run.test;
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
      if (alone.timed_out()) {
        found_.slowest_alone.reset();
        found_.hangs = found_.hangs || alone.time() >= time_to_hang(alone.test);
        keep(alone);
        return true;
      }
      // The clock alone would follow the machine's load, and CPU time alone would miss a wait.
      const Seconds cost = alone.time() + alone.ending().cpu_time;
      if (cost <= greatest) continue;
      greatest = cost;
      found_.slowest_alone = alone.ending();
      found_.shown_case = at;
    }
    return false;
  }

  void shrink() {
    if (verdict_ == Verdict::wrong_answer && found_.run.test.cases.size() > 1 && spent() < time_) {
      const TestRun alone = try_test(slice_of(found_.run.test, found_.shown_case, 1));
      if (alone.verdict == verdict_) keep(alone);
    }
    const TestFile original = found_.run.test;
    // It must not drift to a case that the judge may never ask, where it fails for another reason.
    const bool doubtful = !puzzle_.doubt(original.cases[0]).empty();
    TestRun latest = found_.run;
    std::string latest_text;
    const auto fails = [&](const Instances& cases) {
      const TestFile test = cases_of(puzzle_, test_of(puzzle_, original.purpose, cases), doubtful);
      if (test.cases.empty()) return false;
      TestRun run = try_test(test);
      if (run.verdict != verdict_) return false;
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
    found_.leaks_state = in_time && found_.run.test.cases.size() > 1 &&
                         verdict_ != Verdict::time_limit && verdict_ != Verdict::malformed_output;
  }

  bool is_cured_by_stack() {
    if (found_.run.execution.error_tail.find("StackOverflowError") != std::string::npos)
      return true;
    const Limits& limits = tester_.submission().limits;
    const std::uint64_t roomy = std::max(limits.memory_bytes, 2 * limits.stack_bytes);
    return !tester_.run(found_.run.test, {.time = limit_, .stack_bytes = roomy}).answers.empty();
  }

  /// Whether the program prints the same for a few more tests whose answers differ.
  bool has_constant_output(const TestFiles& light) {
    if (!tester_.has_constant_answers()) return false;
    const TestFiles tests =
        TestFiles{test_of(puzzle_, "a trivial instance", puzzle_.trivial())} + light;
    std::set<std::vector<int>> answers{found_.run.test.answers};
    const Clock::time_point until = from_now(kTimeForConstantOutput);
    for (const TestFile& test : tests) {
      if (Clock::now() >= until) return answers.size() > 2;  // Fewer tests must show more.
      if (try_test(test).execution.output != found_.run.execution.output) return false;
      answers.insert(test.answers);
    }
    return answers.size() > 1;
  }

  Tester& tester_;
  const AnyPuzzle& puzzle_ = tester_.puzzle();
  Counterexample& found_;
  Verdict verdict_ = found_.run.verdict;
  // Another kind of failure gets twice its time, so that it does not turn into a time limit.
  Seconds limit_ = found_.run.timed_out() ? tester_.time_limit()
                                          : std::max(tester_.time_limit(), 2 * found_.run.time());
  PassedRuns passed_ = tester_.passed();
  Seconds time_;
  Clock::time_point start_ = Clock::now();
};

void shrink_failure(Tester& tester, const TestPlan& plan, Seconds time, Counterexample& found) {
  const std::string first_reason = found.run.reason;
  try {
    Shrinking(tester, found, time).run(plan.light);
  } catch (const Interrupted&) {
    found.minimal = false;
  }
  if (found.hangs && found.run.time() < tester.time_limit()) {
    found.run.reason = first_reason + "; on the smaller input, it was stopped after " +
                       duration(found.run.time().count());
  }
}

/// A wrong answer on a light test ends the plan before it can show whether the program is too slow
/// as well. So this tries the heaviest of the tests that would decide that.
void try_speed(Tester& tester, const TestPlan& plan, std::size_t slot, Judgement& judgement) {
  const TestFiles& deciding = plan.is_strict() ? plan.heavy : plan.ordinary;
  if (deciding.empty()) return;
  const TestRun run = tester.run(deciding.back(), {.slot = slot});
  if (!run.overran()) return;
  judgement.overrun = run;
  judgement.overrun_kind = Overrun::failure;
}

/// Mutants model only programs that solve their input, and only within the judge's limits.
bool may_have_hints(const AnyPuzzle& puzzle, const Counterexample& found) {
  for (std::size_t at = 0; at < found.run.test.cases.size(); ++at) {
    if (puzzle.beyond_judge(found.run.test.cases[at])) return false;
  }
  return found.run.verdict == Verdict::wrong_answer && found.repeats &&
         found.run.ending().read_input;
}

}  // namespace

void find_counterexample(Tester& tester, const TestPlan& plan, Seconds shrink_time,
                         Judgement& judgement) {
  const TestRun* const worst = judgement.worst();
  if (worst == nullptr) return;
  const AnyPuzzle& puzzle = tester.puzzle();
  const bool is_wrong = worst->verdict == Verdict::wrong_answer;
  Counterexample& found = judgement.counterexample.emplace(
      Counterexample{*worst, numbers_in(puzzle, worst->test.cases), worst->wrong_case,
                     worst->timed_out() && judgement.overrun_kind == Overrun::hang});
  try {
    // While the first slot shrinks the failure, the last does what needs no counterexample.
    std::optional<Submission> sanitized;
    tester.workers().for_each(2, [&](std::size_t task) {
      if (task == 0) return shrink_failure(tester, plan, shrink_time, found);
      const std::size_t slot = tester.slots() - 1;
      sanitized = build_sanitized(tester, slot);
      if (is_wrong && !judgement.overrun) try_speed(tester, plan, slot, judgement);
    });
    if (sanitized && sanitized->sources) {
      const Execution run = tester.launcher(0).run(
          sanitized->command, puzzle.to_text(found.run.test.cases), sanitized->limits);
      found.sanitizer = read_sanitizer_report(run.output, *sanitized->sources);
    }
    if (!may_have_hints(puzzle, found)) return;
    found.hints = find_hints(tester, found.run);
    found.same_output = found.same_output && tester.has_constant_answers();
    if (found.same_output) found.hints = {};  // Countless faults have that effect.
  } catch (const Interrupted&) {
    found.hints.cut_short = is_wrong;
  }
}

}  // namespace puzzlebench
