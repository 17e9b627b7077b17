#pragma once

#include <optional>
#include <string>
#include <vector>

#include "puzzlebench/bench/commands/command.hpp"
#include "puzzlebench/bench/runs/run.hpp"

// Which data sets `bench` and `compare` measure.

namespace puzzlebench {

struct DataOptions {
  const AnyPuzzle* puzzle = nullptr;  ///< Null is every puzzle.
  Words datasets;
  Request request;  ///< For --family and its sizes.
  std::string sweep;

  [[nodiscard]] bool generated() const;
};

/// A data set that has not been read or generated yet.
struct DataChoice {
  const AnyPuzzle* puzzle = nullptr;
  std::string name;      ///< No other choice for its puzzle has it.
  std::string source{};  ///< What --dataset named. Empty if `request` makes it.
  Request request{};
  std::optional<SweepPoint> sweep{};
  bool from_file = false;
  bool from_folder = false;

  [[nodiscard]] Instances open(const Workers& workers) const;

  /// What a run stores of it, once it is open.
  [[nodiscard]] DatasetInfo describe(const Instances& instances) const;
};

/// Add these last. See add_parameters.
void add_data_flags(CLI::App& app, const Invocation& invocation, DataOptions& to);

/// Those that the options name, or else the puzzles' data sets of this grade.
[[nodiscard]] std::vector<DataChoice> choose_data(const DataOptions& options,
                                                  const Puzzles& puzzles, std::string_view grade);

/// Those that the options name, or else their puzzle's first data set, which is like its judge's.
[[nodiscard]] std::vector<DataChoice> choose_judge_data(DataOptions options,
                                                        const Puzzles& puzzles);

}  // namespace puzzlebench
