#include <map>

#include "puzzlebench/bench/commands/measuring.hpp"
#include "puzzlebench/bench/measure/program_job.hpp"

namespace puzzlebench {
namespace {

struct CompareOptions : MeasureOptions {
  Words programs;
};

using Programs = std::map<std::string, Launcher>;

/// Starts a supervisor for each NAME=COMMAND.
template <Puzzle P>
Programs start_programs(const CompareOptions& options, const Catalog& catalog) {
  Programs programs;
  for (const std::string& text : options.programs) {
    const std::size_t equals = std::min(text.find('=', 1), text.size());
    const std::string name = printable(text.substr(0, equals));
    const Words command = split_words(text.substr(std::min(equals + 1, text.size())));
    if (command.empty() || name.find('/') != std::string::npos) {
      throw Error(
          "--program: expected NAME=COMMAND, with no / in NAME, such as mine=./a.out, found " +
          quote(text));
    }
    if (std::ranges::count(catalog.variants<P>(), name, &Variant<P>::name) > 0 ||
        !programs.try_emplace(name, command).second) {
      throw Error("--program: the name " + quote(name) + " is taken by another solver");
    }
    // A command that cannot start is refused before anything is measured.
    (void)programs.at(name).run("", {Seconds(0), 0});
  }
  return programs;
}

Status run(const CompareOptions& options, const Invocation& invocation) {
  return with_puzzle(options.puzzle->name(), [&]<Puzzle P>(P) {
    for (const std::string& name : options.variants) (void)invocation.catalog.find<P>(name);
    const Programs programs = start_programs<P>(options, invocation.catalog);
    std::vector<Contender<P>> contenders = variant_contenders<P>(options, invocation.catalog, {});
    for (const auto& program : programs) {
      contenders.emplace_back([&program](const Workload<P>& workload) {
        return std::vector{program_job<P>(program.first, program.second, workload)};
      });
    }
    Measuring measuring(options, invocation, true);
    const Words usual{std::string(P::name) + "-judge"};
    for (const std::string& dataset : options.datasets.empty() ? usual : options.datasets) {
      measuring.plan<P>(dataset, contenders);
    }
    return measuring.finish();
  });
}

Action define_compare(CLI::App& app, const Invocation& invocation) {
  const auto to = std::make_shared<CompareOptions>();
  to->time_limit = 5;
  add_puzzle(app, invocation, to->puzzle)->required();
  add_words(app, "--program", "NAME=COMMAND", to->programs,
            "a program that speaks the judge's format; may be repeated");
  add_measuring(app, *to);
  return [to, &invocation] { return run(*to, invocation); };
}

}  // namespace

const Subcommand kCompare{"compare", "Rank variants and programs on the same instances",
                          "compare bricks --program mine=./a.out", define_compare};

}  // namespace puzzlebench
