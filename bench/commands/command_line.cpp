#include "puzzlebench/bench/commands/command_line.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "puzzlebench/bench/commands/help.hpp"
#include "puzzlebench/bench/diff/take_turns.hpp"
#include "puzzlebench/bench/terminal/output.hpp"

namespace puzzlebench {
namespace {

constexpr std::string_view kGoogleBenchmarkPrefix = "--benchmark_";

/// A flag that we do not have but that users are likely to try, and what to do instead.
struct MissingFlag {
  std::string_view name;
  std::string_view advice;
  std::string_view command{};  ///< The advice is for this command, or for all if this is empty.
};

constexpr auto kMissingFlags = std::to_array<MissingFlag>({
    {"--threads", "compare runs each solver on one core; for more, use bench --threads", "compare"},
    {"--benchmark_filter", "choose with bench's --dataset, --variant, --split and --threads"},
    {"--benchmark_repetitions", "use bench --repetitions N, or --precision PERCENT"},
    {"--benchmark_min_time", "use bench --min-time SECONDS, or --seconds for the whole run"},
    {"--benchmark_out", "use bench -o FILE"},
    {"--benchmark_out_format", "bench -o FILE writes JSON; report FILE --format csv writes CSV"},
    {"--benchmark_format", "bench -o - prints JSON; report FILE --format csv prints CSV"},
    {"--benchmark_list_tests", "use the command 'list'"},
    {"--benchmark_enable_random_interleaving", "bench always interleaves at random"},
    {"--benchmark_min_warmup_time", "bench always warms up"},
    {"--benchmark_report_aggregates_only", "bench prints only aggregates, and -o FILE stores them"},
    {"--benchmark_display_aggregates_only", "bench prints only aggregates"},
});

/// The message for a word that the command does not take.
std::string unexpected(const std::string& word, const Subcommand& command = {}) {
  const std::string flag = word.substr(0, word.find('='));
  const bool is_googles = flag.starts_with(kGoogleBenchmarkPrefix);
  const std::string problem = is_googles ? quote(flag) + " is a flag of Google Benchmark"
                                         : quote(word) + " was not expected";
  for (const MissingFlag& missing : kMissingFlags) {
    if (missing.name == flag && (missing.command.empty() || missing.command == command.name))
      return fmt::format("{}: {}", problem, missing.advice);
  }
  if (is_googles) return problem + ": it has no equivalent; see bench --help";
  const bool may_be_program = command.takes_program && !word.starts_with('-');
  return may_be_program ? problem + "; put -- before a command to judge" : problem;
}

/// CLI11 wants the last word first. It would also take [NAME] for a list, and not for a file.
Words for_parser(Words words) {
  for (std::string& word : words) {
    if (word.starts_with('[') && word.ends_with(']')) word.insert(0, "./");
  }
  std::ranges::reverse(words);
  return words;
}

Status run_command(const std::string& name, Words arguments, Invocation& invocation) {
  const Subcommand command = find_named(all_commands(), name, "command");
  if (const auto dashes = std::ranges::find(arguments, "--");
      command.takes_program && dashes != arguments.end()) {
    invocation.after_dashes.assign(dashes + 1, arguments.end());
    arguments.erase(dashes, arguments.end());
  }
  Parser parser(command, invocation);
  const auto misuse = [&](const std::string& what) {
    return Error(
        fmt::format("{}\nusage: {}\nTry 'puzzlebench {} --help'.", what, usage_of(parser), name));
  };
  // The value of an unknown flag is taken for something else, so that flag is blamed first.
  const auto refuse_leftovers = [&] {
    for (const std::string& word : parser.app.remaining()) {
      if (word != "--") throw misuse(unexpected(word, command));
    }
  };
  try {
    parser.app.allow_extras()->parse(for_parser(std::move(arguments)));
  } catch (const CLI::CallForHelp&) {
    print(command_help(parser));
    return Status::done;
  } catch (const CLI::ParseError& error) {
    refuse_leftovers();
    throw misuse(printable(error.what()));
  } catch (const Error&) {
    refuse_leftovers();
    throw;
  }
  refuse_leftovers();
  return parser.action();
}

}  // namespace

Status run_command_line(const Words& words, const Puzzles& puzzles) {
  Invocation invocation{puzzles, words};
  if (words.size() < 2) throw Error("a command is needed\n\n" + program_help());
  const std::string first = words[1] == "help" ? "--help" : words[1];
  const Words rest(words.begin() + 2, words.end());
  if (first == kTakeTurns) {
    take_turns(puzzles);
    return Status::done;
  }
  if (first.starts_with(kGoogleBenchmarkPrefix)) throw Error(unexpected(first));
  if (first == "--help" && rest.size() == 1) return run_command(rest[0], {first}, invocation);
  const std::optional<std::string> text = about_program(first, invocation);
  if (!text) return run_command(first, rest, invocation);
  if (!rest.empty()) throw Error(quote(rest[0]) + " was not expected after " + words[1]);
  print(*text);
  return Status::done;
}

}  // namespace puzzlebench
