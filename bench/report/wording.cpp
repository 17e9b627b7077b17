#include "puzzlebench/bench/report/wording.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>

#include "puzzlebench/bench/terminal/figures.hpp"

namespace puzzlebench::reporting {
namespace {

std::optional<TaskCount> tasks_of(const Series& series) {
  return series.profile ? series.profile->split : std::nullopt;
}

std::string count_text(const TaskCount& tasks, std::string_view noun) {
  return (tasks.fewest == tasks.most ? "" : "≤ ") + counted(tasks.most, noun);
}

}  // namespace

std::string times(double factor) { return rounded(factor) + 'x'; }

std::string factor_text(const Estimate& factor) {
  if (!factor.has_interval) return times(factor.value);
  return fmt::format("{} ({} to {})", times(factor.value), rounded(factor.low),
                     rounded(factor.high));
}

std::string margin_text(const Estimate& estimate) {
  if (!estimate.has_interval) return {};
  const double margin = 100 * estimate.margin();
  if (margin >= 100) return " ×÷" + rounded(1 + estimate.margin());
  return fmt::format(" ±{:.{}f}%", margin, margin < 9.95 ? 1 : 0);
}

std::string brief_factor(const Estimate& factor) {
  return times(factor.value) + margin_text(factor);
}

std::string memory_text(std::uint64_t bytes) {
  return bytes == 0 ? "" : rounded(static_cast<double>(bytes) / (1 << 20)) + " MB";
}

std::string range_text(std::span<const double> values, std::string (*format)(double)) {
  const std::string least = format(std::ranges::min(values));
  const std::string greatest = format(std::ranges::max(values));
  return least == greatest ? least : least + " to " + greatest;
}

std::string listed(Texts names) {
  constexpr std::size_t kMost = 4;
  if (names.size() > kMost) {
    names[kMost - 1] = fmt::format("{} more", names.size() - kMost + 1);
    names.resize(kMost);
  }
  if (names.size() < 2) return names.empty() ? "" : names.front();
  return fmt::format("{} and {}", fmt::join(names.begin(), names.end() - 1, ", "), names.back());
}

std::string split_text(const std::string& split) {
  if (split == "instances") return "across instances";
  if (split == kProgramSchedule) return "by its own threads";
  return split == "search" ? "within a search" : "under " + split;
}

bool splits_into_roots(const Series& series) {
  return !tasks_of(series).value_or(TaskCount{}).name.empty();
}

std::string split_name(const Series& series) {
  const TaskCount tasks = tasks_of(series).value_or(TaskCount{});
  return tasks.name.empty() ? split_text(series.key.split()) : count_text(tasks, tasks.name);
}

std::string split_with_options(const Series& series) {
  std::string text = split_name(series);
  for (const std::string option : {"partitioner", "grain", "depth"}) {
    const std::string value = series.key.option(option);
    if (!value.empty() && !(option == "depth" && splits_into_roots(series)))
      text += fmt::format(", {}={}", option, value);
  }
  return series.key.weak() ? text + ", weak scaling" : text;
}

std::string split_with_tasks(const Series& series) {
  std::string text = split_with_options(series);
  const std::optional<TaskCount> tasks = tasks_of(series);
  if (!tasks || !tasks->name.empty()) return text;
  return text + ", " + (tasks->most == 0 ? "never split" : count_text(*tasks, "task"));
}

std::string configuration_suffix(const Key& key) {
  if (key.serial()) return {};
  const std::string threads = " on " + counted(key.threads, "thread");
  return key.schedule == kProgramSchedule ? threads : ", " + key.schedule + threads;
}

std::string name_of(const DatasetInfo& dataset) {
  return dataset.name.starts_with(dataset.puzzle) ? dataset.name
                                                  : dataset.puzzle + ": " + dataset.name;
}

std::string verdict_of(const Series& series) {
  if (!series.failure) return series.verdict.empty() ? "ok" : series.verdict;
  const Failure& failure = *series.failure;
  if (!failure.verdict.empty()) return failure.verdict;
  return failure.out_of_time ? "out of time" : "wrong";
}

std::string slug(std::string_view text) {
  constexpr std::size_t kLongest = 100;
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

}  // namespace puzzlebench::reporting
