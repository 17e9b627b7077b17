#include <algorithm>
#include <array>
#include <limits>

#include "puzzlebench/bench/runs/recording_json.hpp"
#include "puzzlebench/bench/runs/run_file.hpp"
#include "puzzlebench/core/support/named.hpp"
#include "puzzlebench/core/support/number.hpp"
#include "puzzlebench/core/text/source.hpp"
#include "puzzlebench/generators/json/json.hpp"

namespace puzzlebench {
namespace {

constexpr std::uint64_t kLargestCount = std::numeric_limits<std::uint64_t>::max();
constexpr std::uint64_t kMostInstances = std::uint64_t{1} << 48;
constexpr int kMostThreads = 65536;
constexpr double kLargestNumber = std::numeric_limits<double>::max();
/// How many of each make a second.
constexpr std::array<Named<double>, 4> kTimeUnits{
    {{"ns", 1e9}, {"us", 1e6}, {"ms", 1e3}, {"s", 1}}};

double read_seconds(const JsonView& value) { return value.number(0, 1e9); }
int read_threads(const JsonView& value) { return static_cast<int>(value.whole(1, kMostThreads)); }

std::uint64_t read_count(const JsonView& value) { return value.whole(0, kLargestCount); }
double read_duration(const JsonView& value) { return value.number(1e-18, 1e9); }

int read_answer(const JsonView& value) {
  using Int = std::numeric_limits<int>;
  return static_cast<int>(value.number(Int::min(), Int::max()));
}

/// Of a member that format 1 lacks, or that is left out where it has nothing to say.
std::string text_if_any(const JsonView& object, const std::string& key) {
  return object.has(key) ? object[key].text() : "";
}

bool truth_if_any(const JsonView& object, const std::string& key) {
  return object.has(key) && object[key].truth();
}

std::vector<JsonView> items_if_any(const JsonView& object, const std::string& key) {
  return object.has(key) ? object[key].items() : std::vector<JsonView>();
}

std::vector<std::string> texts_if_any(const JsonView& object, const std::string& key) {
  std::vector<std::string> texts;
  std::ranges::transform(items_if_any(object, key), std::back_inserter(texts), &JsonView::text);
  return texts;
}

double read_number(const JsonView& value) { return value.number(-kLargestNumber, kLargestNumber); }

int read_index(const JsonView& value) { return static_cast<int>(value.whole(0, kMostThreads)); }

Topology read_topology(const JsonView& value) {
  Topology topology{.of_this_machine = value["of_this_machine"].truth()};
  for (const JsonView& cpu : value["cpus"].items()) {
    const std::vector<JsonView> parts = cpu.items();
    if (parts.size() < 5) cpu.fail("expected a CPU, its core, socket, kind and sibling number");
    topology.cpus.push_back({read_index(parts[0]), read_index(parts[1]), read_index(parts[2]),
                             read_index(parts[3]), read_index(parts[4])});
  }
  return topology;
}

Machine read_machine(const JsonView& context) {
  Machine machine{.date = context["date"].text(),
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
                  .other_load = context["other_load"].number(0, 1),
                  .host = text_if_any(context, "host_name"),
                  .frequency_scaling = truth_if_any(context, "cpu_scaling_enabled")};
  for (const JsonView& cache : items_if_any(context, "caches")) {
    machine.caches.push_back({cache["type"].text(), static_cast<int>(cache["level"].whole(0, 100)),
                              read_count(cache["size"]), read_index(cache["num_sharing"])});
  }
  if (context.has("topology")) machine.topology = read_topology(context["topology"]);
  if (context.has("cpu_quota")) machine.cpu_quota = context["cpu_quota"].number(0, kLargestNumber);
  return machine;
}

void read_features(const JsonView& value, DatasetInfo& dataset) {
  dataset.feature_names = texts_if_any(value, "feature_names");
  for (const JsonView& pair : items_if_any(value, "features")) {
    const std::vector<JsonView> parts = pair.items();
    if (parts.size() != 2 || parts[1].items().size() != dataset.feature_names.size())
      pair.fail("expected an instance's number, and a value for each of feature_names");
    std::vector<double> values;
    std::ranges::transform(parts[1].items(), std::back_inserter(values), read_number);
    dataset.features[parts[0].whole(1, kMostInstances)] = values;
  }
}

DatasetInfo read_dataset(const JsonView& value) {
  DatasetInfo dataset{value["puzzle"].text(), value["name"].text(), value["sha256"].text(),
                      value["instances"].whole(1, kMostInstances), value["sample_of"].text()};
  for (const JsonView& pair : value["answers"].items()) {
    const std::vector<JsonView> parts = pair.items();
    if (parts.size() != 2) pair.fail("expected an answer and its count");
    dataset.answers[read_answer(parts[0])] = parts[1].whole(1, kMostInstances);
  }
  // Format 1 knew its baseline by this name.
  dataset.baseline = value.has("baseline") ? value["baseline"].text() : "reference";
  if (value.has("confirmed")) dataset.confirmed = read_count(value["confirmed"]);
  dataset.left_out = texts_if_any(value, "left_out");
  if (value.has("sweep")) {
    const JsonView point = value["sweep"];
    dataset.sweep = {point["family"].text(), point["parameter"].text(),
                     read_number(point["value"])};
  }
  if (value.has("shard")) dataset.shard = value["shard"].whole(1, kLargestCount);
  dataset.source = text_if_any(value, "source");
  dataset.generated_by = texts_if_any(value, "generated_by");
  dataset.is_test = truth_if_any(value, "is_test");
  read_features(value, dataset);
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

Case read_case(const JsonView& value) {
  const std::vector<JsonView> parts = value.items();
  if (parts.size() != 3 && parts.size() != 4)
    value.fail("expected a number, an answer, work and perhaps seconds");
  return {parts[0].whole(1, kMostInstances),
          parts.size() == 4 ? std::optional(read_seconds(parts[3])) : std::nullopt,
          read_count(parts[2]), read_answer(parts[1])};
}

TaskProfile read_profile(const JsonView& value) {
  TaskProfile profile{.elapsed = read_seconds(value["elapsed_seconds"]),
                      .critical_path = read_seconds(value["critical_path_seconds"]),
                      .tasks = read_count(value["tasks"])};
  for (const JsonView& busy : value["busy_seconds"].items())
    profile.busy.push_back(read_seconds(busy));
  if (value.has("split")) {
    const JsonView split = value["split"];
    profile.split = {read_count(split["fewest"]), read_count(split["most"]), split["name"].text()};
  }
  return profile;
}

Controls read_controls(const JsonView& entry) {
  Controls controls{read_duration(entry["serial_seconds"]), read_count(entry["serial_work"]),
                    read_duration(entry["machine_seconds"])};
  if (entry.has("serial_cpu_seconds"))
    controls.serial_cpu_seconds = read_seconds(entry["serial_cpu_seconds"]);
  if (entry.has("control")) {
    const JsonView control = entry["control"];
    controls.readings = {read_count(control["instances"]), read_duration(control["alone_seconds"]),
                         read_duration(control["together_seconds"])};
  }
  return controls;
}

void read_observations(const JsonView& entry, Series& series) {
  if (entry.has("cut")) {
    const auto read = [&](const char* key) { return entry["cut"][key].whole(1, 1'000'000'000); };
    series.cut = {read("parts"), read("slices"), read("rounds"), read("iterations")};
    if (entry["cut"].has("unit")) series.cut.unit = read("unit");
  }
  for (const JsonView& one : items_if_any(entry, "cases")) series.cases.push_back(read_case(one));
  for (const JsonView& batch : items_if_any(entry, "batch_work")) {
    const std::vector<JsonView> parts = batch.items();
    if (parts.size() != 2) batch.fail("expected a number of instances and their work");
    series.batch_work.push_back({parts[0].whole(1, kMostInstances), read_count(parts[1])});
  }
  if (entry.has("recording")) series.recording = read_recording(entry["recording"]);
  if (entry.has("profile")) series.profile = read_profile(entry["profile"]);
  for (const JsonView& thread : items_if_any(entry, "placement")) {
    std::ranges::transform(thread.items(), std::back_inserter(series.placement.emplace_back()),
                           read_index);
  }
  if (entry.has("instance_seconds")) {
    const JsonView value = entry["instance_seconds"];
    series.instance_times = {
        read_seconds(value["median"]), read_seconds(value["p99"]), read_seconds(value["worst"]),
        value["worst_case"].whole(1, kLargestCount), value["timed"].whole(1, kLargestCount)};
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
  if (entry.has("launches")) series.launches = entry["launches"].whole(1, kLargestCount);
  if (entry.has("peak_bytes")) series.peak_bytes = read_count(entry["peak_bytes"]);
  series.verdict = text_if_any(entry, "suite_verdict");
  if (truth_if_any(entry, "error_occurred")) {
    series.failure = {entry["out_of_time"].truth(), entry["error_message"].text(),
                      entry.has("limit_seconds") ? read_seconds(entry["limit_seconds"])
                                                 : entry["real_time"].number(0, 1e18) / per_second,
                      read_count(entry["solved"]), text_if_any(entry, "verdict")};
    return read_observations(entry, series);
  }
  Repetition repetition{{entry["real_time"].number(1e-9, 1e18) / per_second,
                         entry["cpu_time"].number(0, 1e18) / per_second,
                         entry["iterations"].whole(1, kLargestCount)}};
  if (entry.has("launches")) {
    repetition.startup = read_seconds(entry["startup_seconds"]);
  } else {
    series.work_unit = entry["label"].text();
    repetition.work = entry["work"].whole(0, kLargestCount);
  }
  if (entry.has("sampled")) repetition.sampled = entry["sampled"].whole(1, kMostInstances);
  if (entry.has("serial_seconds")) repetition.controls = read_controls(entry);
  series.repetitions.push_back(repetition);
  read_observations(entry, series);
}

Run read_context(const JsonView& context) {
  Run run{read_machine(context), context["command"].text(), context["mode"].text() == "compare",
          static_cast<int>(context["repetitions"].whole(0, kMaxRunEntries)),
          context["complete"].truth()};
  run.format = context["format_version"].whole(1, kRunFormat);
  if (context.has("precision")) run.precision = context["precision"].number(0, 1);
  run.precision_requested = truth_if_any(context, "precision_requested");
  run.baseline_requested = truth_if_any(context, "baseline_requested");
  run.every_instance = truth_if_any(context, "every_instance");
  if (context.has("spent_seconds")) run.spent = read_seconds(context["spent_seconds"]);
  for (const JsonView& shard : items_if_any(context, "shards")) {
    const std::uint64_t count = shard["count"].whole(1, kLargestCount);
    run.shards.push_back({shard["index"].whole(1, count), count, read_machine(shard["machine"])});
  }
  for (const JsonView& program : items_if_any(context, "programs")) {
    run.programs.push_back(
        {program["name"].text(), program["sha256"].text(), program["suite_verdict"].text()});
  }
  return run;
}

}  // namespace

Run parse_run(std::string_view text, const std::string& name) {
  const Json json = parse_json(text, name);
  const JsonView file(json, name);
  if (!file.has("context") || !file["context"].has("format_version")) {
    file.fail("not a run of puzzlebench: it has no context.format_version");
  }
  const JsonView context = file["context"];
  context["format_version"].require_version(kRunFormat);
  Run run = read_context(context);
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
