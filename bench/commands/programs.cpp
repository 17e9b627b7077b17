#include "puzzlebench/bench/commands/programs.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <filesystem>
#include <fstream>
#include <map>

#include "puzzlebench/bench/judge/pypy.hpp"
#include "puzzlebench/bench/judge/submission.hpp"
#include "puzzlebench/bench/measure/statistics.hpp"
#include "puzzlebench/bench/terminal/lists.hpp"
#include "puzzlebench/bench/terminal/table.hpp"
#include "puzzlebench/bench/terminal/terminal.hpp"
#include "puzzlebench/generators/datasets/checksum.hpp"

namespace puzzlebench {
namespace {

/// A class meets the tests that `suite` writes by default.
constexpr std::uint64_t kClassSeed = 1;

/// While a program is timed, its memory limit only saves the machine from a runaway.
constexpr std::uint64_t kTimedMemory = 4096 * kMegabyte;

bool has_class(const std::vector<GivenProgram>& given) {
  return std::ranges::any_of(given, &GivenProgram::in_class);
}

int threads_to_build(const std::vector<GivenProgram>& given) {
  return has_class(given) ? usable_cores() : 1;
}

/// Each test is named by its number in the suite, so that a teacher can find the file.
TestPlan class_plan(const AnyPuzzle& puzzle, const Workers& workers) {
  TestFiles tests = puzzle.suite(kClassSeed, workers);
  for (std::size_t at = 0; at < tests.size(); ++at)
    tests[at].purpose = fmt::format("built-in test {} ({})", test_name(at), tests[at].purpose);
  TestPlan plan(puzzle, tests);
  plan.excuse_worst_cases(puzzle);
  return plan;
}

JudgeLimits judge_limits_of(const AnyPuzzle& puzzle) {
  return puzzle.has_judge() ? puzzle.judge_limits() : JudgeLimits{1, 0, kTimedMemory / kMegabyte};
}

Submission build_given(const AnyPuzzle& puzzle, const GivenProgram& given,
                       const Launcher& launcher) {
  if (!given.sources) {
    if (given.in_class)
      return {.compile_errors =
                  "its folder has no source file of a known language (archives are not unpacked)"};
    const OutsideProgram program{given.name, {&launcher, 1}, {given.words}};
    (void)program.run("", Seconds(0), callers_core());  // This refuses one that cannot start.
    return {{given.words}};
  }
  try {
    const JudgeLimits judge = judge_limits_of(puzzle);
    Submission submission = build_submission(
        *given.sources, {judge.toolchain, limits_for(given.sources->language, judge), launcher});
    submission.command.words = submission.command.words + given.words;
    return submission;
  } catch (const ScratchError&) {
    throw;
  } catch (const Error& error) {
    if (!given.in_class) throw;
    return {.compile_errors = error.what()};
  }
}

std::string checksum_of(const GivenProgram& given) {
  constexpr std::size_t kPiece = std::size_t{1} << 16;
  Checksum checksum;
  std::string piece(kPiece, '\0');
  for (const std::string& path : given.files()) {
    if (std::error_code ignored; !std::filesystem::is_regular_file(path, ignored)) continue;
    for (std::ifstream file(path); file.read(piece.data(), kPiece).gcount() > 0;)
      checksum.add(std::string_view(piece).substr(0, file.gcount()));
  }
  return checksum.hex();
}

void give_verdict(OutsideProgram& program, Verdict verdict, const std::string& reason) {
  program.verdict = name_in(kVerdicts, verdict);
  if (verdict != Verdict::accepted) program.failure = program.verdict + ": " + printable(reason);
}

void rule_on_suite(const Judgement& judgement, OutsideProgram& program) {
  if (const TestRun* const worst = judgement.worst()) {
    return give_verdict(program, worst->verdict, worst->reason + ", in " + worst->test.purpose);
  }
  give_verdict(program, Verdict::accepted, "");
  if (judgement.overrun) {
    note(fmt::format("{} is accepted, but exceeds the time limit on a worst case: {}", program.name,
                     judgement.overrun->test.purpose));
  }
  if (judgement.untried > 0)
    note(fmt::format("{} is slow, so {} of the suite's instances were not tried", program.name,
                     judgement.untried));
}

/// A way to build and start programs.
struct Toolchain {
  const Language* language = nullptr;
  Words flags{};              ///< These go to a C or C++ compiler.
  std::string interpreter{};  ///< The user's own replaces the language's usual one.

