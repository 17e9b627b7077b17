#include "puzzlebench/bench/judge/examination.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <map>
#include <set>

#include "puzzlebench/bench/terminal/figures.hpp"
#include "puzzlebench/bench/terminal/interrupt.hpp"
#include "puzzlebench/bench/terminal/terminal.hpp"

namespace puzzlebench {
namespace {

/// Fresh tests, and those that follow an overrun, are cut to about this long.
constexpr Seconds kShortRun{0.3};

/// How long to go on with a list of tests after an overrun.
Seconds overtime(Limits limits) { return std::clamp(2 * limits.time, Seconds(5), Seconds(15)); }

class Examination {
 public:
  Examination(Examiner& examiner, const Workers& workers)
      : examiner_(examiner), workers_(workers) {}

  Findings run(const Syllabus& syllabus) {
    try {
      try_files(syllabus.light, "light");
      try_fresh(syllabus);
      try_files(syllabus.heavy, "heavy");
      try_doubtful(syllabus.doubtful);
    } catch (const Interrupted&) {
      if (findings_.worst() == nullptr) throw;
    }
    return findings_;
  }

 private:
  /// The test at an index, or nothing once they have run out. An empty test is passed over.
  using Supply = FunctionRef<std::optional<TestFile>(std::uint64_t index)>;

  /// Nothing more is worth trying: it is wrong, or it finishes no test at all.
  [[nodiscard]] bool settled() const {
    return findings_.fault || (findings_.overrun && examiner_.tally().runs == 0);
  }

  /// The effort that the program gets through in a short run, going by the tests that it passed.
  [[nodiscard]] double short_effort() const {
    const Tally tally = examiner_.tally();
    return tally.runs == 0 ? 0 : tally.effort * (kShortRun / tally.time);
  }

  void try_files(const TestFiles& tests, std::string_view kind) {
    if (settled()) return;
    Progress progress;
    passed_.clear();
    std::atomic<std::uint64_t> next = 0;
    const auto supply = [&](std::uint64_t index) -> std::optional<TestFile> {
      if (index >= tests.size()) return std::nullopt;
      progress.show(fmt::format("{} test {} of {}", kind, index + 1, tests.size()),
                    static_cast<double>(index) / static_cast<double>(tests.size()));
      return tests[index];
    };
    if (!findings_.overrun) drive(supply, next, examiner_.limits());
    if (findings_.overrun && !findings_.fault) try_in_pieces(tests, next, progress);
  }

  /// Goes on with what is left of the tests, in pieces that the program should finish.
  void try_in_pieces(const TestFiles& tests, std::uint64_t started, Progress& progress) {
    const double effort = short_effort();
    TestFiles pieces;
    for (std::size_t at = 0; at < tests.size(); ++at) {
      if (passed_.contains(at) || (at < started && tests[at].cases.size() == 1)) continue;
      std::ranges::move(pieces_of(puzzle_, tests[at], effort), std::back_inserter(pieces));
    }
    pieces = by_effort(puzzle_, std::move(pieces));
    Limits limits = examiner_.limits();
    if (examiner_.tally().runs == 0) limits.time *= 3;  // Or nothing would be known of its answers.
    const Clock::time_point until = from_now(overtime(examiner_.limits()));
    std::atomic<std::uint64_t> next = 0;
    drive(
        [&](std::uint64_t index) -> std::optional<TestFile> {
          if (index >= pieces.size() || Clock::now() > until) return std::nullopt;
          progress.show("it passed a limit; looking for a wrong answer in smaller tests");
          return pieces[index];
        },
        next, limits);
  }

