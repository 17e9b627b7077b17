#include "puzzlebench/bench/diff/rendering.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "puzzlebench/bench/report/formats.hpp"
#include "puzzlebench/bench/report/wording.hpp"
#include "puzzlebench/bench/terminal/figures.hpp"
#include "puzzlebench/bench/terminal/table.hpp"
#include "puzzlebench/generators/json/json.hpp"

namespace puzzlebench {
namespace {

struct Wording {
  Change::Kind kind;
  std::string_view key;
  std::string_view words;
  bool is_verdict = true;
};

constexpr std::array<Wording, 9> kWordings{{
    {Change::Kind::wrong, "wrong", "WRONG"},
    {Change::Kind::failed, "failed", "FAILED"},
    {Change::Kind::slower, "slower", "SLOWER"},
    {Change::Kind::faster, "faster", "faster"},
    {Change::Kind::same, "same", "within the threshold"},
    {Change::Kind::unclear, "inconclusive", "inconclusive", false},
    {Change::Kind::too_few, "too_few", "with too few repetitions", false},
    {Change::Kind::other_data, "other_data", "on different data", false},
    {Change::Kind::unmeasured, "unmeasured", "without a figure on one side or both", false},
}};

const Wording& wording_of(const Change& change) {
  return *std::ranges::find(kWordings, change.kind, &Wording::kind);
}

std::string growth(double factor) { return fmt::format("{:+.1f}%", 100 * (factor - 1)); }

std::string interval_text(const Estimate& ratio) {
  return ratio.has_interval ? growth(ratio.low) + " to " + growth(ratio.high) : "";
}

std::string time_text(const Series& series, std::optional<double> seconds) {
  if (series.failure) return series.wrong() ? reporting::verdict_of(series) : "too slow";
  return seconds ? duration(*seconds) : "";
}

std::string work_text(const Change& change) {
  if (!change.work_ratio) return "";
  const double ratio = *change.work_ratio;
  std::string text = ratio == 1 ? "same" : fmt::format("{:+.3g}%", 100 * (ratio - 1));
  if (change.work_instances == change.before->instances) return text;
  return text + " (" + counted(change.work_instances, "instance") + ')';
}

std::vector<Table> tables_of(const Difference& difference) {
  Table changes{"", {"benchmark", "verdict", "old", "new", "time", "95% interval", "work"}, 2};
  for (const Change& change : difference.changes) {
    const std::optional<Estimate>& ratio = change.time_ratio;
    changes.rows.push_back({change.before->key.name(), std::string(wording_of(change).words),
                            time_text(*change.before, change.seconds_before),
                            time_text(*change.after, change.seconds_after),
                            ratio ? growth(ratio->value) : "", ratio ? interval_text(*ratio) : "",
                            work_text(change)});
  }
  changes.remark =
      "Times are for one instance. Intervals are for each benchmark alone; verdicts allow for "
      "their number. Work is exact. Where it comes from a sample, the sample's size follows.";
  const auto names = [](std::string title, const std::vector<std::string>& list) {
    Table table{std::move(title), {"benchmark"}};
    for (const std::string& name : list) table.rows.push_back({name});
    return table;
  };
  std::vector tables{changes, names("Only in the old one", difference.only_before),
                     names("Only in the new one", difference.only_after)};
  std::erase_if(tables, [](const Table& table) { return table.rows.empty(); });
  return tables;
}

/// "3 faster, 1 SLOWER", for the kinds that are verdicts or for the others.
std::string tally(const Difference& difference, bool of_verdicts) {
  std::vector<std::string> parts;
  for (const auto& [kind, key, words, is_verdict] : kWordings) {
    if (is_verdict == of_verdicts && difference.count(kind) > 0)
      parts.push_back(fmt::format("{} {}", difference.count(kind), words));
  }
  if (!of_verdicts && !difference.only_before.empty())
    parts.push_back(fmt::format("{} only in the old one", difference.only_before.size()));
  return fmt::to_string(fmt::join(parts, ", "));
}

std::string headline(const Difference& difference) {
  const std::vector<const Series*>& failures = difference.failures;
  if (std::ranges::any_of(failures, &Series::answered_wrongly))
    return "The new one gives a wrong answer.";
  if (!failures.empty()) return "The new one fails: " + reporting::verdict_of(*failures[0]) + '.';
  if (!difference.compared_anything()) return "Nothing could be compared.";
  if (tally(difference, true).empty()) return "No benchmark got a verdict.";
  const bool work = difference.criteria.metric == Metric::work;
  const bool slower = difference.count(Change::Kind::slower) > 0;
  return fmt::format("{} {} above {:g}%{}.", slower ? "There is a" : "No",
                     work ? "growth in work" : "significant slowdown",
                     100 * difference.criteria.threshold,
                     slower || tally(difference, false).empty() ? "" : " where there is a verdict");
}

std::size_t old_benchmarks(const Difference& difference) {
  return difference.changes.size() + difference.only_before.size();
}

std::string conclusion(const Difference& difference) {
  std::string text = headline(difference);
  if (const std::string verdicts = tally(difference, true); !verdicts.empty()) {
    text += fmt::format(" Of {}: {}.", counted(old_benchmarks(difference), "benchmark"), verdicts);
  }
  if (const std::optional<Estimate>& mean = difference.mean_ratio) {
    text += fmt::format(" Geometric mean of the {} compared: {}",
                        difference.criteria.metric == Metric::work ? "work" : "times",
                        growth(mean->value));
    text += mean->has_interval ? " (" + interval_text(*mean) + ")." : ".";
  }
  if (difference.criteria.together && difference.count(Change::Kind::unclear) > 0) {
    text += " Four times the --seconds would halve the intervals.";
  }
  return text;
}

std::string without_verdict(const Difference& difference) {
  const std::size_t verdicts = std::ranges::count_if(
      difference.changes, [](const Change& change) { return wording_of(change).is_verdict; });
  const std::size_t all = old_benchmarks(difference);
  if (verdicts == all) return {};
  return fmt::format("No verdict on {} of {}: {}.", all - verdicts, counted(all, "benchmark"),
                     tally(difference, false));
}

Json json_of(std::optional<double> value) { return value ? Json(*value) : Json(); }

Json json_of(const std::optional<Estimate>& ratio) {
  if (!ratio) return nullptr;
  return {{"value", ratio->value},
          {"low", ratio->has_interval ? Json(ratio->low) : Json()},
          {"high", ratio->has_interval ? Json(ratio->high) : Json()}};
}

}  // namespace

std::string to_text(const Difference& difference) {
  std::string text;
  for (const Table& table : tables_of(difference)) text += to_text(table) + '\n';
  return text + wrapped(conclusion(difference)) + wrapped(without_verdict(difference));
}

std::string to_markdown(const Difference& difference) {
  std::string text = conclusion(difference) + "\n\n";
  if (const std::string rest = without_verdict(difference); !rest.empty()) text += rest + "\n\n";
  for (Table& table : tables_of(difference)) {
    if (table.title.empty()) table.title = "In both";
    text += to_markdown(table, 3);
  }
  return text;
}

std::string to_json(const Difference& difference) {
  Json benchmarks = Json::array();
  for (const Change& change : difference.changes) {
    benchmarks.push_back({{"name", change.before->key.name()},
                          {"verdict", wording_of(change).key},
                          {"old_seconds", json_of(change.seconds_before)},
                          {"new_seconds", json_of(change.seconds_after)},
                          {"time_ratio", json_of(change.time_ratio)},
                          {"work_ratio", json_of(change.work_ratio)},
                          {"work_instances", change.work_instances}});
  }
  const Criteria& criteria = difference.criteria;
  return one_line({{"metric", criteria.metric == Metric::work ? "work" : "time"},
                   {"threshold", criteria.threshold},
                   {"paired", criteria.together},
                   {"benchmarks", benchmarks},
                   {"geometric_mean", json_of(difference.mean_ratio)},
                   {"only_old", difference.only_before},
                   {"only_new", difference.only_after},
                   {"uncompared", difference.uncompared},
                   {"wrong", difference.failure_messages()},
                   {"warnings", difference.warnings}}) +
         '\n';
}

}  // namespace puzzlebench
