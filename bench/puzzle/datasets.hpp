#pragma once

#include <optional>
#include <string>
#include <vector>

#include "puzzlebench/bench/puzzle/any_puzzle.hpp"
#include "puzzlebench/generators/datasets/recipes.hpp"

// The instances that a command is given: by the name of a data set, or in a file.

namespace puzzlebench {

/// The grade of the data sets that are measured when none is named.
inline constexpr std::string_view kStandardGrade = "standard";

struct NamedInstances {
  std::string name;
  Instances instances;
};

/// Returns the built-in data sets. A puzzle that has none gets one from each of its families.
[[nodiscard]] std::vector<Recipe> recipes_of(const AnyPuzzle& puzzle);
[[nodiscard]] std::vector<Recipe> recipes_of(const Puzzles& puzzles);

/// Writes a data set's file in pieces.
void stream_dataset(const AnyPuzzle& puzzle, const Recipe& recipe, const Workers& workers,
                    Seconds patience, InstanceMaker::Write write);

/// Returns the text of one of the puzzle's data sets, or nothing if it has none of that name.
[[nodiscard]] std::optional<std::string> dataset_text(const AnyPuzzle& puzzle,
                                                      const std::string& name,
                                                      const Workers& workers);

/// Tells the user what was skipped or doubtful in an input that has been read.
void remark_on(const InstanceReader& reader, const std::string& name);

/// Returns the values of --dataset, with each folder replaced by its .in and .txt files, sorted.
[[nodiscard]] std::vector<std::string> dataset_names(const std::vector<std::string>& words);

/// Returns what reports call an input: a file's stem, or "stdin" for "-".
[[nodiscard]] std::string name_of_input(const std::string& path);

/// Reads what --dataset names: one of the puzzle's data sets, or else a file.
[[nodiscard]] NamedInstances open_dataset(const AnyPuzzle& puzzle, const std::string& name,
                                          const Workers& workers);

}  // namespace puzzlebench
