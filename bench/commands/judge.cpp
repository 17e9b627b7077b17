#include <fmt/format.h>
#include <fmt/ranges.h>

#include <random>

#include "puzzlebench/bench/commands/flags.hpp"
#include "puzzlebench/bench/commands/program_flags.hpp"
#include "puzzlebench/bench/judge/judgement.hpp"
#include "puzzlebench/bench/judge/pypy.hpp"
#include "puzzlebench/bench/judge/submission.hpp"
#include "puzzlebench/bench/puzzle/datasets.hpp"
#include "puzzlebench/bench/terminal/interrupt.hpp"
#include "puzzlebench/bench/terminal/lists.hpp"
#include "puzzlebench/bench/terminal/output.hpp"
#include "puzzlebench/bench/terminal/terminal.hpp"

namespace puzzlebench {
namespace {

/// By default, fresh tests and shrinking each get as long as a user will readily wait.
constexpr double kSecondsForStep = 10;

/// A new seed is below this, so that it is easy to type again.
constexpr std::uint64_t kNewSeeds = 1'000'000;

struct JudgeOptions {
  const AnyPuzzle* puzzle = nullptr;
  std::string source;
  Words command;
  std::string language;
  std::string compile_flags;
  Words datasets;
  bool any_size = false;
  bool worst_case = false;
  std::optional<double> seconds;
  std::optional<std::uint64_t> seed;
  std::optional<double> time_limit;
  std::optional<int> memory_limit;
  std::optional<int> stack_limit;
  double shrink_seconds = kSecondsForStep;
  std::string save;
  std::string format = "text";
  int threads = kAllCores;
};

const Language* language_of(const JudgeOptions& options) {
  if (options.source.empty() == options.command.empty()) {
    throw Error(
        fmt::format("give either a source file, or a command after --, as in:\n  puzzlebench judge "
                    "{0} Solution.java\n  puzzlebench judge {0} -- ./a.out",
                    options.puzzle->name()));
  }
  if (!options.language.empty()) return &language_named(options.language);
  if (options.source.empty()) return language_of_command(options.command);
  if (const Language* language = language_of_file(options.source)) return language;
  throw Error(
      fmt::format("{} has no known language's extension. Name it with --language ({}), or put -- "
                  "before a command to judge",
                  quote(options.source), fmt::join(names_in(languages()), ", ")));
}

Submission submission_of(const JudgeOptions& options, const Language* language,
                         const Launcher& launcher) {
  const JudgeLimits judge = options.puzzle->judge_limits();
  Limits limits = limits_for(language, judge);
  if (options.time_limit) limits.time = Seconds(*options.time_limit);
  if (options.memory_limit) limits.memory_bytes = *options.memory_limit * kMegabyte;
  if (options.stack_limit) limits.stack_bytes = *options.stack_limit * kMegabyte;
  const bool compiled = !options.source.empty() && language->runtime == Language::Runtime::native;
  require_use_for_compile_flags(options.compile_flags, compiled);
  if (options.source.empty()) return {{options.command}, language, limits};
  return build_submission({.main = options.source,
                           .language = language,
                           .flags = split_words(options.compile_flags),
                           .language_is_fixed = !options.language.empty()},
                          {judge.toolchain, limits, launcher});
}

TestPlan plan_tests(const JudgeOptions& options, const Workers& workers) {
  const AnyPuzzle& puzzle = *options.puzzle;
  const bool own_files = !options.datasets.empty();
  const bool generates = !own_files || options.seconds || options.seed;
  const std::uint64_t seed = options.seed.value_or(std::random_device()() % kNewSeeds);
  if (generates) note(fmt::format("seed {}", seed));
  TestPlan plan(puzzle,
                own_files ? tests_in(puzzle, options.datasets, options.any_size, workers)
                          : puzzle.suite(seed, workers),
                options.any_size);
  if (!own_files && !options.worst_case) plan.excuse_worst_cases(puzzle);
  if (!generates) return plan;
  plan.seed = seed;
  plan.fresh = puzzle.fresh_tests(seed);
  plan.fresh_time = Seconds(options.seconds.value_or(kSecondsForStep));
  return plan;
}

/// The tests are made while the program is built.
Judgement build_and_judge(const JudgeOptions& options) {
  const AnyPuzzle& puzzle = *options.puzzle;
  const Language* const language = language_of(options);
  const std::vector<Launcher> launchers(threads_for(options.threads));
  const Workers workers = workers_for(options.threads);
  Submission submission;
  TestPlan plan(puzzle, {});
  workers.for_each(2, [&](std::size_t task) {
    if (task == 0)
      submission = submission_of(options, language, launchers.front());
    else
      plan = plan_tests(options, workers);
  });
  if (!submission.compile_errors.empty()) return {submission};

  defer_interrupts();
  Tester tester(puzzle, submission, launchers, workers);
  Judgement judgement = run_tests_with_pypy_fallback(tester, plan);
  find_counterexample(tester, plan, Seconds(options.shrink_seconds), judgement);
  if (options.worst_case && options.datasets.empty() && !plan.heavy.empty())
    judgement.hard_effort = puzzle.effort(plan.heavy[plan.heavy.size() / 2].cases);
  return judgement;
}

/// A source's build is gone when the user replays, so the line judges the source again.
std::string replay_line(const JudgeOptions& options, const Judgement& judgement,
                        const Invocation& invocation, const std::string& input, bool saved) {
  Words words = options.command;
  if (words.empty()) {
    words = {invocation.words.front(), "judge", std::string(options.puzzle->name()),
             options.source};
    const auto keep = [&](const char* flag, const auto& value) {
      if (value) words = words + Words{flag, fmt::to_string(*value)};
    };
    const Language* const language = judgement.submission.language;
    const bool is_usual = options.language.empty() && language == language_of_file(options.source);
    keep("--language", is_usual ? nullptr : &language->name);
    keep("--compile-flags", options.compile_flags.empty() ? nullptr : &options.compile_flags);
    keep("--time-limit", options.time_limit);
    keep("--memory-limit", options.memory_limit);
    keep("--stack-limit", options.stack_limit);
    if (options.any_size) words.emplace_back("--any-size");
    words = words + Words{"--dataset", "-"};
  }
  if (saved) return join_words(words) + " < " + join_words({&options.save, 1});
  return fmt::format("printf '{}' | {}", replace_all(input, "\n", "\\n"), join_words(words));
}

/// The file of --save. An error there is reported, and holds back no verdict.
class SavedInput {
 public:
  explicit SavedInput(const JudgeOptions& options) {
    if (options.save.empty()) return;
    const Words inputs = options.datasets + files_named_by(options.command) + Words{options.source};
    attempt([&] { output_.emplace(options.save, inputs); });
  }

