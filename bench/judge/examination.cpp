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

/// Fresh tests are cut to about this long, and the mixed files of a slow program to the second.
constexpr Seconds kFreshRun{0.3};
constexpr Seconds kMixedRun{1};

/// What a slow program gets for the files that are left, once it has overrun or would keep its
/// author waiting.
constexpr Seconds kTimeForRest{6};

/// The longest that one run may go on, to show whether it hangs or what it answers.
constexpr Seconds kLongestWait{15};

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

  /// For a run that is to show what a slow program answers, or whether it ends at all.
  [[nodiscard]] Seconds longer_limit() const {
    constexpr int kLimits = 3;
    const Seconds limit = examiner_.limits().time;
    return std::max(limit, std::min(kLimits * limit, kLongestWait));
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
    if (findings_.overrun && examiner_.tally().runs == 0 && !findings_.fault && !stop_when_slow_)
      find_any_answer();
  }

  /// These decide whether it is too slow, so no other run is beside them.
  void try_ordinary() {
    for (const TestFile& test : plan_.ordinary) {
      if (settled() || findings_.overrun_fails()) return;
      const TestRun run = examiner_.run(test, examiner_.limits());
      if (run.overran())
        weigh_overrun(run, true);
      else if (!run.passed())
        findings_.fault = run;
    }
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
  /// The cases of a file that overran come first, as one of them may hang. If a mixed file overruns
  /// all the same, its cases are tried alone.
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

  /// It has finished no test. Single cases with more time may yet show a wrong answer.
  void find_any_answer() {
    const TestFiles cases = by_effort(puzzle_, mix_of(puzzle_, unfinished_ + rest_, 0));
    const auto supply = [&](std::uint64_t index) {
      return index < std::min(cases.size(), examiner_.slots()) ? std::optional(cases[index])
                                                               : std::nullopt;
    };
    (void)drive(supply, 0, longer_limit());
    if (examiner_.tally().runs == 0) findings_.overrun_kind = Overrun::failure;
  }

  /// How long to give a test that has timed out, if a second run could change what that means.
  [[nodiscard]] std::optional<Seconds> second_chance(const TestRun& run, bool decides,
                                                     Seconds to_hang) const {
    const Seconds limit = examiner_.limits().time;
    // The machine may have stalled it, or the runs beside it may have slowed it down.
    if (decides)
      return plan_.is_strict() || was_waiting(run.ending()) ? std::optional(limit) : std::nullopt;
    // The cases of a longer file are tried again by try_rest().
    const bool may_hang =
        to_hang <= (run.test.cases.size() == 1 ? std::max(kLongestWait, limit) : limit);
    return may_hang ? std::optional(std::max(to_hang, longer_limit())) : std::nullopt;
  }

  /// Decides what a run that passed a limit means, and keeps it if no worse one is known.
  void weigh_overrun(TestRun run, bool is_ordinary = false) {
    if (findings_.fault) return;
    if (run.test.cases.size() > 1) unfinished_.push_back(run.test);
    if (findings_.overrun_fails() || (findings_.overrun && stop_when_slow_)) return;
    const bool decides = is_ordinary || plan_.is_strict() || !run.timed_out();
    const bool is_final = !run.timed_out() || stop_when_slow_;
    const Seconds to_hang =
        is_final ? kUnlimited : time_to_hang(puzzle_, run.test, examiner_.tally());

    bool finishes = false;
    if (const auto time = is_final ? std::nullopt : second_chance(run, decides, to_hang)) {
      const TestRun second = examiner_.run(run.test, with_time(*time));
      finishes = !second.overran();
      if (finishes && run.test.cases.size() > 1) unfinished_.pop_back();
      if (finishes && !second.passed()) findings_.fault = second;
      if (finishes && (decides || second.ending().time <= examiner_.limits().time)) return;
      if (!finishes) run = second;
    }
    const bool hangs = !finishes && run.ending().time >= to_hang;
    if (findings_.overrun && !decides && !hangs) return;
    findings_.overrun_kind = decides ? Overrun::failure : Overrun::worst_case;
    if (hangs) findings_.overrun_kind = Overrun::hang;
    findings_.overrun = std::move(run);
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