  auto operator<=>(const Toolchain&) const = default;
};

/// A command shows its language only if it starts with an interpreter. The empty program runs in
/// another folder, so a path to that is made absolute.
Toolchain toolchain_of(const GivenProgram& given) {
  if (given.sources) return {given.sources->language, given.sources->flags};
  const std::string& first = given.words.front();
  const Language* const language = language_of_interpreter(first);
  if (language == nullptr || language->runtime != Language::Runtime::script) return {language};
  return {language,
          {},
          first.find('/') == std::string::npos ? first : std::filesystem::absolute(first).native()};
}

/// The time of a whole process that does nothing, on one core. It is 0 if the toolchain cannot
/// build or run such a program.
Seconds time_empty_program(const Toolchain& toolchain, const JudgeLimits& judge,
                           const Launcher& launcher) try {
  constexpr int kLaunches = 7;  // Their median discards a cold cache and a few interruptions.
  constexpr Seconds kLongestStart{10};
  const Language& language = *toolchain.language;
  const std::string path =
      launcher.scratch_folder().append("/empty").append(language.extensions[0]);
  std::ofstream(path) << language.empty_program << '\n';
  const Submission built =
      build_submission({.main = path, .language = &language, .flags = toolchain.flags},
                       {{}, limits_for(&language, judge), launcher});
  if (!built.compile_errors.empty()) return {};

  OutsideProgram empty{"empty", {&launcher, 1}, built.command, built.limits};
  if (!toolchain.interpreter.empty()) empty.command.words.front() = toolchain.interpreter;
  std::vector<double> seconds;
  for (int launch = 0; launch < kLaunches; ++launch) {
    const Ending ending = empty.run("", kLongestStart, callers_core()).ending;
    if (ending.kind != Ending::Kind::exited || ending.code != 0) return {};
    seconds.push_back(ending.time.count());
  }
  return Seconds(median(seconds));
} catch (const Error&) {
  return {};  // A command such as `java -jar` needs no compiler, and there may be none.
}

}  // namespace

std::vector<Launcher> launchers_for(const std::vector<GivenProgram>& given, int slots) {
  return std::vector<Launcher>(given.empty() ? 0 : std::max(threads_to_build(given), slots));
}

Programs::Programs(const AnyPuzzle& puzzle, std::vector<GivenProgram> given,
                   std::vector<Launcher> launchers)
    : puzzle_(puzzle), given_(std::move(given)), launchers_(std::move(launchers)) {
  if (given_.empty()) return;
  std::ranges::transform(given_, std::back_inserter(checksums_), checksum_of);
  const int threads = threads_to_build(given_);
  const Workers workers = Workers::of(threads);
  const TestPlan plan = has_class(given_) ? class_plan(puzzle, workers) : TestPlan(puzzle, {});

  std::vector<Submission> built(given_.size());
  std::atomic<std::size_t> next = 0;
  workers.for_each(threads, [&](std::size_t slot) {
    for (std::size_t at = next++; at < given_.size(); at = next++)
      built[at] = build_given(puzzle, given_[at], launchers_[slot]);
  });
  for (std::size_t at = 0; at < given_.size(); ++at) {
    Submission& submission = built[at];
    OutsideProgram& program = programs_.emplace_back(OutsideProgram{given_[at].name, launchers_});
    if (!submission.compile_errors.empty()) {
      give_verdict(program, Verdict::compile_error, first_error(submission.compile_errors));
      if (!given_[at].in_class) program.failure += "\n`judge` shows all that the compiler says.";
      for (const std::string& remark : submission.advice) program.failure += '\n' + wrapped(remark);
    } else if (given_[at].in_class) {
      note(fmt::format("judging {} (program {} of {})", program.name, at + 1, given_.size()));
      submission.command = with_threads(submission.command, 1);
      Tester tester(puzzle, submission, launchers_, workers);
      rule_on_suite(run_tests_with_pypy_fallback(tester, plan), program);
      submission = tester.submission();
    }
    program.command = submission.command;
    program.limits = {{}, kTimedMemory, submission.limits.stack_bytes};
    if (submission.language == &language_named("pypy") && program.failure.empty())
      note(program.name + " runs under PyPy, as it would on the judge");
    if (submission.sources)
      given_[at].sources = submission.sources;  // Its language may have changed.
  }
}

void Programs::prepare_for_timing(std::optional<std::size_t> cases_per_file) {
  const JudgeLimits judge = judge_limits_of(puzzle_);
  std::map<Toolchain, Seconds> startups;
  for (std::size_t at = 0; at < programs_.size(); ++at) {
    OutsideProgram& program = programs_[at];
    program.cases_per_file = cases_per_file.value_or(judge.cases_per_file);
    program.needs_full_files = cases_per_file.has_value();
    if (!program.failure.empty()) continue;
    const Toolchain toolchain = toolchain_of(given_[at]);
    if (toolchain.language == nullptr) continue;
    if (!startups.contains(toolchain))
      startups[toolchain] = time_empty_program(toolchain, judge, launchers_.front());
    program.startup = startups[toolchain];
  }
}

std::vector<ProgramInfo> Programs::describe() const {
  std::vector<ProgramInfo> described;
  described.reserve(programs_.size());
  for (const OutsideProgram& program : programs_)
    described.push_back({program.name, checksums_[described.size()], program.verdict});
  return described;
}

}  // namespace puzzlebench
