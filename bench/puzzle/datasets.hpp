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

/// The puzzle's built-in data sets. One without any gets a standard set from each of its families.
[[nodiscard]] std::vector<Recipe> recipes_of(const AnyPuzzle& puzzle);

/// Those of every puzzle.
[[nodiscard]] std::vector<Recipe> recipes_of(const Puzzles& puzzles);

/// Writes a data set's file in pieces.
void stream_dataset(const AnyPuzzle& puzzle, const Recipe& recipe, const Workers& workers,
                    Seconds patience, InstanceMaker::Write write);

/// The file of one of the puzzle's data sets. Nothing if it has none of that name.
[[nodiscard]] std::optional<std::string> dataset_text(const AnyPuzzle& puzzle,
                                                      const std::string& name,
                                                      const Workers& workers);

/// Tells the user what was skipped or doubtful in an input that has been read.
void remark_on(const InstanceReader& reader, const std::string& name);

/// The words of --dataset, with each folder replaced by its .in and .txt files, in order of name.
[[nodiscard]] std::vector<std::string> dataset_names(const std::vector<std::string>& words);

/// What --dataset names: one of the puzzle's data sets, or else a file, which is called by its
/// stem.
[[nodiscard]] NamedInstances open_dataset(const AnyPuzzle& puzzle, const std::string& name,
                                          const Workers& workers);

}  // namespace puzzlebench
