#pragma once

#include <filesystem>
#include <string>

#include "puzzlebench/bench/terminal/figures.hpp"
#include "puzzlebench/bench/terminal/terminal.hpp"
#include "puzzlebench/bench/terminal/words.hpp"
#include "puzzlebench/core/text/reader.hpp"
#include "puzzlebench/core/text/unicode.hpp"
#include "puzzlebench/generators/datasets/datasets.hpp"

namespace puzzlebench {

/// The files that a command reads: standard input if none is named.
[[nodiscard]] inline Words files_or_stdin(const Words& files) {
  return files.empty() ? Words{"-"} : files;
}

/// Reads as far as the first instance, and says so if it skips a title.
template <Puzzle P>
[[nodiscard]] Reader<P> open_instances(const Source& source) {
  Reader<P> reader(source);
  if (reader.title_lines() > 0) {
    note(source.name + ": skipped " + counted(reader.title_lines(), "line") + " of title");
  }
  return reader;
}

/// What --dataset names: a built-in data set, or else a file, which is called by its stem.
template <Puzzle P>
[[nodiscard]] Dataset<P> open_dataset(const std::string& name, const Workers& workers) {
  if (find_recipe(name) != nullptr) return built_in_dataset<P>(name, workers);
  if (std::error_code ignored; name != "-" && !std::filesystem::exists(name, ignored)) {
    throw Error("there is no file or data set " + quote(name) +
                "; the data sets are: " + names_of(built_in_recipes()));
  }
  Dataset<P> dataset{name == "-" ? "stdin" : std::filesystem::path(name).stem().string()};
  Reader<P> reader = open_instances<P>(open_source(name));
  for (InstanceOf<P> instance; reader.next(instance);) dataset.instances.push_back(instance);
  return dataset;
}

}  // namespace puzzlebench
