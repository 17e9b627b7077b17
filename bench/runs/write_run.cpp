#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "puzzlebench/bench/runs/recording_json.hpp"
#include "puzzlebench/bench/runs/run_file.hpp"
#include "puzzlebench/generators/json/json.hpp"

namespace puzzlebench {
namespace {

constexpr double kNanosecondsInSecond = 1e9;

Json json_of(const Topology& topology) {
  Json cpus = Json::array();
  for (const LogicalCpu& cpu : topology.cpus)
    cpus.push_back({cpu.id, cpu.core, cpu.socket, cpu.kind, cpu.sibling});
  return {{"sockets", topology.count(&LogicalCpu::socket)},
          {"physical_cores", topology.count(&LogicalCpu::core)},
          {"core_kinds", topology.count(&LogicalCpu::kind)},
          {"of_this_machine", topology.of_this_machine},
          {"cpus", cpus}};
}

Json json_of(const Machine& machine) {
  Json caches = Json::array();
  for (const Cache& cache : machine.caches) {
    caches.push_back({{"type", cache.type},
                      {"level", cache.level},
                      {"size", cache.bytes},
                      {"num_sharing", cache.sharing}});
  }
  Json json{{"date", machine.date},
            {"host_name", machine.host},
            {"executable", "puzzlebench"},
            {"num_cpus", machine.cpus},
            {"mhz_per_cpu", static_cast<std::uint64_t>(machine.mhz)},
            {"cpu_scaling_enabled", machine.frequency_scaling},
            {"caches", caches},
            {"library_build_type", machine.optimised ? "release" : "debug"},
            {"version", machine.version},
            {"commit", machine.commit},
            {"compiler", machine.compiler},
            {"flags", machine.flags},
            {"program_sha256", machine.program_sha256},
            {"cpu", machine.cpu},
            {"instruction_set", machine.target},
            {"usable_cores", machine.usable_cores},
            {"other_load", machine.other_load}};
  if (!machine.topology.cpus.empty()) json["topology"] = json_of(machine.topology);
  if (machine.cpu_quota) json["cpu_quota"] = *machine.cpu_quota;
  return json;
}

Json json_of(const DatasetInfo& dataset) {
  Json json{{"puzzle", dataset.puzzle},       {"name", dataset.name},
            {"sha256", dataset.sha256},       {"instances", dataset.instances},
            {"sample_of", dataset.sample_of}, {"answers", dataset.answers},
            {"baseline", dataset.baseline},   {"confirmed", dataset.confirmed},
            {"left_out", dataset.left_out},   {"shard", dataset.shard}};
  if (const auto& point = dataset.sweep) {
    json["sweep"] = {
        {"family", point->family}, {"parameter", point->parameter}, {"value", point->value}};
  }
  json.update({{"source", dataset.source},
               {"generated_by", dataset.generated_by},
               {"is_test", dataset.is_test},
               {"feature_names", dataset.feature_names},
               {"features", dataset.features}});
  return json;
}

Json context_of(const Run& run) {
  Json context = json_of(run.machine);
  context.update({{"format_version", run.format},
                  {"command", run.command},
                  {"mode", run.ranks ? "compare" : "bench"},
                  {"repetitions", run.repetitions},
                  {"precision", run.precision},
                  {"precision_requested", run.precision_requested},
                  {"baseline_requested", run.baseline_requested},
                  {"every_instance", run.every_instance},
                  {"spent_seconds", run.spent},
                  {"complete", run.complete},
                  {"datasets", Json::array()}});
  for (const DatasetInfo& dataset : run.datasets) context["datasets"].push_back(json_of(dataset));
  for (const ShardInfo& shard : run.shards) {
    context["shards"].push_back(
        {{"index", shard.index}, {"count", shard.count}, {"machine", json_of(shard.machine)}});
  }
  for (const ProgramInfo& program : run.programs) {
    context["programs"].push_back(
        {{"name", program.name}, {"sha256", program.sha256}, {"suite_verdict", program.verdict}});
  }
  return context;
}

/// The first entry of a configuration also holds what was learned outside the timed passes.
void add_observations(const Series& series, Json& entry) {
  const Cut& cut = series.cut;
  entry["cut"] = {{"parts", cut.parts},
                  {"slices", cut.slices},
                  {"rounds", cut.rounds},
                  {"iterations", cut.iterations},
                  {"unit", cut.unit}};
  for (const Case& one : series.cases) {
    Json values{one.number, one.answer, one.work};
    if (one.seconds) values.push_back(*one.seconds);
    entry["cases"].push_back(std::move(values));
  }
  for (const BatchWork& batch : series.batch_work)
    entry["batch_work"].push_back({batch.instances, batch.work});
  if (series.recording) entry["recording"] = recording_to_json(*series.recording);
  if (const auto& profile = series.profile) {
    entry["profile"] = {{"busy_seconds", profile->busy},
                        {"elapsed_seconds", profile->elapsed},
                        {"critical_path_seconds", profile->critical_path},
                        {"tasks", profile->tasks}};
    if (const auto& split = profile->split) {
      entry["profile"]["split"] = {
          {"fewest", split->fewest}, {"most", split->most}, {"name", split->name}};
    }
  }
  if (!series.placement.empty()) entry["placement"] = series.placement;
  if (const auto& times = series.instance_times) {
    entry["instance_seconds"] = {{"median", times->median},
                                 {"p99", times->p99},
                                 {"worst", times->worst},
                                 {"worst_case", times->worst_case},
                                 {"timed", times->timed}};
  }
}

/// The keys that Google Benchmark writes for a benchmark of one repetition.
Json google_entry(const Key& key, std::size_t family, const Timing& timing) {
  return {{"name", key.name()},
          {"family_index", family},
          {"per_family_instance_index", 0},
          {"run_name", key.name()},
          {"run_type", "iteration"},
          {"repetitions", 1},
          {"repetition_index", 0},
          {"threads", 1},  // Google Benchmark's own. The name has oneTBB's.
          {"iterations", timing.iterations},
          {"real_time", timing.seconds * kNanosecondsInSecond},
          {"cpu_time", timing.cpu_seconds * kNanosecondsInSecond},
          {"time_unit", "ns"}};
}

Json entry_of(const Series& series, std::size_t family, const Timing& timing) {
  Json entry = google_entry(series.key, family, timing);
  entry.update({{"repetitions", series.repetitions.size()},
                {"repetition_index", series.repetitions.size()},
                {"instances", series.instances}});
  if (series.is_program())
    entry.update({{"launches", series.launches}, {"peak_bytes", series.peak_bytes}});
  if (!series.verdict.empty()) entry["suite_verdict"] = series.verdict;
  return entry;
}

Json repetition_entry(const Series& series, std::size_t family, std::size_t index) {
  const Repetition& repetition = series.repetitions[index];
  Json entry = entry_of(series, family, repetition.timing);
  entry["repetition_index"] = index;
  entry["items_per_second"] = static_cast<double>(series.instances) / repetition.timing.seconds;
  if (series.is_program()) {
    entry["startup_seconds"] = repetition.startup;
  } else {
    entry.update({{"work", repetition.work}, {"label", series.work_unit}});
  }
  if (repetition.sampled > 0) entry["sampled"] = repetition.sampled;
  if (const auto& controls = repetition.controls) {
    entry.update({{"serial_seconds", controls->serial_seconds},
                  {"serial_cpu_seconds", controls->serial_cpu_seconds},
                  {"serial_work", controls->serial_work},
                  {"machine_seconds", controls->machine_seconds}});
    if (const auto& readings = controls->readings) {
      entry["control"] = {{"instances", readings->instances},
                          {"alone_seconds", readings->alone_seconds},
                          {"together_seconds", readings->together_seconds}};
    }
  }
  if (index == 0) add_observations(series, entry);
  return entry;
}

/// The mean, median and standard deviation of a key, over two or more entries.
std::array<double, kAggregates> aggregates_of(const std::vector<Json>& entries, const char* key) {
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

void add_aggregates(const Series& series, std::size_t family, std::vector<Json>& entries) {
  const auto real = aggregates_of(entries, "real_time");
  const auto cpu = aggregates_of(entries, "cpu_time");
  const auto items = aggregates_of(entries, "items_per_second");
  for (std::size_t index = 0; const char* name : {"mean", "median", "stddev"}) {
    Json& entry = entries.emplace_back(entry_of(series, family, {0, 0, series.repetitions.size()}));
    entry.erase("repetition_index");
    entry.update({{"name", series.key.name() + '_' + name},
                  {"run_type", "aggregate"},
                  {"aggregate_name", name},
                  {"aggregate_unit", "time"},
                  {"real_time", real[index]},
                  {"cpu_time", cpu[index]},
                  {"items_per_second", items[index]}});
    ++index;
  }
}

std::vector<Json> entries_of(const Series& series, std::size_t family) {
  std::vector<Json> entries;
  while (entries.size() < series.repetitions.size()) {
    entries.push_back(repetition_entry(series, family, entries.size()));
  }
  if (const auto& failure = series.failure) {
    entries.emplace_back(entry_of(series, family, {0, 0, 0}))
        .update({{"error_occurred", true},
                 {"error_message", failure->message},
                 {"verdict", failure->verdict},
                 {"out_of_time", failure->out_of_time},
                 {"limit_seconds", failure->seconds},
                 {"solved", failure->solved}});
    if (entries.size() == 1 && !series.cases.empty()) add_observations(series, entries.back());
  } else if (entries.size() > 1) {
    add_aggregates(series, family, entries);
  }
  return entries;
}

/// An entry to a line keeps the file short, and its changes readable.
std::string file_of(const Json& context, const std::vector<Json>& entries) {
  std::string text = "{\"context\": " + one_line(context) + ",\n\"benchmarks\": [";
  for (const Json& entry : entries) text += (text.back() == '[' ? "\n" : ",\n") + one_line(entry);
  return text + "\n]}\n";
}

}  // namespace

std::string to_json(const Run& run) {
  std::vector<Json> entries;
  for (std::size_t family = 0; const Series& series : run.series)
    std::ranges::move(entries_of(series, family++), std::back_inserter(entries));
  return file_of(context_of(run), entries);
}

std::string to_benchmark_json(const Machine& machine, std::span<const MeanTime> means) {
  std::vector<Json> entries;
  for (const auto& [series, timing, label] : means) {
    entries.emplace_back(google_entry(series->key, entries.size(), timing))
        .update({{"items_per_second", 1 / timing.seconds}, {"label", label}});
  }
  return file_of(json_of(machine), entries);
}

}  // namespace puzzlebench
