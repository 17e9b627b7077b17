#include "puzzlebench/generators/suites/suite.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "puzzlebench/bench/commands/flags.hpp"
#include "puzzlebench/bench/report/formats.hpp"
#include "puzzlebench/bench/terminal/figures.hpp"
#include "puzzlebench/bench/terminal/output.hpp"
#include "puzzlebench/bench/terminal/terminal.hpp"
#include "puzzlebench/core/text/unicode.hpp"

namespace puzzlebench {
namespace {

struct SuiteOptions {
  const AnyPuzzle* puzzle = nullptr;
  std::uint64_t seed = 1;
  int threads = kAllCores;
  std::string output;
};

/// The variant that confirms the answers of `fast`. It shares no pruning with it.
constexpr std::string_view kSecondOpinion = "bitboard";

std::string test_name(std::size_t index) { return fmt::format("{:02}", index + 1); }

/// failing[test][mistake].
using Failures = std::vector<std::vector<bool>>;

template <Puzzle P>
Failures check(const std::vector<Test<P>>& tests, const Workers& workers) {
  Failures failing(tests.size());
  Progress progress;
  std::atomic<int> done = 0;
  workers.for_each(tests.size(), [&](std::size_t index) {
    const Test<P>& test = tests[index];
    if (answers_to<P>(test.cases, variant_named<P>(kSecondOpinion)) != test.answers) {
      throw Error("two variants disagree on test " + test_name(index) + ": this build is faulty");
    }
    for (const Mistake<P>& mistake : kit<P>().mistakes)
      failing[index].push_back(test.fails(mistake));
    progress.show("trying the known mistakes", ++done / static_cast<double>(tests.size()));
  });
  return failing;
}

template <Puzzle P>
std::string describe(const std::vector<Test<P>>& tests, const Failures& failing,
                     std::uint64_t seed) {
  Table contents{"Tests", {"test", "purpose", "cases", "answers", "mistakes caught"}, 2};
  for (std::size_t index = 0; index < tests.size(); ++index) {
    const auto [least, most] = std::ranges::minmax(tests[index].answers);
    contents.rows.push_back(
        {test_name(index), tests[index].purpose, grouped(tests[index].cases.size()),
         least == most ? std::to_string(least) : fmt::format("{} to {}", least, most),
         grouped(std::count(failing[index].begin(), failing[index].end(), true))});
  }
  Table mistakes{"Which test fails which mistake", {"mistake", "what it does", "fails on"}, 3};
  for (std::size_t at = 0; const Mistake<P>& mistake : kit<P>().mistakes) {
    Words names;
    for (std::size_t index = 0; index < tests.size(); ++index) {
      if (failing[index][at]) names.push_back(test_name(index));
    }
    mistakes.rows.push_back({std::string(mistake.name), std::string(mistake.summary),
                             fmt::to_string(fmt::join(names, " "))});
    ++at;
  }
  return fmt::format(
      "# A test suite for {0}\n\nMade by `puzzlebench suite {0} --seed {1}`. The variants `fast` "
      "and `{2}` agree on every answer.\nCheck the files with `sha256sum -c SHA256SUMS`.\n\n{3}{4}",
      P::name, seed, kSecondOpinion, to_markdown(contents, 2), to_markdown(mistakes, 2));
}

template <Puzzle P>
void write_suite(const SuiteOptions& options) {
  require_empty_folder(options.output);
  const Workers workers = Workers::of(threads_for(options.threads));
  const std::vector<Test<P>> tests = make_suite<P>(options.seed, workers);
  if (tests.size() > kMostSuiteTests) {
    throw Error(fmt::format("this seed needs more than {} tests; try another", kMostSuiteTests));
  }

  std::vector<NamedText> files;
  for (std::size_t index = 0; index < tests.size(); ++index) {
    files.push_back({test_name(index) + ".in", to_text<P>(tests[index].cases)});
    files.push_back({test_name(index) + ".ans", answers_text<P>(tests[index].answers)});
  }
  files.push_back({"README.md", describe(tests, check(tests, workers), options.seed)});
  std::string sums;
  for (const NamedText& file : files) sums += sha256(file.text) + "  " + file.name + '\n';
  files.push_back({"SHA256SUMS", sums});
  write_folder(options.output, files);

  print(
      fmt::format("Wrote {} to {}. Each of the {} known mistakes fails at least {} of them; "
                  "README.md there says which.\n",
                  counted(tests.size(), "test"), printable(options.output),
                  kit<P>().mistakes.size(), kFailuresWanted));
}

Status run(const SuiteOptions& options, const Invocation& /*invocation*/) {
  return with_puzzle(options.puzzle->name(), [&]<Puzzle P>(P) {
    write_suite<P>(options);
    return Status::done;
  });
}

Action define_suite(CLI::App& app, const Invocation& invocation) {
  const auto to = std::make_shared<SuiteOptions>();
  add_puzzle(app, invocation, to->puzzle)->required();
  add_seed(app, to->seed);
  add_threads(app, to->threads);
  add_text(app, "-o,--output", "DIR", to->output, "a new or empty folder")->required();
  return [to, &invocation] { return run(*to, invocation); };
}

}  // namespace

const Subcommand kSuite{"suite", "Write a test set that fails wrong programs",
                        "suite bricks -o tests", define_suite};

}  // namespace puzzlebench
