#pragma once

#include <algorithm>
#include <filesystem>
#include <string>
#include <vector>

#include "puzzlebench/core/text/reader.hpp"
#include "puzzlebench/generators/datasets/checksum.hpp"
#include "puzzlebench/generators/datasets/recipes.hpp"

namespace puzzlebench {

template <Puzzle P>
struct Dataset {
  std::string name;
  std::vector<InstanceOf<P>> instances;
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

/// A built-in data set by its name, or else a file, which is named after its stem.
template <Puzzle P>
[[nodiscard]] Dataset<P> load_dataset(const std::string& name_or_path, const Workers& workers) {
  const Recipe* const recipe = find_recipe(name_or_path);
  if (recipe == nullptr) {
    std::error_code ignored;
    if (name_or_path != "-" && !std::filesystem::exists(name_or_path, ignored)) {
      throw Error("there is no file or data set " + quote(name_or_path) +
                  "; the data sets are: " + names_of(built_in_recipes()));
    }
    return {name_or_path == "-" ? "stdin" : std::filesystem::path(name_or_path).stem().string(),
            read_all<P>(open_source(name_or_path))};
  }
  if (recipe->puzzle != P::name) {
    throw Error("the data set " + recipe->name + " is for " + recipe->puzzle + ", not " +
                std::string(P::name));
  }
  std::string text;
  stream_dataset(*recipe, workers, kUnlimited,
                 [&](std::string_view piece, std::uint64_t /*done*/) { text += piece; });
  if (sha256(text) != recipe->sha256) {
    throw Error("the data set " + recipe->name + " does not have its checksum: this build is faulty");
  }
  return {recipe->name, parse<P>(text), recipe->sample};
}

}  // namespace puzzlebench
