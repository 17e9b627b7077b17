#include "puzzlebench/generators/datasets/recipes.hpp"

#include <algorithm>
#include <limits>

#include "puzzlebench/core/text/source.hpp"
#include "puzzlebench/generators/json/json.hpp"

namespace puzzlebench {
namespace {

/// The file that a mined recipe stands for.
std::string_view mined_text(const Recipe& recipe) {
  const auto files = carried_files();
  const auto file = std::ranges::find_if(
      files, [&](const auto& carried) { return carried.name == recipe.name + ".txt"; });
  if (file == files.end()) throw Error("'mined' is only for the built-in data sets");
  return file->text;
}

/// A name becomes a file's, so it cannot lead out of a folder or look like a flag.
std::string read_name(const JsonView& value) {
  std::string name = value.text();
  const auto allowed = [](char letter) {
    return std::string_view("abcdefghijklmnopqrstuvwxyz0123456789-_.")
               .find(letter >= 'A' && letter <= 'Z' ? 'a' : letter) != std::string_view::npos;
  };
  constexpr std::size_t kLongest = 100;
  if (name.empty() || name.size() > kLongest || name[0] == '.' || name[0] == '-' ||
      !std::ranges::all_of(name, allowed)) {
    value.fail(
        "expected up to 100 letters, digits, '-', '_' and '.', starting with neither '-' "
        "nor '.', found " +
        quote(name));
  }
  return name;
}

std::string read_sha256(const JsonView& value) {
  std::string digits = value.text();
  if (digits.size() != 64 || digits.find_first_not_of("0123456789abcdef") != std::string::npos) {
    value.fail("expected 64 lower-case hexadecimal digits, found " + quote(digits));
  }
  return digits;
}

Recipe read_recipe(const JsonView& entry, FunctionRef<void(const Recipe&)> check) {
  Recipe recipe{.name = read_name(entry["name"]),
                .puzzle = entry["puzzle"].text(),
                .count = entry["count"].whole(1, kMaxCount)};
  for (const std::string& key : entry.keys()) {
    const JsonView value = entry[key];
    if (key == "grade") {
      recipe.grade = value.text();
    } else if (key == "about") {
      recipe.about = value.text();
    } else if (key == "family") {
      recipe.request.family = value.text();
    } else if (key == "seed") {
      recipe.request.seed = value.whole(0, std::numeric_limits<std::uint64_t>::max());
    } else if (key == "answer") {
      recipe.request.answers = value.spelling();
    } else if (key == "mined") {
      recipe.mined = value.text();
    } else if (key == "sample") {
      recipe.sample = value.whole(1, recipe.count);
    } else if (key == "sha256") {
      recipe.sha256 = read_sha256(value);
    } else if (key != "name" && key != "puzzle" && key != "count") {
      recipe.request.arguments[key] = value.spelling();
    }
  }
  try {
    if (!recipe.mined.empty()) (void)mined_text(recipe);
    check(recipe);
  } catch (const Error& error) {
    entry.fail(error.what());
  }
  return recipe;
}

constexpr auto kCheckBuiltIn = [](const Recipe& recipe) {
  with_puzzle(recipe.puzzle, [&]<Puzzle P>(P) { return Generator<P>(recipe.request).settings(); });
};

}  // namespace

std::vector<Recipe> parse_recipes(std::string_view text, const std::string& name) {
  return parse_recipes(text, name, kCheckBuiltIn);
}

std::vector<Recipe> parse_recipes(std::string_view text, const std::string& name,
                                  FunctionRef<void(const Recipe&)> check) {
  const Json json = parse_json(text, name);
  const JsonView file(json, name);
  file["format"].require_version(kRecipeFormat);
  std::vector<Recipe> recipes;
  for (const JsonView& entry : file["datasets"].items()) {
    Recipe recipe = read_recipe(entry, check);
    if (std::ranges::count(recipes, recipe.name, &Recipe::name) > 0) {
      entry.fail("the name " + quote(recipe.name) + " is used twice");
    }
    recipes.push_back(std::move(recipe));
  }
  if (recipes.empty()) file["datasets"].fail("empty: it holds no recipes");
  return recipes;
}

std::vector<Recipe> read_recipes(const std::string& path) {
  return read_recipes(path, kCheckBuiltIn);
}

std::vector<Recipe> read_recipes(const std::string& path, FunctionRef<void(const Recipe&)> check) {
  const Source source = as_utf8(open_source(path));
  return parse_recipes(read_whole(source, kMaxRecipeBytes), source.name, check);
}

std::span<const Recipe> built_in_recipes() {
  static const std::vector<Recipe> recipes =
      parse_recipes(find_named(carried_files(), "recipes.json", "file").text, "recipes.json",
                    [](const Recipe& /*checked_by_tests*/) {});
  return recipes;
}

void stream_dataset(const Recipe& recipe, const Workers& workers, Seconds patience,
                    FunctionRef<void(std::string_view, std::uint64_t)> write) {
  if (!recipe.mined.empty()) return write(mined_text(recipe), recipe.count);
  with_puzzle(recipe.puzzle, [&]<Puzzle P>(P) {
    Generator<P>(recipe.request, patience).stream(0, recipe.count, workers, write);
    return 0;
  });
}

}  // namespace puzzlebench
