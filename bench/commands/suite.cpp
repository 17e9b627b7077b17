#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <atomic>

#include "puzzlebench/bench/commands/flags.hpp"
#include "puzzlebench/bench/judge/test_plan.hpp"
#include "puzzlebench/bench/report/formats.hpp"
#include "puzzlebench/bench/terminal/figures.hpp"
#include "puzzlebench/bench/terminal/output.hpp"
#include "puzzlebench/bench/terminal/terminal.hpp"
#include "puzzlebench/generators/datasets/checksum.hpp"
#include "puzzlebench/generators/suites/suite.hpp"

namespace puzzlebench {
namespace {

struct SuiteOptions {
  const AnyPuzzle* puzzle = nullptr;
  std::uint64_t seed = 1;
  int threads = kAllCores;
  std::string output;
};

/// Returns, for each of the puzzle's mutants, the names of the tests that it fails.
std::vector<Words> failed_tests(const AnyPuzzle& puzzle, std::span<const TestFile> tests,
                                const Workers& workers) {
  std::vector<Words> failed(puzzle.mistakes().size());
  Progress progress;
  std::atomic<int> done = 0;
  workers.for_each(failed.size(), [&](std::size_t mistake) {
    for (std::size_t at = 0; at < tests.size(); ++at) {
      if (!puzzle.prints(puzzle.mistakes()[mistake], tests[at].cases, tests[at].answers))
        failed[mistake].push_back(test_name(at));
    }
    progress.show_count("running the mutants", ++done, failed.size());
  });
  return failed;
}

/// Checks the answers with a second variant, if there is one, and returns a sentence that says so.
std::string confirm_answers(const AnyPuzzle& puzzle, std::span<const TestFile> tests,
                            const Workers& workers) {
  const VariantInfo& first = puzzle.variant_in(Role::quickest);
  const VariantInfo& second = puzzle.variant_in(Role::second_opinion);
  if (first.index == second.index) return {};
  for (std::size_t at = 0; at < tests.size(); ++at) {
    if (!std::ranges::equal(puzzle.solve(second, tests[at].cases, workers), tests[at].answers, {},
                            &Result::answer)) {
      throw Error("two variants disagree on test " + test_name(at) + ": this build is faulty");
    }
  }
  return fmt::format(" The variants `{}` and `{}` agree on every answer.", first.name, second.name);
}

/// Returns the tables of the suite's README: its tests, and the tests that each mutant fails.
std::string tables_of(const AnyPuzzle& puzzle, std::span<const TestFile> tests,
                      std::span<const Words> failed) {
  Table contents{"Tests", {"test", "purpose", "cases", "answers", "mistakes caught"}, 2};
  for (std::size_t at = 0; at < tests.size(); ++at) {
    const auto [least, most] = std::ranges::minmax(tests[at].answers);
    const auto catches = [&](const Words& names) {
      return std::ranges::count(names, test_name(at)) > 0;
    };
    contents.rows.push_back(
        {test_name(at), tests[at].purpose, grouped(tests[at].cases.size()),
         least == most ? std::to_string(least) : fmt::format("{} to {}", least, most),
         grouped(std::ranges::count_if(failed, catches))});
  }
  Table mistakes{"Which tests catch each mistake", {"mistake", "what it does", "fails on"}, 3};
  for (const MistakeInfo& mistake : puzzle.mistakes()) {
    mistakes.rows.push_back({std::string(mistake.name), std::string(mistake.summary),
                             fmt::to_string(fmt::join(failed[mistake.index], " "))});
  }
  return to_markdown(contents, 2) + (failed.empty() ? "" : to_markdown(mistakes, 2));
}

Status run(const SuiteOptions& options) {
  const AnyPuzzle& puzzle = *options.puzzle;
  require_empty_folder(options.output);
  const Workers workers = workers_for(options.threads);
  const std::vector<TestFile> tests = puzzle.suite(options.seed, workers);
  if (tests.empty())
    throw Error(
        fmt::format("{} has no test plan and no mutants to make a suite from", puzzle.name()));
  if (tests.size() > kMostSuiteTests) {
    throw Error(fmt::format("this seed needs more than {} tests; try another", kMostSuiteTests));
  }
  const std::string agreement = confirm_answers(puzzle, tests, workers);
  const std::vector<Words> failed = failed_tests(puzzle, tests, workers);

  std::vector<NamedText> files;
  for (std::size_t at = 0; at < tests.size(); ++at) {
    files.push_back({test_name(at) + ".in", puzzle.to_text(tests[at].cases)});
    files.push_back({test_name(at) + ".ans", puzzle.answers_text(tests[at].answers)});
  }
  files.push_back(
      {"README.md",
       fmt::format("# A test suite for {0}\n\nMade by `puzzlebench suite {0} --seed "
                   "{1}`.{2}\nCheck the files with `sha256sum -c SHA256SUMS`.\n\n{3}",
                   puzzle.name(), options.seed, agreement, tables_of(puzzle, tests, failed))});
  std::string sums;
  for (const NamedText& file : files) sums += sha256(file.text) + "  " + file.name + '\n';
  files.push_back({"SHA256SUMS", sums});
  write_folder(options.output, files);

  std::string text =
      fmt::format("Wrote {} to {}.", counted(tests.size(), "test"), printable(options.output));
  if (!failed.empty()) {
    text += fmt::format(
        " Each of {} deliberately wrong solvers fails at least {} of them; see README.md there.",
        failed.size(), std::ranges::min(failed, {}, std::ranges::size).size());
  }
  print(text + '\n');
  return Status::done;
}

Action define_suite(CLI::App& app, const Invocation& invocation) {
  const auto to = std::make_shared<SuiteOptions>();
  add_puzzle(app, invocation, to->puzzle)->required();
  add_seed(app, to->seed);
  add_threads(app, to->threads);
  add_text(app, "-o,--output", "DIR", to->output, "write the tests to this new or empty folder")
      ->required();
  return [to] { return run(*to); };
}

}  // namespace

const Subcommand kSuite{"suite", "Write a test suite that catches wrong programs",
                        "suite bricks -o tests", define_suite};

}  // namespace puzzlebench
