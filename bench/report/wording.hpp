#pragma once

#include <span>
#include <string>
#include <vector>

#include "puzzlebench/bench/measure/analysis.hpp"
#include "puzzlebench/bench/terminal/figures.hpp"
#include "puzzlebench/bench/terminal/table.hpp"

// The phrases that sentences, tables and charts have in common.

namespace puzzlebench::reporting {

using Texts = std::vector<std::string>;
using Format = std::string (*)(double);

/// A cell is written with the head of its column, so that the two cannot drift apart.
struct Cell {
  std::string head;
  std::string text;
};
using Cells = std::vector<Cell>;

/// The rows of a table list the same heads in the same order, but a row may end early.
void add_row(Table& table, const Cells& cells);

/// "1.93x".
[[nodiscard]] std::string times(double factor);

/// "0.25" or "12", without padding zeros.
[[nodiscard]] std::string plain_number(double value);

/// "1.93x ±2.0%", or "1.58x (0.581 to 4.30)" where the interval is wide. Nothing if unknown.
[[nodiscard]] std::string estimate_text(const std::optional<Estimate>& estimate,
                                        Format format = times);

/// The value in that format, or nothing if it is unknown or 0.
[[nodiscard]] std::string if_known(std::optional<double> value, Format format);

/// "12.0 MB", or nothing for 0.
[[nodiscard]] std::string memory_text(std::uint64_t bytes);

/// "1.85x to 1.97x", or one figure if both ends read the same, or nothing for no values.
[[nodiscard]] std::string range_text(std::span<const double> values, Format format);

/// "a, b and c". A long list ends in "and 4 more".
[[nodiscard]] std::string listed(Texts names);

/// "across instances" or "within a search", for the name that --split gives a schedule.
[[nodiscard]] std::string schedule_text(const std::string& schedule);

/// ", split depth 2", or nothing if the depth was not chosen.
[[nodiscard]] std::string depth_text(const Scheduling& scheduling);

/// What a parallel series splits, and how: "12 first-drop columns", "within a search, weak
/// scaling".
[[nodiscard]] std::string schedule_name(const Series& series);

/// The same, with its grain and its number of tasks: "across instances, grain 8, 144 tasks".
[[nodiscard]] std::string schedule_label(const Series& series);

/// "fast", or "fast, search on 2 threads".
[[nodiscard]] std::string configuration_name(const Key& key);

/// The data set, with its puzzle unless its name says that.
[[nodiscard]] std::string name_of(const DatasetInfo& dataset);

/// "on 48 of 2,000 instances" or "estimated from slices". Nothing if the whole data set was timed.
[[nodiscard]] std::string sample_text(const SeriesFigures& row, const DatasetInfo& dataset);

/// Its failure in a word or two, or else its verdict on the suite, or "ok".
[[nodiscard]] std::string verdict_of(const Series& series);

/// Why the solver has no rank on the data set. Nothing if it has one, or was not tried.
[[nodiscard]] std::string absence_of(const DatasetFigures& figures, const std::string& solver);

/// Lower-case letters, digits and hyphens, for a file.
[[nodiscard]] std::string slug(std::string_view text);

/// "bricks-sparse-speedup".
[[nodiscard]] std::string chart_name(const DatasetInfo& dataset, const std::string& kind);

}  // namespace puzzlebench::reporting
