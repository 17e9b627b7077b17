#include "puzzlebench/bench/runs/run_file.hpp"

#include <ranges>

#include "puzzlebench/core/support/named.hpp"
#include "puzzlebench/core/support/number.hpp"
#include "puzzlebench/core/text/source.hpp"
#include "puzzlebench/generators/json/json.hpp"

namespace puzzlebench {
namespace {

constexpr double kNanoseconds = 1e9;
constexpr std::uint64_t kMostCount = std::uint64_t{1} << 62;
constexpr std::uint64_t kMostInstances = std::uint64_t{1} << 48;
constexpr int kMostThreads = 65536;
/// How many of each make a second.
constexpr std::array<Named<double>, 4> kTimeUnits{
    {{"ns", kNanoseconds}, {"us", 1e6}, {"ms", 1e3}, {"s", 1}}};

Json context_of(const Run& run) {
  const Machine& machine = run.machine;
  Json datasets = Json::array();
  for (const DatasetInfo& dataset : run.datasets) {
    datasets.push_back({{"puzzle", dataset.puzzle},
                        {"name", dataset.name},
                        {"sha256", dataset.sha256},
                        {"instances", dataset.instances},
                        {"sample_of", dataset.sample_of},
                        {"answers", dataset.answers}});
  }
  return {{"date", machine.date},
          {"executable", "puzzlebench"},
          {"num_cpus", machine.cpus},
          {"mhz_per_cpu", static_cast<std::uint64_t>(machine.mhz)},
          {"library_build_type", machine.optimised ? "release" : "debug"},
          {"format_version", 1},
          {"version", machine.version},
          {"commit", machine.commit},
          {"compiler", machine.compiler},
          {"flags", machine.flags},
          {"program_sha256", machine.program_sha256},
          {"cpu", machine.cpu},
          {"instruction_set", machine.target},
          {"usable_cores", machine.usable_cores},
          {"other_load", machine.other_load},
          {"command", run.command},
          {"mode", run.ranks ? "compare" : "bench"},
          {"repetitions", run.repetitions},
          {"complete", run.complete},
          {"datasets", datasets}};
}

/// The first entry of a configuration also holds what was learned outside the timed passes.
void add_observations(const Series& series, Json& entry) {
  if (const auto& profile = series.profile) {
    entry["profile"] = {{"busy_seconds", profile->busy},
                        {"elapsed_seconds", profile->elapsed},
                        {"critical_path_seconds", profile->critical_path},
                        {"tasks", profile->tasks}};
  }
  if (const auto& times = series.instance_times) {
    entry["instance_seconds"] = {{"median", times->median},
                                 {"p99", times->p99},
                                 {"worst", times->worst},
                                 {"worst_case", times->worst_case},
                                 {"timed", times->timed}};
  }
}

Json entry_of(const Run& run, const Series& series, std::size_t index, const Timing& timing) {
  return {{"name", series.key.name()},
          {"family_index", &series - run.series.data()},
          {"per_family_instance_index", 0},
          {"run_name", series.key.name()},
          {"run_type", "iteration"},
          {"repetitions", run.repetitions},
          {"repetition_index", index},
          {"threads", 1},  // Google Benchmark's own. The name has oneTBB's.
          {"iterations", timing.iterations},
          {"real_time", timing.seconds * kNanoseconds},
          {"cpu_time", timing.cpu_seconds * kNanoseconds},
          {"time_unit", "ns"},
          {"instances", series.instances}};
}

std::vector<Json> entries_of(const Run& run, const Series& series) {
  std::vector<Json> entries;
  for (const Repetition& repetition : series.repetitions) {
    Json& entry = entries.emplace_back(entry_of(run, series, entries.size(), repetition.timing));
    entry["items_per_second"] = static_cast<double>(series.instances) / repetition.timing.seconds;
    if (series.launches > 0) {
      entry.update({{"launches", series.launches}, {"startup_seconds", repetition.startup}});
    } else {
      entry.update({{"work", repetition.work}, {"label", series.work_unit}});
    }
    if (entries.size() == 1) add_observations(series, entry);
  }
  if (const auto& failure = series.failure) {
    entries
        .emplace_back(entry_of(run, series, entries.size(), {failure->seconds, failure->seconds}))
        .update({{"error_occurred", true},
                 {"error_message", failure->message},
                 {"out_of_time", failure->out_of_time},
                 {"solved", failure->solved}});
  }
  return entries;
}

double read_seconds(const JsonView& value) { return value.number(0, 1e9); }
int read_threads(const JsonView& value) { return static_cast<int>(value.whole(1, kMostThreads)); }

Machine read_machine(const JsonView& context) {
  return {.date = context["date"].text(),
          .version = context["version"].text(),
          .commit = context["commit"].text(),
          .compiler = context["compiler"].text(),
          .flags = context["flags"].text(),
          .program_sha256 = context["program_sha256"].text(),
          .optimised = context["library_build_type"].text() == "release",
          .cpu = context["cpu"].text(),
          .target = context["instruction_set"].text(),
          .cpus = read_threads(context["num_cpus"]),
          .usable_cores = read_threads(context["usable_cores"]),
          .mhz = context["mhz_per_cpu"].number(0, 1e9),
          .other_load = context["other_load"].number(0, 1)};
}

DatasetInfo read_dataset(const JsonView& value) {
  DatasetInfo dataset{value["puzzle"].text(), value["name"].text(), value["sha256"].text(),
                      value["instances"].whole(1, kMostInstances), value["sample_of"].text()};
  for (const JsonView& pair : value["answers"].items()) {
    const std::vector<JsonView> parts = pair.items();
    if (parts.size() != 2) pair.fail("expected an answer and its count");
    dataset.answers[static_cast<int>(parts[0].number(-1, 1e6))] = parts[1].whole(1, kMostInstances);
  }
  return dataset;
}

Key read_key(const JsonView& value) {
  const std::string name = value.text();
  std::vector<std::string> parts(1);
  for (const char letter : name) {
    if (letter == '/') {
      parts.emplace_back();
    } else {
      parts.back() += letter;
    }
  }
  constexpr std::string_view kLabel = "threads:";
  const int threads = parts.size() == 5 && parts[4].starts_with(kLabel)
                          ? to_number<int>(parts[4].substr(kLabel.size())).value_or(0)
                          : 0;
  if (threads < 1 || threads > kMostThreads) {
    value.fail("expected PUZZLE/DATASET/VARIANT/SCHEDULE/threads:N, found " + quote(name));
  }
  return {parts[0], parts[1], parts[2], parts[3], threads};
}

void read_observations(const JsonView& entry, Series& series) {
  if (entry.has("profile")) {
    const JsonView value = entry["profile"];
    TaskProfile profile{{},
                        read_seconds(value["elapsed_seconds"]),
                        read_seconds(value["critical_path_seconds"]),
                        value["tasks"].whole(0, kMostCount)};
    for (const JsonView& busy : value["busy_seconds"].items())
      profile.busy.push_back(read_seconds(busy));
    series.profile = std::move(profile);
  }
  if (entry.has("instance_seconds")) {
    const JsonView value = entry["instance_seconds"];
    series.instance_times = {read_seconds(value["median"]), read_seconds(value["p99"]),
                             read_seconds(value["worst"]), value["worst_case"].whole(1, kMostCount),
                             value["timed"].whole(1, kMostCount)};
  }
}

double read_time_unit(const JsonView& value) {
  for (const auto& [name, per_second] : kTimeUnits) {
    if (name == value.text()) return per_second;
  }
  value.fail("expected one of " + names_of(kTimeUnits) + ", found " + quote(value.text()));
}

void read_entry(const JsonView& entry, Series& series) {
  const double per_second = read_time_unit(entry["time_unit"]);
  series.instances = entry["instances"].whole(1, kMostInstances);
  if (entry.has("error_occurred") && entry["error_occurred"].truth()) {
    series.failure = {entry["out_of_time"].truth(), entry["error_message"].text(),
                      entry["real_time"].number(0, 1e18) / per_second,
                      entry["solved"].whole(0, kMostCount)};
    return;
  }
  Repetition repetition{{entry["real_time"].number(1e-9, 1e18) / per_second,
                         entry["cpu_time"].number(0, 1e18) / per_second,
                         entry["iterations"].whole(1, kMostCount)}};
  if (entry.has("launches")) {
    series.launches = entry["launches"].whole(1, kMostCount);
    repetition.startup = read_seconds(entry["startup_seconds"]);
  } else {
    series.work_unit = entry["label"].text();
    repetition.work = entry["work"].whole(0, kMostCount);
  }
  series.repetitions.push_back(repetition);
  read_observations(entry, series);
}

}  // namespace

// An entry to a line keeps the file short, and its changes readable.
std::string to_json(const Run& run) {
  std::string text = "{\"context\": " + one_line(context_of(run)) + ",\n\"benchmarks\": [";
  for (const Series& series : run.series) {
    for (const Json& entry : entries_of(run, series)) {
      text += (text.back() == '[' ? "\n" : ",\n") + one_line(entry);
    }
  }
  return text + "\n]}\n";
}

Run parse_run(std::string_view text, const std::string& name) {
  const Json json = parse_json(text, name);
  const JsonView file(json, name);
  if (!file.has("context") || !file["context"].has("format_version")) {
    file.fail("not a run of puzzlebench: it has no context.format_version");
  }
  const JsonView context = file["context"];
  context["format_version"].require_version(kRunFormat);
  Run run{read_machine(context), context["command"].text(), context["mode"].text() == "compare",
          static_cast<int>(context["repetitions"].whole(1, kMaxRunEntries)),
          context["complete"].truth()};
  const auto items = [](const JsonView& array) {
    std::vector<JsonView> values = array.items();
    if (values.size() > kMaxRunEntries) array.fail("more than the limit of 20,000 entries");
    return values;
  };
  for (const JsonView& dataset : items(context["datasets"]))
    run.datasets.push_back(read_dataset(dataset));

  std::map<std::string, std::size_t> places;
  for (const JsonView& entry : items(file["benchmarks"])) {
    if (entry["run_type"].text() != "iteration") continue;
    const Key key = read_key(entry["name"]);
    const auto [place, fresh] = places.try_emplace(key.name(), run.series.size());
    if (fresh) run.series.push_back({key});
    if (fresh && run.dataset(key.puzzle, key.dataset) == nullptr) {
      entry["name"].fail("context.datasets lacks its data set " + quote(key.dataset));
    }
    read_entry(entry, run.series[place->second]);
  }
  return run;
}

Run read_run(const std::string& path) {
  const Source source = as_utf8(open_source(path));
  return parse_run(read_whole(source, kMaxRunBytes), source.name);
}

}  // namespace puzzlebench
