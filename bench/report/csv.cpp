#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "puzzlebench/bench/report/formats.hpp"
#include "puzzlebench/bench/report/study.hpp"
#include "puzzlebench/core/support/error.hpp"
#include "puzzlebench/core/text/unicode.hpp"

namespace puzzlebench::reporting {
namespace {

/// Quoted as RFC 4180 says. An apostrophe keeps a spreadsheet from taking it for a formula.
std::string text_field(std::string_view text) {
  std::string field = printable(text);
  const std::size_t first = field.find_first_not_of(' ');
  if (first != std::string::npos && field.find_first_of("=+-@") == first) field.insert(0, "'");
  if (field.find_first_of(",;\"") == std::string::npos) return field;
  std::string quoted = "\"";
  for (const char letter : field) quoted.append(letter == '"' ? 2 : 1, letter);
  return quoted + '"';
}

/// A row, built as named fields so that the heads cannot drift from the values.
class Record {
 public:
  void add(const std::string& head, std::string_view text) { put(head, text_field(text)); }
  void add(const std::string& head, std::optional<double> value) {
    put(head, value ? fmt::format("{:.9g}", *value) : "");
  }
  void add(const std::string& head, const Estimate* estimate) {
    const bool interval = estimate != nullptr && estimate->has_interval;
    add(head, estimate != nullptr ? std::optional(estimate->value) : std::nullopt);
    add(head + "_low", interval ? std::optional(estimate->low) : std::nullopt);
    add(head + "_high", interval ? std::optional(estimate->high) : std::nullopt);
  }

  [[nodiscard]] std::string heads() const { return fmt::format("{}\n", fmt::join(heads_, ",")); }
  [[nodiscard]] std::string values() const { return fmt::format("{}\n", fmt::join(values_, ",")); }

 private:
  void put(const std::string& head, std::string value) {
    heads_.push_back(text_field(head));
    values_.push_back(std::move(value));
  }