  void try_fresh(const Syllabus& syllabus) {
    if (settled() || !syllabus.fresh) return;
    const double effort = short_effort();
    const double most = std::max(effort, examiner_.tally().greatest_effort);
    Progress progress;
    Clock::time_point start = Clock::now();
    const auto supply = [&](std::uint64_t index) -> std::optional<TestFile> {
      const Seconds spent = Clock::now() - start;
      if (spent >= syllabus.fresh_time || interrupted()) return std::nullopt;
      progress.show("fresh test " + grouped(index + 1), spent / syllabus.fresh_time);
      TestFile test = cases_of(puzzle_, syllabus.fresh(index), false);
      if (puzzle_.effort(test.cases) <= std::max(effort, most / 4)) return test;
      const TestFile piece = pieces_of(puzzle_, test, effort).front();
      return puzzle_.effort(piece.cases) <= most ? piece : TestFile{};
    };
    std::atomic<std::uint64_t> next = 0;
    const bool had_overrun = findings_.overrun.has_value();
    drive(supply, next, examiner_.limits());
    if (findings_.fault || had_overrun || !findings_.overrun) return;
    start = Clock::now();  // The overrun took the time that was meant for them.
    drive(supply, next, examiner_.limits());
  }

  void try_doubtful(const TestFiles& tests) {
    if (findings_.worst() != nullptr && examiner_.tally().runs == 0) return;
    for (const TestFile& test : tests) {
      if (findings_.doubtful) break;
      if (TestRun run = examiner_.run(test, examiner_.limits()); !run.passed())
        findings_.doubtful = std::move(run);
    }
  }

  /// Runs tests side by side until they run out, or there is a fault or the first overrun.
  void drive(Supply supply, std::atomic<std::uint64_t>& next, Limits limits) {
    for (bool more = true; more;) {
      const std::map<std::uint64_t, TestRun> overruns = run_until_failure(supply, next, limits);
      for (const auto& [index, first] : overruns) {
        if (findings_.overrun) break;
        // The runs beside it may have slowed it down.
        const bool again = first.result.verdict == Verdict::time_limit && !findings_.fault;
        const TestRun run = again ? examiner_.run(first.test, limits) : first;
        if (run.passed())
          passed_.insert(index);
        else
          (run.overran() ? findings_.overrun : findings_.fault) = run;
      }
      more = !overruns.empty() && !findings_.fault && !findings_.overrun;
    }
    if (interrupted()) throw Interrupted{};
  }

  /// Keeps the earliest fault, and returns the overruns unless one is known already.
  std::map<std::uint64_t, TestRun> run_until_failure(Supply supply,
                                                     std::atomic<std::uint64_t>& next,
                                                     Limits limits) {
    std::map<std::uint64_t, TestRun> overruns;
    std::uint64_t earliest = UINT64_MAX;
    std::atomic<bool> failed = false;
    std::mutex mutex;
    const auto keep = [&](std::uint64_t index, TestRun run) {
      const std::scoped_lock lock(mutex);
      if (run.passed()) {
        passed_.insert(index);
      } else if (!run.overran() && index < earliest) {
        earliest = index;
        findings_.fault = std::move(run);
      } else if (run.overran() && !findings_.overrun) {
        overruns.emplace(index, std::move(run));
      }
      failed = findings_.fault || !overruns.empty();
    };
    workers_.for_each(examiner_.slots(), [&](std::size_t slot) {
      while (!failed) {
        const std::uint64_t index = next++;
        std::optional<TestFile> test = supply(index);
        if (!test) return;
        if (!test->cases.empty()) keep(index, examiner_.run(std::move(*test), limits, slot));
      }
    });
    return overruns;
  }

  Examiner& examiner_;
  const AnyPuzzle& puzzle_ = examiner_.puzzle();
  const Workers& workers_;
  Findings findings_;
  std::set<std::uint64_t> passed_;  ///< Indices of the present list of tests.
};

}  // namespace

Syllabus::Syllabus(const AnyPuzzle& puzzle, const TestFiles& files) {
  for (const TestFile& file : files) {
    light.push_back(cases_of(puzzle, file, false));
    doubtful.push_back(cases_of(puzzle, file, true));
  }
  light = by_effort(puzzle, std::move(light));
  doubtful = by_effort(puzzle, std::move(doubtful));
  heavy.assign(light.end() - std::ssize(light) / 2, light.end());
  light.resize(light.size() - heavy.size());
}

const TestRun* Findings::worst() const {
  if (fault) return &*fault;
  if (overrun) return &*overrun;
  return doubtful ? &*doubtful : nullptr;
}

Findings examine(Examiner& examiner, const Syllabus& syllabus, const Workers& workers) {
  return Examination(examiner, workers).run(syllabus);
}

}  // namespace puzzlebench
