#include <fmt/format.h>
#include <fmt/ranges.h>

#include <random>

#include "puzzlebench/bench/commands/flags.hpp"
#include "puzzlebench/bench/commands/program_flags.hpp"
#include "puzzlebench/bench/judge/judgement.hpp"
#include "puzzlebench/bench/puzzle/datasets.hpp"
#include "puzzlebench/bench/terminal/lists.hpp"
#include "puzzlebench/bench/terminal/output.hpp"
#include "puzzlebench/bench/terminal/terminal.hpp"

namespace puzzlebench {
namespace {

constexpr double kFreshSeconds = 10;

struct JudgeOptions {
  const AnyPuzzle* puzzle = nullptr;
  std::string source;
  Words command;
  std::string language;
  std::string compile_flags;
  Words datasets;
  std::optional<double> seconds;
  std::optional<std::uint64_t> seed;
  std::optional<double> time_limit;
  std::optional<int> memory_limit;
  std::optional<int> stack_limit;
  double shrink_seconds = 10;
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
  if (!options.language.empty()) return &find_named(languages(), options.language, "language");
  if (options.source.empty()) return language_of_command(options.command);
  if (const Language* language = language_of_file(options.source)) return language;
  throw Error(
      fmt::format("{} has no known language's extension. Name it with --language ({}), or put -- "
                  "before a command to judge",
                  quote(options.source), fmt::join(names_in(languages()), ", ")));
}

Submission submission_of(const JudgeOptions& options, const Launcher& launcher) {
  const Language* const language = language_of(options);
  Limits limits = limits_for(language, options.puzzle->judge_limits());
  if (options.time_limit) limits.time = Seconds(*options.time_limit);
  if (options.memory_limit) limits.memory_bytes = *options.memory_limit * kMegabyte;
  if (options.stack_limit) limits.stack_bytes = *options.stack_limit * kMegabyte;
  const bool compiled = !options.source.empty() && language->runtime == Language::Runtime::native;
  require_use_for_compile_flags(options.compile_flags, compiled);
  if (options.source.empty()) return {{options.command}, language, limits};
  return build_submission(
      {.main = options.source, .language = language, .flags = split_words(options.compile_flags)},
      limits, launcher);
}

Judgement judge_submission(const JudgeOptions& options, const Submission& submission,
                           std::span<const Launcher> launchers) {
  const AnyPuzzle& puzzle = *options.puzzle;
  const Workers workers = workers_for(options.threads);
  const bool own_files = !options.datasets.empty();
  const bool generates = !own_files || options.seconds || options.seed;
  const std::uint64_t seed = options.seed.value_or(std::random_device()() % 1'000'000);
  if (generates) note(fmt::format("seed {}", seed));
  Syllabus syllabus(puzzle, own_files ? tests_in(puzzle, options.datasets, workers)
                                      : puzzle.suite(seed, workers));
  if (generates) syllabus.fresh = puzzle.fresh_tests(seed);
  syllabus.fresh_time = Seconds(options.seconds.value_or(kFreshSeconds));

  defer_interrupts();
  Examiner examiner(puzzle, submission, launchers);
  Judgement judgement = judge(examiner, syllabus, Seconds(options.shrink_seconds), workers);
  if (generates) judgement.seed = seed;
  if (!own_files && !syllabus.heavy.empty())
    judgement.hard_effort = puzzle.effort(syllabus.heavy[syllabus.heavy.size() / 2].cases);
  return judgement;
}

/// A source's build is gone by then, so it is judged again.
std::string replay_line(const JudgeOptions& options, const Invocation& invocation,
                        const std::string& input, bool saved) {
  Words words = options.command;
  if (words.empty()) {
    words = {invocation.words.front(), "judge", std::string(options.puzzle->name()),
             options.source};
    const auto keep = [&](const char* flag, const auto& value) {
      if (value) words = words + Words{flag, fmt::to_string(*value)};
    };
    keep("--language", options.language.empty() ? nullptr : &options.language);
    keep("--compile-flags", options.compile_flags.empty() ? nullptr : &options.compile_flags);
    keep("--time-limit", options.time_limit);
    keep("--memory-limit", options.memory_limit);
    keep("--stack-limit", options.stack_limit);
    words = words + Words{"--dataset", "-"};
  }
  if (saved) return join_words(words) + " < " + join_words({&options.save, 1});
  std::string escaped;
  for (const char letter : input) escaped += letter == '\n' ? "\\n" : std::string(1, letter);
  return fmt::format("printf '{}' | {}", escaped, join_words(words));
}

Status run(JudgeOptions options, const Invocation& invocation) {
  const AnyPuzzle& puzzle = *options.puzzle;
  options.datasets = dataset_names(options.datasets);
  std::optional<Output> saved;
  if (!options.save.empty())
    saved.emplace(options.save,
                  options.datasets + files_named_by(options.command) + Words{options.source});

  const std::vector<Launcher> launchers(threads_for(options.threads));
  Judgement judgement{submission_of(options, launchers.front())};
  if (judgement.verdict() != Verdict::compile_error)
    judgement = judge_submission(options, judgement.submission, launchers);
  if (judgement.diagnosis) {
    const std::string input = puzzle.to_text(judgement.diagnosis->failure.test.cases);
    judgement.replay = replay_line(options, invocation, input, saved && saved->is_file());
    if (saved) {
      saved->write(input);
      saved->commit();
    }
  }
  print(options.format == "jsonl"
            ? to_jsonl(puzzle, judgement)
            : to_text(puzzle, judgement, ink_for(::isatty(STDOUT_FILENO) != 0)));
  return failed_if(judgement.verdict() != Verdict::accepted);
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
            "try these data sets, files or folders, not the suite; fresh tests then need --seconds "
            "or --seed");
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
