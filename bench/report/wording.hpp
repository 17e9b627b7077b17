#pragma once

#include <span>
#include <string>
#include <vector>

#include "puzzlebench/bench/measure/analysis.hpp"

// The phrases that sentences, tables and charts share.

namespace puzzlebench::reporting {

using Texts = std::vector<std::string>;

/// Said only of runs that subtract start-up.
inline constexpr const char* kLostInStartup = "lost in start-up";

/// "1.93x".
[[nodiscard]] std::string times(double factor);

/// "1.93x (1.88 to 1.97)".
[[nodiscard]] std::string factor_text(const Estimate& factor);

/// " ±2.0%", or " ×÷3.10" where the interval is wide, or nothing where there is none.
[[nodiscard]] std::string margin_text(const Estimate& estimate);

/// "1.93x ±2.0%".
[[nodiscard]] std::string brief_factor(const Estimate& factor);

/// "12.0 MB", or nothing for 0.
[[nodiscard]] std::string memory_text(std::uint64_t bytes);

/// "1.85x to 1.97x", or one figure if both ends read the same. There is at least one value.
[[nodiscard]] std::string range_text(std::span<const double> values, std::string (*format)(double));

/// "a, b and c". A long list ends in "and 4 more".
[[nodiscard]] std::string listed(Texts names);

/// "across instances", "within a search", "under auto", "by its own threads".
[[nodiscard]] std::string split_text(const std::string& split);

/// Whether each task is one first-level branch of a search, such as a first-drop column.
[[nodiscard]] bool splits_into_roots(const Series& series);

/// What a parallel series shares out: "12 first-drop columns", or else as split_text says.
[[nodiscard]] std::string split_name(const Series& series);

/// That, with the schedule's options: "across instances, grain=8".
[[nodiscard]] std::string split_with_options(const Series& series);

/// That, with the number of tasks: "within a search, 144 tasks".
[[nodiscard]] std::string split_with_tasks(const Series& series);

/// What follows a solver's name: ", search on 2 threads". Nothing for a serial configuration.
[[nodiscard]] std::string configuration_suffix(const Key& key);

/// The data set, with its puzzle unless its name says that.
[[nodiscard]] std::string name_of(const DatasetInfo& dataset);

/// Its failure in a word or two, or else its verdict on the suite, or "ok".
[[nodiscard]] std::string verdict_of(const Series& series);

/// Lower-case letters, digits and hyphens, for a file or an anchor.
[[nodiscard]] std::string slug(std::string_view text);

}  // namespace puzzlebench::reporting
