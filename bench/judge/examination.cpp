#include "puzzlebench/bench/judge/examination.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <map>
#include <utility>

#include "puzzlebench/bench/judge/time_model.hpp"
#include "puzzlebench/bench/terminal/figures.hpp"
#include "puzzlebench/bench/terminal/interrupt.hpp"
#include "puzzlebench/bench/terminal/lists.hpp"
#include "puzzlebench/bench/terminal/terminal.hpp"

namespace puzzlebench {
namespace {

/// Fresh tests are cut to take about this long.
constexpr Seconds kFreshRun{0.3};

/// The mixed files of a slow program are longer, since its start-up is likely to be long too.
constexpr Seconds kMixedRun{1};

/// What a slow program gets for the files that are left, once it has overrun or would keep its
/// author waiting.
constexpr Seconds kTimeForRest{6};

std::size_t instances_in(const TestFiles& tests) {
  std::size_t count = 0;
  for (const TestFile& test : tests) count += test.cases.size();
  return count;
}

class Examination {
 public:
  Examination(Examiner& examiner, const TestPlan& plan, const Workers& workers, bool stop_when_slow)
      : examiner_(examiner), plan_(plan), workers_(workers), stop_when_slow_(stop_when_slow) {}

  Findings run() {
    try {
      try_files(plan_.light, "light");
      try_ordinary();
      try_fresh();
      try_heavy();
      try_rest();
      try_doubtful();
    } catch (const Interrupted&) {
      findings_.malformed = examiner_.tally().malformed;
      if (findings_.worst() == nullptr) throw;
    }
    findings_.malformed = examiner_.tally().malformed;
    return findings_;
  }

 private:
  /// The test at an index, or nothing once they have run out. An empty test is passed over.
  using Supply = FunctionRef<std::optional<TestFile>(std::uint64_t index)>;

  struct Outcome {
    std::uint64_t started = 0;  // The tests before this index have been run.
    std::map<std::uint64_t, TestRun> overruns{};
  };

  /// Nothing more is worth trying: it is wrong, or it finishes no test at all.
  [[nodiscard]] bool settled() const {
    if (findings_.fault) return true;
    if (!findings_.overrun) return false;
    return (stop_when_slow_ && findings_.overrun->timed_out()) || examiner_.tally().runs == 0;
  }

  [[nodiscard]] Limits with_time(Seconds time) const {
    Limits limits = examiner_.limits();
    limits.time = time;
    return limits;
  }

  /// Runs the files as they are, up to the first overrun. The others are left for try_rest().
  void try_files(const TestFiles& tests, std::string_view kind) {
    if (settled()) return;
    Progress progress(Progress::InLogs::noted);
    std::uint64_t next = 0;
    const auto supply = [&](std::uint64_t index) -> std::optional<TestFile> {
      if (index >= tests.size()) return std::nullopt;
      progress.show(fmt::format("{} test {} of {}", kind, index + 1, tests.size()),
                    static_cast<double>(index) / static_cast<double>(tests.size()));
      return tests[index];
    };
    while (next < tests.size() && !findings_.fault && !findings_.overrun) {
      const Outcome outcome = drive(supply, next);
      next = outcome.started;
      for (const auto& [index, run] : outcome.overruns) weigh_overrun(run);
    }
    rest_.insert(rest_.end(), tests.begin() + static_cast<std::ptrdiff_t>(next), tests.end());
  }

  /// These decide whether it is too slow, so no other run is beside them.
  void try_ordinary() {
    Progress progress(Progress::InLogs::noted);
    for (const TestFile& test : plan_.ordinary) {
      if (settled() || findings_.overrun_fails()) return;
      progress.show("ordinary input");
      const TestRun run = examiner_.run(test, examiner_.limits());
      if (run.overran())
        weigh_overrun(run, true);
      else if (!run.passed())
        findings_.fault = run;
    }
    findings_.passed_ordinary = !plan_.is_strict() && !findings_.overrun_fails();
  }

