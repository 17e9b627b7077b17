#include <fmt/format.h>

#include "puzzlebench/bench/commands/flags.hpp"
#include "puzzlebench/bench/measure/analysis.hpp"
#include "puzzlebench/bench/measure/regression.hpp"
#include "puzzlebench/bench/runs/run_file.hpp"
#include "puzzlebench/bench/terminal/figures.hpp"
#include "puzzlebench/bench/terminal/output.hpp"
#include "puzzlebench/bench/terminal/table.hpp"
#include "puzzlebench/bench/terminal/terminal.hpp"

namespace puzzlebench {
namespace {

struct DiffOptions {
  std::string old_run;
  std::string new_run;
  double threshold = 5;
};

using Kind = Change::Kind;

constexpr std::array<Named<Kind>, 7> kKinds{{
    {"SLOWER", Kind::slower},
    {"faster", Kind::faster},
    {"within the threshold", Kind::same},
    {"within the noise", Kind::unclear},
    {"too few repetitions to tell", Kind::too_few},
    {"on different data", Kind::other_data},
    {"not measured in both", Kind::unmeasured},
}};

std::string time_of(const Series& series) {
  if (series.measured()) return duration(geometric_mean(seconds_per_instance(series)).value);
  return series.wrong() ? "wrong" : "out of time";
}

Table changes_table(const Difference& difference) {
  Table table{"", {"benchmark", "verdict", "old", "new", "time", "95% interval"}, 2};
  const auto growth = [](double factor) { return fmt::format("{:+.1f}%", 100 * (factor - 1)); };
  for (const Change& change : difference.changes) {
    const auto& factor = change.time_ratio;
    table.rows.push_back(
        {change.before->key.name(), std::string(name_in(kKinds, change.kind)),
         time_of(*change.before), time_of(*change.after), factor ? growth(factor->value) : "",
         factor && factor->has_interval ? growth(factor->low) + " to " + growth(factor->high)
                                        : ""});
  }
  table.remark =
      "Times are for one instance. Intervals are for each benchmark alone; verdicts allow for "
      "their number.";
  return table;
}

std::string only_in(const std::string& path, const std::vector<std::string>& names) {
  Table table{.title = "Only in " + path};
  for (const std::string& name : names) table.rows.push_back({name});
  return names.empty() ? "" : to_text(table) + '\n';
}

std::string conclusion(const Difference& difference, double threshold) {
  if (difference.changes.empty()) return "The runs have no benchmark in common.\n";
  std::string text = fmt::format(
      "{} above {}%. Of {}:",
      difference.count(Kind::slower) > 0 ? "A significant slowdown" : "No significant slowdown",
      threshold, counted(difference.changes.size(), "benchmark"));
  for (const auto& [name, kind] : kKinds) {
    if (difference.count(kind) > 0) text += fmt::format(" {} {},", difference.count(kind), name);
  }
  text.back() = '.';
  return wrapped(text);
}

Status run(const DiffOptions& options, const Invocation& /*invocation*/) {
  const Run before = read_run(options.old_run);
  const Run after = read_run(options.new_run);
  const Difference difference = compare_runs(before, after, options.threshold / 100);
  print((difference.changes.empty() ? "" : to_text(changes_table(difference)) + '\n') +
        only_in(options.old_run, difference.only_before) +
        only_in(options.new_run, difference.only_after) +
        conclusion(difference, options.threshold));
  for (const std::string& warning : difference.warnings) warn(warning);
  for (const std::string& warning : warnings_for(before)) warn(options.old_run + ": " + warning);
  for (const std::string& warning : warnings_for(after)) warn(options.new_run + ": " + warning);
  return failed_if(difference.count(Kind::slower) > 0);
}

Action define_diff(CLI::App& app, const Invocation& invocation) {
  const auto to = std::make_shared<DiffOptions>();
  add_text(app, "OLD", "FILE", to->old_run, "the earlier run")->required();
  add_text(app, "NEW", "FILE", to->new_run, "the later run")->required();
  add_number(app, "--threshold", to->threshold, 0.0, 1e6, "the slowdown that is tolerated")
      ->type_name("PERCENT");
  return [to, &invocation] { return run(*to, invocation); };
}

}  // namespace

const Subcommand kDiff{"diff", "Find significant slowdowns between two runs",
                       "diff before.json after.json --threshold 10", define_diff};

}  // namespace puzzlebench
