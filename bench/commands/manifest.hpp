#pragma once

#include <filesystem>
#include <span>
#include <string>

#include "puzzlebench/bench/puzzle/any_puzzle.hpp"
#include "puzzlebench/generators/datasets/recipes.hpp"

// `datasets --answers` makes a folder that can be used without this program: each data set has its
// answers, and an entry in manifest.json and in SHA256SUMS.

namespace puzzlebench {

/// Throws Error if the folder has a manifest.json or a SHA256SUMS that we cannot add to.
void check_manifest(const std::filesystem::path& folder);

/// Solves the recipe's file, which is in the folder and has this checksum, and records it beside
/// the data sets that are already there. It never writes over `inputs`.
void add_to_manifest(const std::filesystem::path& folder, const AnyPuzzle& puzzle,
                     const Recipe& recipe, const std::string& checksum,
                     std::span<const std::string> inputs, const Workers& workers);

}  // namespace puzzlebench
