#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "puzzlebench/core/text/reader.hpp"
#include "puzzlebench/generators/datasets/checksum.hpp"
#include "puzzlebench/generators/datasets/recipes.hpp"

namespace puzzlebench {

template <Puzzle P>
struct Dataset {
  std::string name;
  std::vector<InstanceOf<P>> instances{};
  std::uint64_t sample = 0;  ///< See Recipe.
};

/// The built-in recipe of this name, or null.
[[nodiscard]] inline const Recipe* find_recipe(std::string_view name) {
  const auto found = std::ranges::find(built_in_recipes(), name, &Recipe::name);
  return found == built_in_recipes().end() ? nullptr : &*found;
}

/// The checksum of instances as `generate` would write them, however they were read.
template <Puzzle P>
[[nodiscard]] std::string checksum_of(std::span<const InstanceOf<P>> instances) {
  Checksum checksum;
  checksum.add(file_header<P>(instances.size()));
  std::string text;
  for (std::size_t index = 0; index < instances.size(); ++index) {
    text.clear();
    append_instance<P>(instances[index], index, text);
    checksum.add(text);
  }
  return checksum.hex();
}

/// Throws Error if a built-in recipe has a checksum, and the text that it made has another.
inline void require_checksum(const Recipe& recipe, std::string_view text) {
  if (recipe.sha256.empty() || sha256(text) == recipe.sha256) return;
  throw Error("the data set " + recipe.name + " does not have its checksum: this build is faulty");
}

/// Makes a built-in data set, and checks it against its checksum.
template <Puzzle P>
[[nodiscard]] Dataset<P> built_in_dataset(std::string_view name, const Workers& workers) {
  const Recipe& recipe = find_named(built_in_recipes(), name, "data set");
  if (recipe.puzzle != P::name) {
    throw Error("the data set " + recipe.name + " is for " + recipe.puzzle + ", not " +
                std::string(P::name));
  }
  std::string text;
  stream_dataset(recipe, workers, kUnlimited,
                 [&](std::string_view piece, std::uint64_t /*done*/) { text += piece; });
  require_checksum(recipe, text);
  return {recipe.name, parse<P>(text), recipe.sample};
}

}  // namespace puzzlebench
