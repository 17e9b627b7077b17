#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "puzzlebench/generators/families/generator.hpp"

namespace puzzlebench {

inline constexpr std::uint64_t kRecipeFormat = 1;
inline constexpr std::size_t kMaxRecipeBytes = std::size_t{1} << 20;
inline constexpr std::uint64_t kMaxCount = 1'000'000'000'000;

/// How to make a named data set, and how to know that it came out right.
struct Recipe {
  std::string name;
  std::string puzzle;
  std::string grade;
  std::string about;
  std::uint64_t count = 0;
  Request request;
  std::string mined;         ///< For a mined data set, the command that found its file.
  std::uint64_t sample = 0;  ///< How many instances a slow variant can afford, or 0 if unknown.
  std::string sha256;        ///< This may be empty in a user's recipe.
};

/// Reads and checks the text of a recipe file. Throws Error.
[[nodiscard]] std::vector<Recipe> parse_recipes(std::string_view text, const std::string& name);
[[nodiscard]] std::vector<Recipe> read_recipes(const std::string& path);

/// These overloads work for any puzzles. They call `check` instead of checking against the built-in
/// puzzles. It gets each recipe, and throws Error for one that cannot be made.
[[nodiscard]] std::vector<Recipe> parse_recipes(std::string_view text, const std::string& name,
                                                FunctionRef<void(const Recipe&)> check);
[[nodiscard]] std::vector<Recipe> read_recipes(const std::string& path,
                                               FunctionRef<void(const Recipe&)> check);

[[nodiscard]] std::span<const Recipe> built_in_recipes();

/// A file of datasets/, which the build puts inside the program.
struct CarriedFile {
  std::string_view name;
  std::string_view text;
};

[[nodiscard]] std::span<const CarriedFile> carried_files();

/// Writes a data set's file in pieces, as Generator::stream does.
void stream_dataset(const Recipe& recipe, const Workers& workers, Seconds patience,
                    FunctionRef<void(std::string_view text, std::uint64_t done)> write);

}  // namespace puzzlebench
