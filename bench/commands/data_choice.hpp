#pragma once

#include <optional>
#include <string>
#include <vector>

#include "puzzlebench/bench/commands/command.hpp"
#include "puzzlebench/bench/runs/run.hpp"

// Which data sets `bench` and `compare` measure.

namespace puzzlebench {

struct DataOptions {
  const AnyPuzzle* puzzle = nullptr;  ///< Null stands for every puzzle.
  Words datasets;
  Request request;  ///< It holds --family, --seed and the sizes.
  std::string sweep;

  /// Whether any flag asks for instances to be generated.
  [[nodiscard]] bool generated() const;
};

/// A data set that has not been read or generated yet.
struct DataChoice {
  const AnyPuzzle* puzzle = nullptr;
  std::string name;      ///< No other choice for its puzzle has it.
  std::string source{};  ///< This is what --dataset named, or empty if `request` makes it.
  Request request{};
  std::optional<SweepPoint> sweep{};
  bool from_file = false;
  bool from_folder = false;

  [[nodiscard]] Instances open(const Workers& workers) const;

  /// Returns what a run stores about the data set, given its instances.
  [[nodiscard]] DatasetInfo describe(const Instances& instances) const;
};

/// Call it after adding all other flags, as it calls add_parameters.
void add_data_flags(CLI::App& app, const Invocation& invocation, DataOptions& to);

/// Returns the data sets that the options name, or else the built-in ones of this grade.
[[nodiscard]] std::vector<DataChoice> choose_data(const DataOptions& options,
                                                  const Puzzles& puzzles, std::string_view grade);

/// The same, but the default is the puzzle's first data set, which is like the judge's input.
[[nodiscard]] std::vector<DataChoice> choose_judge_data(DataOptions options,
                                                        const Puzzles& puzzles);

}  // namespace puzzlebench
