#include "puzzlebench/bench/report/wording.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>

#include "puzzlebench/bench/terminal/figures.hpp"

namespace puzzlebench::reporting {

std::string times(double factor) { return rounded(factor) + 'x'; }

std::string factor_text(const Estimate& factor) {
  if (!factor.has_interval) return times(factor.value);
  return fmt::format("{} ({} to {})", times(factor.value), rounded(factor.low),
                     rounded(factor.high));
}

std::string brief_factor(const Estimate& factor) {
  if (!factor.has_interval) return times(factor.value);
  const double margin = 100 * factor.margin();
  if (margin >= 100) return times(factor.value) + " ×÷" + rounded(1 + factor.margin());
  return fmt::format("{} ±{:.{}f}%", times(factor.value), margin, margin < 9.95 ? 1 : 0);
}

std::string time_text(const Place& place) {
  return (place.lost_in_startup ? "≤ " : "") + duration(place.seconds.value);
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

std::string split_text(const std::string& split) { return split == "auto" ? split : "by " + split; }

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
