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
  std::string mined;         ///< Instead of a request: the command that found a file that we carry.
  std::uint64_t sample = 0;  ///< The instances that slow variants are timed on. 0 is by trial.
  std::string sha256;        ///< May be empty in a user's recipe.
};

/// Reads and checks the text of a recipe file. Throws Error.
[[nodiscard]] std::vector<Recipe> parse_recipes(std::string_view text, const std::string& name);
[[nodiscard]] std::vector<Recipe> read_recipes(const std::string& path);

/// The same for any puzzles. `check` stands in for the check against the built-in ones: it gets
/// each recipe, and throws Error for one that cannot be made.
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
