#include "puzzlebench/bench/commands/flags.hpp"
#include "puzzlebench/bench/diff/build_process.hpp"
#include "puzzlebench/bench/diff/rendering.hpp"
#include "puzzlebench/bench/diff/sides.hpp"
#include "puzzlebench/bench/measure/analysis.hpp"
#include "puzzlebench/bench/report/wording.hpp"
#include "puzzlebench/bench/terminal/lists.hpp"
#include "puzzlebench/bench/terminal/output.hpp"
#include "puzzlebench/bench/terminal/terminal.hpp"
#include "puzzlebench/core/text/unicode.hpp"

namespace puzzlebench {
namespace {

struct DiffOptions {
  std::string old_side;
  Words new_side;
  BenchmarkChoice choice;
  double threshold = 5;
  std::optional<double> seconds;
  std::string metric = "time";
  std::string format = "text";
  bool strict = false;
};

Sides<Run> sides_of(const DiffOptions& options, const Criteria& criteria, const Puzzles& puzzles) {
  const Words paths = Words{options.old_side} + options.new_side;
  if (criteria.metric == Metric::work &&
      std::ranges::any_of(options.choice.threads, [](int threads) { return threads > 1; })) {
    throw Error("--metric work needs one thread: the work of a parallel search is not repeatable");
  }
  if (std::ranges::none_of(paths, is_build)) {
    if (options.seconds) throw Error("--seconds is for two builds; run files are measured already");
    return read_sides(paths, options.choice);
  }
  if (paths.size() != 2 || !std::ranges::all_of(paths, is_build)) {
    const auto other = std::ranges::find_if_not(paths, is_build);
    throw Error("expected two builds or two runs" +
                (other != paths.end() ? ", but " + printable(*other) + " is not a build" : ""));
  }
  return pair_builds({paths[0], paths[1]}, puzzles, options.choice, criteria.metric,
                     options.seconds);
}

/// Reasons to doubt runs that were measured apart.
Words doubts_about(const Sides<Run>& runs, Metric metric) {
  if (metric == Metric::work) return {};
  Words doubts{
      "The runs were measured apart, and no interval includes the machine's drift "
      "between them. For a gate, give diff the two builds."};
  for (const std::string& doubt : warnings_for(runs[0])) doubts.push_back("Old run: " + doubt);
  for (const std::string& doubt : warnings_for(runs[1])) doubts.push_back("New run: " + doubt);
  return doubts;
}

Status run(const DiffOptions& options, const Invocation& invocation) {
  const Criteria criteria{options.threshold / 100,
                          options.metric == "work" ? Metric::work : Metric::time,
                          is_build(options.old_side)};
  const Sides<Run> runs = sides_of(options, criteria, invocation.puzzles);
  Difference difference = compare_runs(runs[0], runs[1], criteria);
  if (!criteria.together)
    difference.warnings = difference.warnings + doubts_about(runs, criteria.metric);

  if (options.format == "text") print(to_text(difference));
  if (options.format == "markdown") print(to_markdown(difference));
  if (options.format == "json") print(to_json(difference));
  for (const std::string& warning : difference.warnings) warn(warning);
  for (const std::string& wrong : difference.failure_messages()) {
    std::string text;
    for (const std::string& line : lines_of(wrong))
      text += (text.empty() ? "" : "\n") + printable(line);
    complain(text);
  }
  const bool incomplete = options.strict && !difference.uncompared.empty();
  if (incomplete) {
    complain("--strict: the old one measured these, and they were not compared: " +
             printable(reporting::listed(difference.uncompared)));
  }
  if (incomplete || !difference.failures.empty()) return Status::failed;
  if (!difference.compared_anything())
    throw Error("no benchmark was measured in both, on the same data");
  return failed_if(difference.count(Change::Kind::slower) > 0);
}

Action define_diff(CLI::App& app, const Invocation& invocation) {
  const auto to = std::make_shared<DiffOptions>();
  add_text(app, "OLD", "FILE", to->old_side, "the earlier build, or its run")->required();
  add_words(app, "NEW", "FILE", to->new_side,
            "the later build or run; a sharded run is a folder, or its files in a row")
      ->required();
  add_number(app, "--threshold", to->threshold, 0.0, 1e6, "the slowdown that is tolerated")
      ->type_name("PERCENT");
  add_puzzle(app, invocation, to->choice.puzzle, "--puzzle");
  add_words(app, "--dataset", "NAME|FILE", to->choice.datasets,
            "a data set; may be repeated (default for builds: the standard ones)");
  add_list(app, "--variant", "V,...", to->choice.variants, "the variants (default: all)");
  add_numbers(app, "--threads", to->choice.threads, 1, kMostThreads,
              "thread counts (default for builds: 1)");
  add_seconds(app, "--seconds", to->seconds,
              "how long to pair builds (default: 3 for each benchmark, at least 8)");
  add_choice(app, "--metric", to->metric, {"time", "work"}, "what to compare");
  app.add_flag("--strict", to->strict, "also fail unless all that OLD measured was compared");
  add_choice(app, "--format", to->format, {"text", "markdown", "json"}, "the format");
  return [to, &invocation] { return run(*to, invocation); };
}

}  // namespace

const Subcommand kDiff{"diff", "Find slowdowns between two builds, or two runs",
                       "diff old/puzzlebench new/puzzlebench --variant fast --threshold 3",
                       define_diff};

}  // namespace puzzlebench