  void try_fresh() {
    if (settled() || !plan_.fresh) return;
    const double effort = effort_within(kFreshRun, examiner_.tally());
    const double most = std::max(effort, examiner_.tally().greatest_effort);
    Progress progress(Progress::InLogs::noted);
    Clock::time_point start = Clock::now();
    const auto supply = [&](std::uint64_t index) -> std::optional<TestFile> {
      const Seconds spent = Clock::now() - start;
      if (spent >= plan_.fresh_time || interrupted()) return std::nullopt;
      progress.show("fresh test " + grouped(index + 1), spent / plan_.fresh_time);
      TestFile test = cases_of(puzzle_, plan_.fresh(index), false);
      if (puzzle_.effort(test.cases) <= std::max(effort, most / 4)) return test;
      const TestFile piece = pieces_of(puzzle_, test, effort).front();
      return puzzle_.effort(piece.cases) <= most ? piece : TestFile{};
    };
    const bool had_overrun = findings_.overrun.has_value();
    const std::uint64_t started = drive_to_the_end(supply, 0);
    if (had_overrun || !findings_.overrun) return;
    start = Clock::now();  // The overrun took the time that was meant for them.
    drive_to_the_end(supply, started);
  }

  /// A program that would take long over files of many cases gets only the heaviest of them whole.
  /// That shows its worst case, and the cases of all are left for try_rest().
  void try_heavy() {
    TestFiles tests = plan_.heavy;
    if (stop_when_slow_) std::ranges::reverse(tests);  // If it is to stop, the sooner the better.
    double effort = 0;
    for (const TestFile& test : tests) effort += puzzle_.effort(test.cases);
    const Seconds in_all_slots = kTimeForRest * static_cast<double>(examiner_.slots());
    const bool all_whole = plan_.is_strict() || instances_in(tests) == tests.size() ||
                           effort <= effort_within(in_all_slots, examiner_.tally());
    if (all_whole) return try_files(tests, "heavy");
    rest_ = rest_ + tests;
    if (!findings_.overrun) heaviest_ = {plan_.heavy.back()};
  }

  /// Looks for a wrong answer or a hang in what is left, in files that the program should finish.
  /// The cases of files that have overrun already come first, as one of them may hang. If a mixed
  /// file overruns all the same, its cases are tried alone.
  void try_rest() {
    if (settled()) return;
    const double effort = effort_within(kMixedRun, examiner_.tally());
    const TestFiles suspects = mix_of(puzzle_, std::exchange(unfinished_, {}), effort);
    findings_.untried = try_for_a_while(heaviest_ + suspects + mix_of(puzzle_, rest_, effort));
    std::erase_if(unfinished_, [](const TestFile& test) { return test.purpose != kMixedPurpose; });
    if (findings_.overrun_kind != Overrun::hang) try_for_a_while(mix_of(puzzle_, unfinished_, 0));
  }

  /// Returns how many instances there was no time for.
  std::size_t try_for_a_while(const TestFiles& tests) {
    const Clock::time_point until = from_now(kTimeForRest);
    Progress progress(Progress::InLogs::noted);
    const auto supply = [&](std::uint64_t index) -> std::optional<TestFile> {
      if (index >= tests.size() || Clock::now() > until) return std::nullopt;
      progress.show("a mix of the tests that are left",
                    1 - Seconds(until - Clock::now()) / kTimeForRest);
      return tests[index];
    };
    const auto started = static_cast<std::ptrdiff_t>(drive_to_the_end(supply, 0));
    return instances_in({tests.begin() + started, tests.end()});
  }

  void try_doubtful() {
    if (findings_.overrun && settled()) return;
    if (findings_.fault && examiner_.tally().runs == 0) return;
    for (const TestFile& test : plan_.doubtful) {
      if (findings_.doubtful) break;
      if (TestRun run = examiner_.run(test, examiner_.limits()); !run.passed())
        findings_.doubtful = std::move(run);
    }
  }

  /// It has finished no test. The lightest other cases, with more time, may yet show a wrong
  /// answer, or how fast it is when it does finish.
  void try_single_cases(const TestRun& overrun) {
    TestFiles cases = by_effort(puzzle_, mix_of(puzzle_, plan_.light, 0));
    const std::string tried = puzzle_.to_text(overrun.test.cases);
    std::ranges::stable_partition(
        cases, [&](const TestFile& one) { return puzzle_.to_text(one.cases) != tried; });
    cases.resize(std::min(cases.size(), examiner_.slots()));
    Progress(Progress::InLogs::noted)
        .show("it has finished no test; trying single cases for longer");
    const auto supply = [&](std::uint64_t index) {
      return index < cases.size() ? std::optional(cases[index]) : std::nullopt;
    };
    (void)drive(supply, 0, extended_limit(examiner_.limits().time));
  }

