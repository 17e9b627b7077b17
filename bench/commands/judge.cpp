#include <fmt/format.h>

#include <random>

#include "puzzlebench/bench/commands/flags.hpp"
#include "puzzlebench/bench/commands/inputs.hpp"
#include "puzzlebench/bench/judge/diagnosis.hpp"
#include "puzzlebench/bench/judge/judgement.hpp"
#include "puzzlebench/bench/terminal/output.hpp"

namespace puzzlebench {
namespace {

struct JudgeOptions {
  const AnyPuzzle* puzzle = nullptr;
  Words command;
  Words datasets;
  double seconds = 10;
  std::optional<std::uint64_t> seed;
  std::optional<double> time_limit;
  std::optional<int> memory_limit;
  double shrink_seconds = 10;
  std::string save;
  std::string format = "text";
  int threads = kAllCores;
};

template <Puzzle P>
class JudgeCommand {
 public:
  explicit JudgeCommand(const JudgeOptions& options)
      : options_(options),
        seed_(options.seed.value_or(std::random_device()() % 1'000'000)),
        examiner_(
            options.command,
            {Seconds(options.time_limit.value_or(P::judge.seconds)),
             static_cast<std::uint64_t>(options.memory_limit.value_or(P::judge.megabytes)) << 20},
            threads_for(options.threads)),
        workers_(Workers::of(threads_for(options.threads))) {}

  Status run() {
    std::optional<Output> saved;
    if (!options_.save.empty()) saved.emplace(options_.save, options_.datasets);
    const bool own_files = !options_.datasets.empty();
    if (!own_files) note(fmt::format("seed {}", seed_));
    const std::vector<Test<P>> tests =
        own_files ? tests_from_files() : make_suite<P>(seed_, workers_);

    defer_interrupts();
    std::optional<Attempt<P>> failure = try_tests(tests);
    if (!failure && !own_files) failure = try_fresh_tests();
    Judgement judgement{own_files ? std::nullopt : std::optional(seed_), examiner_.limits(),
                        examiner_.tally()};
    if (failure) {
      judgement.counterexample = explain(
          diagnose<P>(examiner_, *failure, Seconds(options_.shrink_seconds), tests, workers_));
    }
    print(options_.format == "jsonl" ? to_jsonl(judgement) : to_text(judgement));
    if (saved && judgement.counterexample) {
      saved->write(judgement.counterexample->input);
      saved->commit();
    }
    return failed_if(failure.has_value());
  }

 private:
  [[nodiscard]] std::vector<Test<P>> tests_from_files() const {
    std::vector<Test<P>> tests;
    for (const std::string& name : options_.datasets) {
      std::vector<InstanceOf<P>> instances = open_dataset<P>(name, workers_).instances;
      const auto beyond = [](const auto& instance) {
        return P::beyond_judge(instance).has_value();
      };
      if (const auto first = std::ranges::find_if(instances, beyond); first != instances.end()) {
        const std::string why = fmt::format("in instance {}, {}", first - instances.begin() + 1,
                                            P::beyond_judge(*first).value_or(""));
        const std::size_t left_out = std::erase_if(instances, beyond);
        if (instances.empty())
          throw Error(printable(name) + ": nothing is within the judge's limits: " + why);
        note(fmt::format("{}: left out {} beyond the judge's limits: {}", printable(name),
                         counted(left_out, "instance"), why));
      }
      for (auto from = instances.begin(); from != instances.end();) {
        const auto to = std::ranges::next(from, P::judge.cases_per_file, instances.end());
        tests.push_back({name, {std::exchange(from, to), to}});
      }
    }
    return tests;
  }

  std::optional<Attempt<P>> try_tests(const std::vector<Test<P>>& tests) {
    Progress progress;
    return examiner_.first_failure(
        [&](std::uint64_t index) -> std::optional<Test<P>> {
          if (index >= tests.size()) return std::nullopt;
          progress.show(fmt::format("test {} of {}", index + 1, tests.size()),
                        static_cast<double>(index) / static_cast<double>(tests.size()));
          return tests[index];
        },
        workers_);
  }

  std::optional<Attempt<P>> try_fresh_tests() {
    const FreshTests<P> fresh(seed_);
    const Seconds time(options_.seconds);
    const Clock::time_point start = Clock::now();
    Progress progress;
    return examiner_.first_failure(
        [&](std::uint64_t index) -> std::optional<Test<P>> {
          const Seconds spent = Clock::now() - start;
          if (spent >= time) return std::nullopt;
          progress.show("the suite passed; fresh test " + grouped(index + 1), spent / time);
          return fresh.make(index);
        },
        workers_);
  }

