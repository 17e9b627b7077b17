#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "puzzlebench/bench/report/formats.hpp"
#include "puzzlebench/core/text/unicode.hpp"

namespace puzzlebench {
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
    heads_.push_back(head);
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

Record record_of(const Series& series, const Row* row, const Place* place) {
  const Scaling* const scaling = row != nullptr && row->scaling ? &*row->scaling : nullptr;
  const InstanceTimes* const times = series.instance_times ? &*series.instance_times : nullptr;
  Record record;
  record.add("puzzle", series.key.puzzle);
  record.add("dataset", series.key.dataset);
  record.add("variant", series.key.solver);
  record.add("schedule", series.key.schedule);
  record.add("threads", std::to_string(series.key.threads));
  record.add("instances", std::to_string(series.instances));
  record.add("repetitions", std::to_string(series.repetitions.size()));
  record.add("status", series.failure ? failure_text(series) : "ok");
  record.add("items_per_second", row != nullptr ? &row->throughput : nullptr);
  record.add("speedup", scaling != nullptr ? &scaling->speedup : nullptr);
  record.add("vs_reference",
             row != nullptr && row->versus_reference ? &*row->versus_reference : nullptr);
  record.add("efficiency", part(scaling, &Scaling::efficiency));
  record.add("serial_fraction", part(scaling, &Scaling::serial_fraction));
  record.add("extra_work", part(scaling, &Scaling::extra_work));
  record.add("ceiling", part(scaling, &Scaling::ceiling));
  record.add("busy",
             scaling != nullptr ? fmt::format("{:.3f}", fmt::join(scaling->busy, " ")) : "");
  record.add("work", row != nullptr && series.launches == 0
                         ? std::to_string(series.repetitions.front().work)
                         : "");
  record.add("rank", place != nullptr ? std::to_string(place->rank) : "");
  record.add("startup_seconds", part(series.launches > 0 ? place : nullptr, &Place::startup));
  record.add("median_seconds", part(times, &InstanceTimes::median));
  record.add("p99_seconds", part(times, &InstanceTimes::p99));
  record.add("worst_seconds", part(times, &InstanceTimes::worst));
  return record;
}

}  // namespace

std::string to_csv(const Run& run) {
  std::string text = record_of({}, nullptr, nullptr).heads();
  for (const Section& section : analyse(run)) {
    for (const Row& row : section.rows) {
      const auto place = std::ranges::find(section.ranking, row.series, &Place::series);
      text +=
          record_of(*row.series, &row, place != section.ranking.end() ? &*place : nullptr).values();
    }
    for (const Series* series : section.failures)
      text += record_of(*series, nullptr, nullptr).values();
  }
  return text;
}

}  // namespace puzzlebench