  /// Decides what a run that exceeded a limit means, and keeps it if no worse one is known.
  void weigh_overrun(const TestRun& run, bool is_ordinary = false) {
    if (!settled() && !stop_when_slow_ && examiner_.tally().runs == 0) try_single_cases(run);
    if (findings_.fault)
      return keep_overrun(run, plan_.is_strict() ? Overrun::failure : Overrun::worst_case);
    if (settled()) return;
    if (stop_when_slow_ && run.timed_out()) return keep_overrun(run, Overrun::worst_case);
    if (findings_.overrun_fails() || examiner_.tally().runs == 0)
      return keep_overrun(run, Overrun::failure);

    const Seconds limit = examiner_.limits().time;
    const OverrunContext context{
        .limit = limit,
        .to_hang = hang_threshold(expected_time(puzzle_, run.test, examiner_.tally()), limit),
        .excusable = !is_ordinary && !plan_.is_strict(),
        .ran_alone = is_ordinary};
    TestRun last = run;
    if (const std::optional<Seconds> time = second_chance(run, context)) {
      Progress(Progress::InLogs::noted)
          .show("it exceeded the time limit; running that test again, for up to " +
                duration(time->count()));
      last = examiner_.run(run.test, with_time(*time));
      if (!last.passed() && !last.overran()) findings_.fault = last;
    }
    if (const std::optional<Overrun> kind = classify_overrun(last, context))
      keep_overrun(last.overran() ? last : run, *kind);
  }

  /// The first overrun stays, unless it was excused and this one is not.
  void keep_overrun(const TestRun& run, Overrun kind) {
    if (run.test.cases.size() > 1) unfinished_.push_back(run.test);
    if (findings_.overrun_fails() || (findings_.overrun && kind == Overrun::worst_case)) return;
    findings_.overrun = run;
    findings_.overrun_kind = kind;
  }

  /// Goes on past overruns, until the tests run out or it is settled. Returns the next index.
  std::uint64_t drive_to_the_end(Supply supply, std::uint64_t next) {
    for (bool more = true; more && !settled();) {
      const Outcome outcome = drive(supply, next);
      for (const auto& [index, run] : outcome.overruns) weigh_overrun(run);
      next = outcome.started;
      more = !outcome.overruns.empty();
    }
    return next;
  }

  /// Runs tests side by side from an index on, until they run out or one fails. It keeps the fault
  /// of the earliest.
  Outcome drive(Supply supply, std::uint64_t first, std::optional<Seconds> time = {}) {
    const Limits limits = with_time(time.value_or(examiner_.limits().time));
    Outcome outcome{first};
    std::map<std::uint64_t, TestRun> faults;
    std::atomic<std::uint64_t> next = first;
    std::atomic<bool> failed = false;
    std::mutex mutex;
    workers_.for_each(examiner_.slots(), [&](std::size_t slot) {
      while (!failed) {
        const std::uint64_t index = next++;
        std::optional<TestFile> test = supply(index);
        if (!test) return;
        if (test->cases.empty()) continue;
        const TestRun run = examiner_.run(std::move(*test), limits, slot);
        const std::scoped_lock lock(mutex);
        outcome.started = std::max(outcome.started, index + 1);
        if (run.passed()) continue;
        (run.overran() ? outcome.overruns : faults).emplace(index, run);
        if (!faults.empty()) findings_.fault = faults.begin()->second;
        failed = true;
      }
    });
    if (interrupted()) throw Interrupted{};
    return outcome;
  }

  Examiner& examiner_;
  const AnyPuzzle& puzzle_ = examiner_.puzzle();
  const TestPlan& plan_;
  const Workers& workers_;
  bool stop_when_slow_;
  Findings findings_;
  TestFiles heaviest_;    // To be run whole, beside the rest.
  TestFiles unfinished_;  // The files of several cases that overran.
  TestFiles rest_;        // The files that have not been run.
};

}  // namespace

const TestRun* Findings::worst() const {
  if (fault) return &*fault;
  if (malformed) return &*malformed;
  if (overrun && overrun_fails()) return &*overrun;
  return doubtful ? &*doubtful : nullptr;
}

Findings examine_build(Examiner& examiner, const TestPlan& plan, const Workers& workers,
                       bool stop_when_slow) {
  return Examination(examiner, plan, workers, stop_when_slow).run();
}

}  // namespace puzzlebench