  [[nodiscard]] Counterexample explain(const Diagnosis<P>& diagnosis) const {
    const auto& [test, ruling] = diagnosis.failure;
    Counterexample found{.ruling = ruling,
                         .origin = test.purpose,
                         .input = to_text<P>(test.cases),
                         .expected = answers_text<P>(test.answers),
                         .drawing = draw_input(test.cases, ruling.wrong_case),
                         .numbers = numbers_in<P>(test.cases),
                         .numbers_before = diagnosis.numbers_before,
                         .repeats = diagnosis.repeats,
                         .minimal = diagnosis.minimal,
                         .leaks_state = diagnosis.leaks_state(),
                         .compared = diagnosis.compared};
    const InstanceOf<P>& instance = test.cases[ruling.wrong_case];
    if (const OutcomeOf<P> ours = solve<P>(fast_variant<P>(), instance);
        ours.answer != kNoSolution) {
      found.solution =
          P::draw_solution(instance, ours.solution, ink_for(::isatty(STDOUT_FILENO) != 0));
    }
    constexpr std::size_t kMostHints = 3;
    for (const Mistake<P>* suspect : diagnosis.suspects)
      found.hints.push_back({suspect->name, suspect->summary});
    if (found.hints.size() > kMostHints) found.hints.clear();
    found.replay = replay_command(found.input);
    return found;
  }

  /// Every case if there are few, and otherwise the one that matters.
  static std::string draw_input(const std::vector<InstanceOf<P>>& cases, std::size_t chosen) {
    constexpr std::size_t kMostDrawn = 3;
    std::string text;
    for (std::size_t at = 0; at < cases.size(); ++at) {
      if (cases.size() > kMostDrawn && at != chosen) continue;
      const std::string which =
          cases.size() > 1 ? fmt::format(", case {} of {}", at + 1, cases.size()) : "";
      text += fmt::format("\nInput{}: {}\n{}", which, P::size_label(cases[at]), P::draw(cases[at]));
    }
    return text;
  }

  [[nodiscard]] std::string replay_command(const std::string& input) const {
    const std::string command = join_words(options_.command);
    if (!options_.save.empty()) return command + " < " + join_words({&options_.save, 1});
    std::string escaped;
    for (const char letter : input) escaped += letter == '\n' ? "\\n" : std::string(1, letter);
    return fmt::format("printf '{}' | {}", escaped, command);
  }

  const JudgeOptions& options_;
  std::uint64_t seed_;
  Examiner<P> examiner_;
  Workers workers_;
};

Status run(const JudgeOptions& options, const Invocation& /*invocation*/) {
  if (options.command.empty()) {
    throw Error("give the program to judge after --, as in: puzzlebench judge " +
                std::string(options.puzzle->name()) + " -- ./a.out");
  }
  return with_puzzle(options.puzzle->name(),
                     [&]<Puzzle P>(P) { return JudgeCommand<P>(options).run(); });
}

Action define_judge(CLI::App& app, const Invocation& invocation) {
  const auto to = std::make_shared<JudgeOptions>();
  to->command = invocation.after_dashes;
  add_puzzle(app, invocation, to->puzzle)->required();
  add_seconds(app, "--seconds", to->seconds, "how long to try fresh instances after the suite", 0);
  add_seed(app, to->seed, "the seed (default: a new one, which is printed)");
  add_words(app, "--dataset", "NAME|FILE...", to->datasets, "try only these data sets or files");
  add_seconds(app, "--time-limit", to->time_limit, "for one run (default: the judge's)");
  add_number(app, "--memory-limit", to->memory_limit, 1, 1 << 20,
             "for one run (default: the judge's)")
      ->type_name("MB");
  add_seconds(app, "--shrink-seconds", to->shrink_seconds, "how long to shrink a failure", 0);
  add_text(app, "--save", "FILE", to->save, "write the failing input here");
  add_choice(app, "--format", to->format, {"text", "jsonl"}, "jsonl is one line, for scripts");
  add_threads(app, to->threads);
  return [to, &invocation] { return run(*to, invocation); };
}

}  // namespace

const Subcommand kJudge{"judge", "Test a program, and shrink an input that it gets wrong",
                        "judge maze --save failing.txt -- python3 solution.py", define_judge, true};

}  // namespace puzzlebench