  std::vector<std::string> heads_;
  std::vector<std::string> values_;
};

/// A member of something that may be missing.
template <class Whole, class Part>
std::optional<double> part(const Whole* whole, Part Whole::* member) {
  if (whole == nullptr) return std::nullopt;
  return whole->*member;
}

template <class Whole>
const Estimate* estimate(const Whole* whole, std::optional<Estimate> Whole::* member) {
  if (whole == nullptr) return nullptr;
  const std::optional<Estimate>& value = whole->*member;
  return value ? &*value : nullptr;
}

std::optional<double> value_of(const Estimate* estimate) {
  return part(estimate, &Estimate::value);
}

/// 0 stands for a figure that is not known.
std::optional<double> known(std::optional<double> value) {
  return value > 0 ? value : std::nullopt;
}

/// Of a pass. The repetitions of a paired run take different parts of the data set.
std::string work_text(const Series& series) {
  if (series.cut.parts == 1) return std::to_string(series.repetitions.front().work);
  return fmt::format("{:.0f}", work_per_instance(series) * static_cast<double>(series.instances));
}

std::string status_of(const Series& series, const Place* place) {
  if (series.failure) return series.failure->message.substr(0, series.failure->message.find('\n'));
  if (place != nullptr && place->lost_in_startup) return kLostInStartup;
  const bool median_lost = series.instance_times && series.instance_times->median <= 0;
  return median_lost ? "median lost in start-up" : "ok";
}

void add_solver(Record& record, const Key& key) {
  record.add("puzzle", key.puzzle);
  record.add("dataset", key.dataset);
  record.add("variant", key.solver);
}

void add_machine(Record& record, const Machine& machine) {
  record.add("date", machine.date);
  record.add("host", machine.host);
  record.add("commit", machine.commit);
  record.add("instruction_set", machine.target);
}

/// The columns of release 1.0.0, which keep their places.
void add_first_columns(Record& record, const Series& series, const Row* row, const Place* place) {
  const Scaling* const scaling = row != nullptr && row->scaling ? &*row->scaling : nullptr;
  const InstanceTimes* const times = series.instance_times ? &*series.instance_times : nullptr;
  add_solver(record, series.key);
  record.add("schedule", series.key.schedule);
  record.add("threads", std::to_string(series.key.threads));
  record.add("instances", std::to_string(series.instances));
  record.add("repetitions", std::to_string(series.repetitions.size()));
  record.add("status", status_of(series, place));
  record.add("items_per_second", row != nullptr ? &row->throughput : nullptr);
  record.add("speedup", scaling != nullptr ? &scaling->speedup : nullptr);
  record.add("vs_reference", estimate(row, &Row::versus_reference));
  record.add("efficiency", part(scaling, &Scaling::efficiency));
  record.add("serial_fraction", part(scaling, &Scaling::serial_fraction));
  record.add("extra_work", part(scaling, &Scaling::extra_work));
  record.add("ceiling", part(scaling, &Scaling::ceiling));
  record.add("busy",
             scaling != nullptr ? fmt::format("{:.3f}", fmt::join(scaling->busy, " ")) : "");
  record.add("work", row != nullptr && !series.is_program() ? work_text(series) : "");
  record.add("rank", place != nullptr && place->rank > 0 ? std::to_string(place->rank) : "");
  record.add("startup_seconds", row != nullptr ? known(startup_of(series)) : std::nullopt);
  record.add("median_seconds", known(part(times, &InstanceTimes::median)));
  record.add("p99_seconds", known(part(times, &InstanceTimes::p99)));
  record.add("worst_seconds", known(part(times, &InstanceTimes::worst)));
}

std::string_view speedup_method(const Run& run) {
  return run.has_sliced_speedups() ? "estimated from slices" : "whole passes";
}

const Place* find_place(const Section& section, const Series& series) {
  for (const std::vector<Place>* places : {&section.ranking, &section.lost_in_startup}) {
    const auto found = std::ranges::find(*places, &series, &Place::series);
    if (found != places->end()) return &*found;
  }
  return nullptr;
}

Record record_of(const Run& run, const Section& section, const Series& series, const Row* row) {
  const Place* const place = find_place(section, series);
  const Scaling* const scaling = row != nullptr && row->scaling ? &*row->scaling : nullptr;
  const bool is_sliced = run.has_sliced_speedups() && !series.key.serial();
  Record record;
  add_first_columns(record, series, row, place);
  record.add("vs_fastest",
             place != nullptr && !place->lost_in_startup ? &place->versus_best : nullptr);
  record.add("machine_speedup", value_of(estimate(scaling, &Scaling::machine_speedup)));
  record.add("share_of_machine", part(scaling, &Scaling::share_of_machine));
  for (const int cores : {8, 64}) {
    record.add(fmt::format("projected_speedup_{}", cores),
               row != nullptr ? projection_at(section, series.key, cores) : std::nullopt);
  }
  record.add("sample", series.sample() > 0 ? std::to_string(series.sample()) : "");
  record.add("cpu_seconds",
             row != nullptr && !is_sliced ? known(cpu_seconds_of(series)) : std::nullopt);
  record.add("peak_bytes", series.peak_bytes > 0 ? std::to_string(series.peak_bytes) : "");
  const SweepPoint* const sweep = section.dataset->sweep ? &*section.dataset->sweep : nullptr;
  record.add("sweep_parameter", sweep != nullptr ? sweep->parameter : "");
  record.add("sweep_value", part(sweep, &SweepPoint::value));
  add_machine(record, run.machine_of(*section.dataset));
  record.add("serial_items_per_second", scaling != nullptr ? &scaling->serial_throughput : nullptr);
  record.add("speedup_method", scaling == nullptr ? "" : speedup_method(run));
  const std::optional<TaskCount> tasks = series.profile ? series.profile->split : std::nullopt;
  record.add("tasks", tasks ? std::to_string(tasks->most) : "");
  return record;
}

std::optional<double> feature_of(const DatasetInfo& dataset, const Case& one,
                                 const std::string& name) {
  const auto column = std::ranges::find(dataset.feature_names, name);
  const auto values = dataset.features.find(one.number);
  if (column == dataset.feature_names.end() || values == dataset.features.end())
    return std::nullopt;
  return values->second[column - dataset.feature_names.begin()];
}

Record record_of(const Run& run, const DatasetInfo& dataset, const Series& series, const Case& one,
                 const Texts& feature_names) {
  const bool finished = one.seconds || run.subtracts_startup();
  const std::string_view without_time = finished ? kLostInStartup : "time limit";
  Record record;
  add_solver(record, series.key);
  record.add("case", std::to_string(one.number));
  record.add("status", one.seconds ? "ok" : without_time);
  record.add("seconds", one.seconds);
  record.add("work", finished && !series.is_program() ? std::to_string(one.work) : "");
  record.add("answer", finished ? std::optional<double>(one.answer) : std::nullopt);
  add_machine(record, run.machine_of(dataset));
  for (const std::string& name : feature_names) record.add(name, feature_of(dataset, one, name));
  return record;
}

/// Those that were measured, and with --every-instance those that ran out of time.
std::vector<const Series*> exported_series(const Run& run, const Section& section) {
  std::vector<const Series*> all;
  all.reserve(section.rows.size());
  for (const Row& row : section.rows) all.push_back(row.series);
  if (run.every_instance)
    std::ranges::remove_copy_if(section.failures, std::back_inserter(all), &Series::wrong);
  return all;
}

Texts feature_names_in(std::span<const Run> runs) {
  Texts names;
  for (const Run& run : runs) {
    for (const DatasetInfo& dataset : run.datasets) {
      for (const std::string& name : dataset.feature_names) enlist(names, name);
    }
  }
  return names;
}

}  // namespace

std::string to_csv(std::span<const Run> runs) {
  const DatasetInfo none;
  std::string text = record_of({}, {&none}, {}, nullptr).heads();
  for (const Run& run : runs) {
    for (const Section& section : analyse(run)) {
      for (const Row& row : section.rows)
        text += record_of(run, section, *row.series, &row).values();
      for (const Series* series : section.failures)
        text += record_of(run, section, *series, nullptr).values();
    }
  }
  return text;
}

std::string to_instance_csv(std::span<const Run> runs) {
  const Texts features = feature_names_in(runs);
  std::string rows;
  for (const Run& run : runs) {
    for (const Section& section : analyse(run)) {
      for (const Series* series : exported_series(run, section)) {
        std::vector<Case> cases = series->cases;
        std::ranges::sort(cases, {}, &Case::number);
        for (const Case& one : cases)
          rows += record_of(run, *section.dataset, *series, one, features).values();
      }
    }
  }
  if (rows.empty())
    throw Error("no instance was timed alone here; compare keeps such times, from version 1.1 on");
  return record_of({}, {}, {}, Case{}, features).heads() + rows;
}

}  // namespace puzzlebench::reporting
