#include "puzzlebench/bench/diff/rendering.hpp"

#include <fmt/format.h>

#include "puzzlebench/bench/report/formats.hpp"
#include "puzzlebench/bench/terminal/figures.hpp"
#include "puzzlebench/bench/terminal/table.hpp"
#include "puzzlebench/generators/json/json.hpp"

namespace puzzlebench {
namespace {

struct Wording {
  Change::Kind kind;
  std::string_view key;
  std::string_view words;
};

constexpr std::array<Wording, 8> kWordings{{
    {Change::Kind::wrong, "wrong", "WRONG"},
    {Change::Kind::slower, "slower", "SLOWER"},
    {Change::Kind::faster, "faster", "faster"},
    {Change::Kind::same, "same", "within the threshold"},
    {Change::Kind::unclear, "inconclusive", "inconclusive"},
    {Change::Kind::too_few, "too_few", "too few repetitions to tell"},
    {Change::Kind::other_data, "other_data", "on different data"},
    {Change::Kind::unmeasured, "unmeasured", "not measured in both"},
}};

const Wording& wording_of(const Change& change) {
  return *std::ranges::find(kWordings, change.kind, &Wording::kind);
}

std::string growth(double factor) { return fmt::format("{:+.1f}%", 100 * (factor - 1)); }

std::string interval_text(const Estimate& ratio) {
  return ratio.has_interval ? growth(ratio.low) + " to " + growth(ratio.high) : "";
}

std::string time_text(const Series& series, std::optional<double> seconds) {
  if (series.failure) return series.wrong() ? "wrong" : "too slow";
  return seconds ? duration(*seconds) : "";
}

std::string work_text(std::optional<double> ratio) {
  if (!ratio) return "";
  return *ratio == 1 ? "same" : fmt::format("{:+.3g}%", 100 * (*ratio - 1));
}

std::vector<Table> tables_of(const Difference& difference) {
  Table changes{"", {"benchmark", "verdict", "old", "new", "time", "95% interval", "work"}, 2};
  for (const Change& change : difference.changes) {
    const std::optional<Estimate>& ratio = change.time_ratio;
    changes.rows.push_back({change.before->key.name(), std::string(wording_of(change).words),
                            time_text(*change.before, change.seconds_before),
                            time_text(*change.after, change.seconds_after),
                            ratio ? growth(ratio->value) : "", ratio ? interval_text(*ratio) : "",
                            work_text(change.work_ratio)});
  }
  changes.remark =
      "Times are for one instance. Intervals are for each benchmark alone; verdicts allow for "
      "their number.";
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

std::string headline(const Difference& difference) {
  if (!difference.wrong.empty()) return "The new one gives a wrong answer.";
  if (!difference.compared_anything()) return "Nothing could be compared.";
  const bool work = difference.criteria.metric == Metric::work;
  return fmt::format("{} {} above {:g}%.", difference.count(Change::Kind::slower) > 0 ? "A" : "No",
                     work ? "growth in work" : "significant slowdown",
                     100 * difference.criteria.threshold);
}

std::string conclusion(const Difference& difference) {
  std::string text = headline(difference);
  if (difference.changes.empty()) return text;
  text += fmt::format(" Of {}:", counted(difference.changes.size(), "benchmark"));
  for (const Wording& wording : kWordings) {
    const std::size_t count = difference.count(wording.kind);
    if (count > 0) text += fmt::format(" {} {},", count, wording.words);
  }
  text.back() = '.';
  if (const std::optional<Estimate>& mean = difference.mean_ratio) {
    text += " Geometric mean: " + growth(mean->value);
    text += mean->has_interval ? " (" + interval_text(*mean) + ")." : ".";
  }
  if (difference.criteria.together && difference.count(Change::Kind::unclear) > 0) {
    text += " Four times the --seconds would halve the intervals.";
  }
  return text;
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
  return text + wrapped(conclusion(difference));
}

std::string to_markdown(const Difference& difference) {
  std::string text = conclusion(difference) + "\n\n";
  for (const Table& table : tables_of(difference)) text += to_markdown(table, 3);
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
                          {"work_ratio", json_of(change.work_ratio)}});
  }
  const Criteria& criteria = difference.criteria;
  return one_line({{"metric", criteria.metric == Metric::work ? "work" : "time"},
                   {"threshold", criteria.threshold},
                   {"paired", criteria.together},
                   {"benchmarks", benchmarks},
                   {"geometric_mean", json_of(difference.mean_ratio)},
                   {"only_old", difference.only_before},
                   {"only_new", difference.only_after},
                   {"wrong", difference.wrong},
                   {"warnings", difference.warnings}}) +
         '\n';
}

}  // namespace puzzlebench
