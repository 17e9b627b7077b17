#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "puzzlebench/bench/puzzle/any_puzzle.hpp"
#include "puzzlebench/generators/datasets/recipes.hpp"

namespace puzzlebench {

/// A folder of data sets that can be used without this program: each has its answers, and a place
/// in manifest.json and SHA256SUMS.
class AnsweredFolder {
 public:
  /// Throws Error if a manifest is there that it could not add to. It never writes over `inputs`.
  AnsweredFolder(std::filesystem::path folder, std::vector<std::string> inputs);

  /// Solves the recipe's file, which is there and has this checksum, and records it beside the data
  /// sets that are there already.
  void add(const AnyPuzzle& puzzle, const Recipe& recipe, const std::string& checksum,
           const Workers& workers) const;

 private:
  std::filesystem::path folder_;
  std::vector<std::string> inputs_;
};

}  // namespace puzzlebench
