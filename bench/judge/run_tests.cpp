// Takes a submission through a test plan.

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <map>
#include <utility>

#include "puzzlebench/bench/judge/judgement.hpp"
#include "puzzlebench/bench/terminal/figures.hpp"
#include "puzzlebench/bench/terminal/interrupt.hpp"
#include "puzzlebench/bench/terminal/lists.hpp"
#include "puzzlebench/bench/terminal/terminal.hpp"

namespace puzzlebench {
namespace {

/// Fresh tests are cut to take about this long, so that many of them fit in their time.
constexpr Seconds kFreshRun{0.3};

/// A fresh test stays whole if it has this fraction of the effort of one that the program passed.
constexpr double kSafeFraction = 0.25;

/// The mixed files of a slow program are longer, since its start-up is likely to be long too.
constexpr Seconds kMixedRun{1};

/// A slow program gets this long for the files that are left, so that its author need not wait.
constexpr Seconds kTimeForRest{6};

std::size_t instances_in(std::span<const TestFile> tests) {
  std::size_t count = 0;
  for (const TestFile& test : tests) count += test.cases.size();
  return count;
}

class PlanRunner {
 public:
  PlanRunner(Tester& tester, const TestPlan& plan, AtTimeout at_timeout)
      : tester_(tester), plan_(plan), stops_at_timeout_(at_timeout == AtTimeout::stop) {}

  Judgement run() {
    try {
      try_files(plan_.light, "light");
      try_ordinary();
      try_fresh();
      try_heavy();
      try_rest();
      try_doubtful();
    } catch (const Interrupted&) {
      if (found_.worst() == nullptr && !tester_.first_malformed()) throw;
    }
    found_.passed = tester_.passed();
    found_.malformed = tester_.first_malformed();
    return found_;
  }

 private:
  /// Gives the test at an index, or nothing once they have run out. An empty test is passed over.
  using Supply = FunctionRef<std::optional<TestFile>(std::size_t index)>;

  [[nodiscard]] bool has_passed_none() const { return tester_.passed().count == 0; }

  /// Whether nothing more is worth trying: the program is wrong, or it finishes no test at all.
  [[nodiscard]] bool settled() const {
    if (found_.fault) return true;
    if (!found_.overrun) return false;
    return (stops_at_timeout_ && found_.overrun->timed_out()) || has_passed_none();
  }

  [[nodiscard]] double effort_in(Seconds time) const {
    return effort_within(puzzle_, tester_.passed(), time);
  }

  [[nodiscard]] bool is_same_input(const TestFile& one, const TestFile& other) const {
    return puzzle_.to_text(one.cases) == puzzle_.to_text(other.cases);
  }

  /// Runs the files as they are, up to the first overrun. The others are left for try_rest().
  void try_files(const TestFiles& tests, std::string_view kind) {
    Progress progress(Progress::InLogs::noted);
    const auto supply = [&](std::size_t index) -> std::optional<TestFile> {
      if (index >= tests.size() || found_.overrun) return std::nullopt;
      progress.show(fmt::format("{} test {} of {}", kind, index + 1, tests.size()),
                    static_cast<double>(index) / static_cast<double>(tests.size()));
      return tests[index];
    };
    const auto left = std::span(tests).subspan(try_all(supply));
    rest_.insert(rest_.end(), left.begin(), left.end());
  }

  /// These decide whether the program is too slow, so no other run is beside them.
  void try_ordinary() {
    Progress progress(Progress::InLogs::noted);
    for (const TestFile& test : plan_.ordinary) {
      if (settled() || found_.overrun_fails()) return;
      progress.show("ordinary input");
      const TestRun run = tester_.run(test, {});
      if (run.overran())
        weigh_overrun(run, true);
      else if (!run.passed())
        found_.fault = run;
    }
    found_.passed_ordinary = !plan_.is_strict() && !found_.overrun_fails();
  }

