#include "puzzlebench/bench/report/wording.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cctype>

#include "puzzlebench/bench/measure/old_formats.hpp"
#include "puzzlebench/bench/report/collections.hpp"

namespace puzzlebench::reporting {
namespace {

std::optional<TaskCount> tasks_of(const Series& series) {
  return series.profile ? series.profile->split : std::nullopt;
}

std::string count_text(const TaskCount& tasks, std::string_view noun) {
  return (tasks.fewest == tasks.most ? "" : "≤ ") + counted(tasks.most, noun);
}

}  // namespace

void add_row(Table& table, const Cells& cells) {
  if (cells.size() > table.heads.size()) table.heads = mapped(cells, &Cell::head);
  table.rows.push_back(mapped(cells, &Cell::text));
}

std::string times(double factor) { return rounded(factor) + 'x'; }

std::string plain_number(double value) { return fmt::format("{:g}", value); }

std::string estimate_text(const std::optional<Estimate>& estimate, Format format) {
  constexpr double kExact = 1e-9;  // A margin this small is a rounding error.
  constexpr double kWide = 0.5;    // From here on, an interval is too lopsided for a ± sign.
  if (!estimate) return {};
  std::string value = format(estimate->value);
  const double margin = estimate->margin();
  if (!estimate->has_interval || margin < kExact) return value;
  if (margin < kWide)
    return fmt::format("{} ±{:.{}f}%", value, 100 * margin, margin < 0.0995 ? 1 : 0);
  const Format end = format == times ? rounded : format;
  return fmt::format("{} ({} to {})", value, end(estimate->low), end(estimate->high));
}

std::string if_known(std::optional<double> value, Format format) {
  return value && *value > 0 ? format(*value) : "";
}

std::string memory_text(std::uint64_t bytes) {
  return bytes == 0 ? "" : rounded(static_cast<double>(bytes) / (1 << 20)) + " MB";
}

std::string range_text(std::span<const double> values, Format format) {
  if (values.empty()) return {};
  const std::string least = format(std::ranges::min(values));
  const std::string greatest = format(std::ranges::max(values));
  return least == greatest ? least : least + " to " + greatest;
}

std::string listed(Texts names) {
  constexpr std::size_t kMost = 4;  // More would bury the rest of the sentence.
  if (names.size() > kMost) {
    names[kMost - 1] = fmt::format("{} more", names.size() - kMost + 1);
    names.resize(kMost);
  }
  if (names.size() < 2) return names.empty() ? "" : names.front();
  return fmt::format("{} and {}", fmt::join(names.begin(), names.end() - 1, ", "), names.back());
}

std::string schedule_text(const std::string& schedule) {
  if (schedule == "instances") return "across instances";
  if (schedule == "search") return "within a search";
  return schedule == "program" ? "with its own threads" : "with --split " + schedule;
}

std::string depth_text(const Scheduling& scheduling) {
  const int depth = scheduling.split_depth;
  return depth == 0 ? "" : fmt::format(", split depth {}", depth);
}

std::string schedule_name(const Series& series) {
  const Scheduling& scheduling = series.key.scheduling;
  const TaskCount tasks = tasks_of(series).value_or(TaskCount{});
  std::string name = tasks.name.empty() ? schedule_text(scheduling.split()) + depth_text(scheduling)
                                        : count_text(tasks, tasks.name);
  if (scheduling.chunking.partitioner != Chunking{}.partitioner)
    name.append(", partitioner ").append(name_in(kPartitioners, scheduling.chunking.partitioner));
  return scheduling.weak ? name + ", weak scaling" : name;
}

std::string schedule_label(const Series& series) {
  std::string label = schedule_name(series);
  if (const std::size_t grain = series.key.scheduling.chunking.grain; grain != Chunking{}.grain)
    label += fmt::format(", grain {}", grain);
  const std::optional<TaskCount> tasks = tasks_of(series);
  if (!tasks || !tasks->name.empty()) return label;
  return label + ", " + (tasks->most == 0 ? "never split" : count_text(*tasks, "task"));
}

std::string configuration_name(const Key& key) {
  if (key.serial()) return key.solver;
  return key.solver + (key.scheduling.by_program ? "" : ", " + key.scheduling.name()) + " on " +
         counted(key.threads, "thread");
}

std::string name_of(const DatasetInfo& dataset) {
  return (dataset.name.starts_with(dataset.puzzle) ? "" : dataset.puzzle + ": ") + dataset.name;
}

std::string sample_text(const SeriesFigures& row, const DatasetInfo& dataset) {
  if (row.from_slices) return kFromSlices;
  const std::uint64_t sample = row.series->sample();
  if (sample == 0) return {};
  return fmt::format("on {} of {}", grouped(sample), counted(dataset.instances, "instance"));
}

std::string verdict_of(const Series& series) {
  if (!series.failure) return series.verdict.empty() ? "ok" : series.verdict;
  const Failure& failure = *series.failure;
  if (!failure.verdict.empty()) return failure.verdict;
  return failure.out_of_time ? "out of time" : "wrong";
}

std::string absence_of(const DatasetFigures& figures, const std::string& solver) {
  for (const Series* series : figures.failures) {
    if (series->key.serial() && series->key.solver == solver) return verdict_of(*series);
  }
  if (std::ranges::count(figures.lost_in_startup, solver, &RankedSolver::name) > 0)
    return kLostInStartup;
  return std::ranges::count(figures.dataset->left_out, solver) > 0 ? "too slow" : "";
}

std::string slug(std::string_view text) {
  constexpr std::size_t kLongest = 100;  // Two of these fit in a file's name.
  std::string plain;
  for (const unsigned char letter : text.substr(0, kLongest)) {
    if (std::isalnum(letter) != 0) {
      plain += static_cast<char>(std::tolower(letter));
    } else if (!plain.empty() && plain.back() != '-') {
      plain += '-';
    }
  }
  return plain.substr(0, plain.find_last_not_of('-') + 1);
}

std::string chart_name(const DatasetInfo& dataset, const std::string& kind) {
  return slug(name_of(dataset)) + '-' + slug(kind);
}

}  // namespace puzzlebench::reporting