  /// Returns whether the input is now in a file.
  bool write(const std::string& input) {
    attempt([&] {
      if (!output_) return;
      output_->write(input);
      output_->commit();
    });
    return output_ && output_->is_file() && !failed_;
  }

  [[nodiscard]] bool failed() const { return failed_; }

 private:
  void attempt(FunctionRef<void()> step) try { step(); } catch (const Error& error) {
    complain(std::string("--save: ") + error.what());
    failed_ = true;
  }

  std::optional<Output> output_;
  bool failed_ = false;
};

Status run(JudgeOptions options, const Invocation& invocation) {
  const AnyPuzzle& puzzle = *options.puzzle;
  options.datasets = dataset_names(options.datasets);
  SavedInput saved(options);
  Judgement judgement = build_and_judge(options);
  if (std::optional<Counterexample>& found = judgement.counterexample) {
    const std::string input = puzzle.to_text(found->run.test.cases);
    found->replay = replay_line(options, judgement, invocation, input, saved.write(input));
  }
  print(options.format == "jsonl"
            ? to_jsonl(puzzle, judgement)
            : to_text(puzzle, judgement, ink_for(::isatty(STDOUT_FILENO) != 0)));
  return saved.failed() ? Status::error : failed_if(judgement.verdict() != Verdict::accepted);
}

Action define_judge(CLI::App& app, const Invocation& invocation) {
  const auto to = std::make_shared<JudgeOptions>();
  const auto add_megabytes = [&](const char* name, std::optional<int>& target) {
    add_number(app, name, target, 1, 1 << 20, "for one run (default: the judge's)")
        ->type_name("MB");
  };
  to->command = invocation.after_dashes;
  add_puzzle(app, invocation, to->puzzle)->required();
  add_text(app, "SOURCE", "FILE", to->source, "a source file, unless a command follows --");
  add_choice(app, "--language", to->language, names_in(languages()),
             "(default: as the source or the command shows)");
  add_compile_flags(app, to->compile_flags);
  add_seconds(app, "--seconds", to->seconds, "how long to try fresh tests (default: 10)", 0);
  add_seed(app, to->seed, "the seed (default: a new one, which is printed)");
  add_words(app, "--dataset", "NAME|FILE...", to->datasets,
            "try these data sets, files or folders (- is standard input) in place of the suite; "
            "fresh tests then need --seconds or --seed");
  app.add_flag("--any-size", to->any_size,
               "take those files as they are, even beyond the judge's sizes")
      ->needs("--dataset");
  app.add_flag("--worst-case", to->worst_case,
               "fail a program that is too slow on any test, and not only on ordinary input");
  add_seconds(app, "--time-limit", to->time_limit, "for one run (default: the judge's)");
  add_megabytes("--memory-limit", to->memory_limit);
  add_megabytes("--stack-limit", to->stack_limit);
  add_seconds(app, "--shrink-seconds", to->shrink_seconds, "how long to shrink a failure", 0);
  add_text(app, "--save", "FILE", to->save, "write the failing input here");
  add_choice(app, "--format", to->format, {"text", "jsonl"}, "jsonl is one line, for scripts");
  add_threads(app, to->threads);
  return [to, &invocation] { return run(*to, invocation); };
}

}  // namespace

const Subcommand kJudge{"judge", "Test a program, and shrink an input that it gets wrong",
                        "judge bricks Solution.java", define_judge, true};

}  // namespace puzzlebench