  void try_fresh() {
    if (!plan_.fresh) return;
    const double effort = effort_in(kFreshRun);
    const double most = std::max(effort, puzzle_.effort(tester_.passed().heaviest.test.cases));
    Progress progress(Progress::InLogs::noted);
    Clock::time_point start = Clock::now();
    const auto supply = [&](std::size_t index) -> std::optional<TestFile> {
      const Seconds spent = Clock::now() - start;
      if (spent >= plan_.fresh_time || interrupted()) return std::nullopt;
      progress.show("fresh test " + grouped(index + 1), spent / plan_.fresh_time);
      TestFile test = cases_of(puzzle_, plan_.fresh(index), false);
      if (puzzle_.effort(test.cases) <= std::max(effort, kSafeFraction * most)) return test;
      test = start_of(puzzle_, test, effort);
      return puzzle_.effort(test.cases) <= most ? test : TestFile{};
    };
    const bool had_overrun = found_.overrun.has_value();
    const std::size_t next = try_all(supply);
    if (had_overrun || !found_.overrun) return;
    start = Clock::now();  // The overrun took the time that was meant for fresh tests.
    try_all(supply, next);
  }

  /// A program that would take long over files of many cases gets only the heaviest of them whole.
  /// That shows its worst case, and the cases of all are left for try_rest().
  void try_heavy() {
    TestFiles tests = plan_.heavy;
    if (stops_at_timeout_) std::ranges::reverse(tests);  // If it is to stop, the sooner the better.
    double effort = 0;
    for (const TestFile& test : tests) effort += puzzle_.effort(test.cases);
    if (plan_.is_strict() || instances_in(tests) == tests.size() ||
        effort <= effort_in(kTimeForRest * static_cast<double>(tester_.slots())))
      return try_files(tests, "heavy");
    rest_ = rest_ + tests;
    if (!found_.overrun) heaviest_ = {plan_.heavy.back()};
  }

  /// Looks for a wrong answer or a hang in what is left, in files that the program should finish.
  /// The cases of files that have overrun already come first, as one of them may hang. If a mixed
  /// file overruns all the same, its cases are tried alone.
  void try_rest() {
    if (settled()) return;
    const double effort = effort_in(kMixedRun);
    const TestFiles suspects = mix_of(puzzle_, std::exchange(unfinished_, {}), effort);
    found_.untried = try_for_a_while(heaviest_ + suspects + mix_of(puzzle_, rest_, effort));
    for (const TestFile& whole : heaviest_)  // Its cases were among the mixed ones.
      std::erase_if(unfinished_, [&](const TestFile& test) { return is_same_input(test, whole); });
    if (found_.overrun_kind != Overrun::hang) try_for_a_while(mix_of(puzzle_, unfinished_, 0));
  }

  /// Returns how many instances there was no time for.
  std::size_t try_for_a_while(const TestFiles& tests) {
    const Clock::time_point start = Clock::now();
    Progress progress(Progress::InLogs::noted);
    const auto supply = [&](std::size_t index) -> std::optional<TestFile> {
      const Seconds spent = Clock::now() - start;
      if (index >= tests.size() || spent > kTimeForRest) return std::nullopt;
      progress.show("a mix of the tests that are left", spent / kTimeForRest);
      return tests[index];
    };
    return instances_in(std::span(tests).subspan(try_all(supply)));
  }

  void try_doubtful() {
    if (settled() && (found_.overrun || has_passed_none())) return;
    for (const TestFile& test : plan_.doubtful) {
      if (found_.doubtful) break;
      if (const TestRun run = tester_.run(test, {}); !run.passed()) found_.doubtful = run;
    }
  }

  /// The program has finished no test. The lightest other cases, with more time, may yet show a
  /// wrong answer, or how fast it is when it does finish.
  void try_single_cases(const TestFile& overrun) {
    TestFiles cases = by_effort(puzzle_, mix_of(puzzle_, plan_.light, 0));
    std::ranges::stable_partition(
        cases, [&](const TestFile& one) { return !is_same_input(one, overrun); });
    cases.resize(std::min(cases.size(), tester_.slots()));
    Progress(Progress::InLogs::noted)
        .show("it has finished no test; trying single cases for longer");
    const auto supply = [&](std::size_t index) {
      return index < cases.size() ? std::optional(cases[index]) : std::nullopt;
    };
    std::size_t next = 0;
    run_until_failure(supply, next, extended_limit(tester_.time_limit()));
  }

