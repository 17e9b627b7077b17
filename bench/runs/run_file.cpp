// Google Benchmark's layout: a context, and an entry for each repetition, failure and aggregate.

#include "puzzlebench/bench/runs/run_file.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <ranges>

#include "puzzlebench/bench/runs/field_formats.hpp"
#include "puzzlebench/bench/runs/old_formats.hpp"
#include "puzzlebench/bench/runs/run_fields.hpp"
#include "puzzlebench/core/support/number.hpp"
#include "puzzlebench/core/text/source.hpp"

namespace puzzlebench {
namespace {

/// An entry with only the keys that Google Benchmark itself writes.
Json google_entry(const Key& key, std::size_t family, std::size_t repetitions, std::size_t index,
                  Timing timing) {
  Json entry{{"name", key.name()},
             {"family_index", family},
             {"per_family_instance_index", 0},
             {"run_name", key.name()},
             {"run_type", "iteration"},
             {"repetitions", repetitions},
             {"repetition_index", index},
             {"threads", 1}};  // These are Google Benchmark's threads. The name has oneTBB's.
  JsonArchive json(entry);
  run_fields::timing(json, timing);
  return entry;
}

Json series_entry(Series& series, std::size_t family, std::size_t index, const Timing& timing) {
  Json entry = google_entry(series.key, family, series.repetitions.size(), index, timing);
  JsonArchive json(entry);
  run_fields::series(json, series);
  return entry;
}

/// The mean, median and standard deviation of a key, over two or more entries.
std::array<double, kAggregates> aggregates_of(std::span<const Json> entries, const char* key) {
  std::vector<double> values;
  values.reserve(entries.size());
  for (const Json& entry : entries) values.push_back(entry[key].get<double>());
  std::ranges::sort(values);
  const auto count = static_cast<double>(values.size());
  const double mean = std::accumulate(values.begin(), values.end(), 0.0) / count;
  double squares = 0;
  for (const double value : values) squares += (value - mean) * (value - mean);
  return {mean, std::midpoint(values[(values.size() - 1) / 2], values[values.size() / 2]),
          std::sqrt(squares / (count - 1))};
}

void add_aggregates(Series& series, std::size_t family, std::vector<Json>& entries) {
  const std::size_t count = entries.size();
  for (std::size_t index = 0; const char* name : {"mean", "median", "stddev"}) {
    Json entry = series_entry(series, family, 0, {.iterations = count});
    entry.erase("repetition_index");
    entry.update({{"name", series.key.name() + '_' + name},
                  {"run_type", "aggregate"},
                  {"aggregate_name", name},
                  {"aggregate_unit", "time"}});
    for (const char* key : {"real_time", "cpu_time", "items_per_second"})
      entry[key] = aggregates_of(std::span(entries).first(count), key)[index];
    entries.push_back(std::move(entry));
    ++index;
  }
}

std::vector<Json> entries_of(Series& series, std::size_t family) {
  std::vector<Json> entries;
  for (Repetition& repetition : series.repetitions) {
    JsonArchive json(
        entries.emplace_back(series_entry(series, family, entries.size(), repetition.timing)));
    run_fields::repetition(json, series, repetition);
    if (entries.size() == 1) run_fields::observations(json, series);
  }
  if (series.failure) {
    JsonArchive json(
        entries.emplace_back(series_entry(series, family, entries.size(), {.iterations = 0})));
    json.derived("error_occurred", true);
    run_fields::failure(json, *series.failure);
    if (entries.size() == 1 && !series.cases.empty()) run_fields::observations(json, series);
  } else if (entries.size() > 1) {
    add_aggregates(series, family, entries);
  }
  return entries;
}

/// Each entry gets one line, which keeps the file short and its changes readable.
std::string file_of(const Json& context, const std::vector<Json>& entries) {
  std::string text = "{\"context\": " + one_line(context) + ",\n\"benchmarks\": [";
  for (const Json& entry : entries) text += (text.back() == '[' ? "\n" : ",\n") + one_line(entry);
  return text + "\n]}\n";
}

/// The inverse of Key::name.
Key read_key(const JsonView& value) {
  const std::string name = value.text();
  std::vector<std::string> parts;
  for (const auto part : std::views::split(name, '/')) parts.emplace_back(part.begin(), part.end());
  constexpr std::string_view kLabel = "threads:";
  const int threads = parts.size() == 5 && parts[4].starts_with(kLabel)
                          ? to_number<int>(parts[4].substr(kLabel.size())).value_or(0)
                          : 0;
  if (threads <= 0 || std::cmp_greater(threads, run_fields::kThreads.greatest))
    value.fail("expected PUZZLE/DATASET/VARIANT/SCHEDULE/threads:N, found " + quote(name));
  const std::optional<Scheduling> scheduling = scheduling_named(parts[3]);
  if (!scheduling) value.fail("unknown schedule " + quote(parts[3]) + " in " + quote(name));
  return {parts[0], parts[1], parts[2], *scheduling, threads};
}

void read_entry(const JsonView& entry, Series& series) {
  JsonArchive json(entry);
  run_fields::series(json, series);
  if (entry.has("error_occurred") && entry["error_occurred"].truth()) {
    run_fields::failure(json, series.failure.emplace());
  } else {
    Repetition& repetition = series.repetitions.emplace_back();
    run_fields::timing(json, repetition.timing);
    run_fields::repetition(json, series, repetition);
  }
  run_fields::observations(json, series);
}

}  // namespace

std::string to_json(const Run& run) {
  Run copy = run;  // An archive takes values that it could change.
  std::vector<Json> entries;
  for (std::size_t family = 0; Series& series : copy.series)
    std::ranges::move(entries_of(series, family++), std::back_inserter(entries));
  return file_of(JsonArchive::written(std::move(copy), run_fields::context), entries);
}

std::string to_benchmark_json(const Machine& machine, std::span<const MeanTime> means) {
  std::vector<Json> entries;
  for (const auto& [series, timing, label] : means) {
    entries.emplace_back(google_entry(series->key, entries.size(), 1, 0, timing))
        .update({{"items_per_second", 1 / timing.seconds}, {"label", label}});
  }
  return file_of(JsonArchive::written(machine, run_fields::machine), entries);
}

Run parse_run(std::string_view text, const std::string& name) {
  Json json = parse_json(text, name);
  const JsonView file(json, name);
  if (!file.has("context") || !file["context"].has("format_version"))
    file.fail("not a run of puzzlebench: it has no context.format_version");
  const JsonView version = file["context"]["format_version"];
  version.require_version(kRunFormat);
  for (const JsonView& list : {file["context"]["datasets"], file["benchmarks"]}) {
    if (list.items().size() > kMaxRunEntries) list.fail("more than the limit of 20,000 entries");
  }
  if (version.whole(1, kRunFormat) == 1) upgrade_format_1(json, file);

  Run run;
  JsonArchive context(file["context"]);
  run_fields::context(context, run);
  std::map<std::string, std::size_t> index_of_series;
  for (const JsonView& entry : file["benchmarks"].items()) {
    if (entry["run_type"].text() != "iteration") continue;
    const Key key = read_key(entry["name"]);
    const auto [found, is_new] = index_of_series.try_emplace(key.name(), run.series.size());
    if (is_new && run.dataset(key.puzzle, key.dataset) == nullptr)
      entry["name"].fail("context.datasets lacks its data set " + quote(key.dataset));
    if (is_new) run.series.push_back({key});
    read_entry(entry, run.series[found->second]);
  }
  return run;
}

Run read_run(const std::string& path) {
  const Source source = as_utf8(open_source(path));
  return parse_run(read_whole(source, kMaxRunBytes), source.name);
}

}  // namespace puzzlebench