  /// Decides what a run that exceeded a limit means, and keeps it if no worse one is known.
  void weigh_overrun(const TestRun& run, bool is_ordinary) {
    if (!settled() && !stops_at_timeout_ && has_passed_none()) try_single_cases(run.test);
    if (found_.fault)
      return keep_overrun(run, plan_.is_strict() ? Overrun::failure : Overrun::worst_case);
    if (settled()) return;
    if (stops_at_timeout_ && run.timed_out()) return keep_overrun(run, Overrun::worst_case);
    if (found_.overrun_fails() || has_passed_none()) return keep_overrun(run, Overrun::failure);

    const Seconds limit = tester_.time_limit();
    const OverrunRule rule{
        .limit = limit,
        .to_hang = hang_threshold(expected_time(puzzle_, tester_.passed(), run.test), limit),
        .excusable = !is_ordinary && !plan_.is_strict(),
        .ran_alone = is_ordinary};
    TestRun last = run;
    if (const std::optional<Seconds> time = rule.second_chance(run)) {
      Progress(Progress::InLogs::noted)
          .show("it exceeded the time limit; running that test again, for up to " +
                duration(time->count()));
      last = tester_.run(run.test, {.time = time});
      if (!last.passed() && !last.overran()) found_.fault = last;
    }
    if (const std::optional<Overrun> kind = rule.classify(last))
      keep_overrun(last.overran() ? last : run, *kind);
  }

  /// The first overrun stays, unless it was excused and this one is not.
  void keep_overrun(const TestRun& run, Overrun kind) {
    if (run.test.cases.size() > 1) unfinished_.push_back(run.test);
    if (found_.overrun_fails() || (found_.overrun && kind == Overrun::worst_case)) return;
    found_.overrun = run;
    found_.overrun_kind = kind;
  }

  /// Goes on past overruns, until the tests run out or all is settled. Returns the next index.
  std::size_t try_all(Supply supply, std::size_t next = 0) {
    while (!settled()) {
      const auto overruns = run_until_failure(supply, next, tester_.time_limit());
      if (overruns.empty()) break;
      for (const auto& [index, run] : overruns) weigh_overrun(run, false);
    }
    return next;
  }

  /// Runs tests side by side from the index `next` on, and moves that past those that were run. It
  /// keeps the earliest fault, and returns the overruns by their indices.
  std::map<std::size_t, TestRun> run_until_failure(Supply supply, std::size_t& next, Seconds time) {
    std::map<std::size_t, TestRun> overruns;
    std::map<std::size_t, TestRun> faults;
    std::atomic<std::size_t> untaken = next;
    std::atomic<bool> failed = false;
    std::mutex mutex;
    tester_.workers().for_each(tester_.slots(), [&](std::size_t slot) {
      while (!failed) {
        const std::size_t index = untaken++;
        const std::optional<TestFile> test = supply(index);
        if (!test) return;
        if (test->cases.empty()) continue;
        const TestRun run = tester_.run(*test, {.slot = slot, .time = time});
        const std::scoped_lock lock(mutex);
        next = std::max(next, index + 1);
        if (run.passed()) continue;
        (run.overran() ? overruns : faults).emplace(index, run);
        if (!faults.empty()) found_.fault = faults.begin()->second;
        failed = true;
      }
    });
    if (interrupted()) throw Interrupted{};
    return overruns;
  }

  Tester& tester_;
  const AnyPuzzle& puzzle_ = tester_.puzzle();
  const TestPlan& plan_;
  bool stops_at_timeout_;
  Judgement found_{tester_.submission(), plan_.seed};
  TestFiles heaviest_;    // This is run whole, beside the rest.
  TestFiles unfinished_;  // These files of several cases have overrun.
  TestFiles rest_;        // These files have not been run.
};

}  // namespace

Judgement run_tests(Tester& tester, const TestPlan& plan, AtTimeout at_timeout) {
  return PlanRunner(tester, plan, at_timeout).run();
}

}  // namespace puzzlebench
