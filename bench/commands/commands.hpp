#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "puzzlebench/bench/catalog.hpp"
#include "puzzlebench/bench/terminal/status.hpp"
#include "puzzlebench/bench/terminal/words.hpp"
#include "puzzlebench/generators/families/generator.hpp"

// Each command's options, with their defaults. cli/flags.cpp says what they mean.

namespace puzzlebench {

struct Invocation {
  const Catalog& catalog;
  Words words;  ///< The command line, from the program's name on.
};

/// A count of threads that stands for every usable core.
inline constexpr int kAllCores = 0;

[[nodiscard]] inline int threads_for(int option) {
  return option == kAllCores ? usable_cores() : option;
}

struct SolveOptions {
  std::string puzzle;
  Words files;
  std::string variant = "fast";
  int threads = kAllCores;
  std::string split = "auto";
  std::string format = "judge";
  bool show = false;
  std::optional<double> time_limit;
  std::string output;
};

struct GenerateOptions {
  std::string puzzle;
  Request request;
  std::uint64_t count = 1;
  Shard shard;
  double time_limit = 10;
  int threads = kAllCores;
  std::string output;
};

struct MineOptions {
  std::string puzzle;
  std::string goal;
  std::string variant = "fast";
  Request start;
  std::optional<std::uint64_t> steps;
  std::optional<double> seconds;
  std::uint64_t count = 1;
  Shard shard;
  double time_limit = 10;
  int threads = kAllCores;
  std::string output;
};

struct SuiteOptions {
  std::string puzzle;
  std::uint64_t seed = 1;
  int threads = kAllCores;
  std::string output;
};

struct InspectOptions {
  std::string puzzle;
  Words files;
  bool strict = false;
  std::string variant = "fast";
  double time_limit = 10;
  int threads = kAllCores;
};

struct DatasetsOptions {
  Words names;
  std::string recipes;
  double time_limit = 10;
  int threads = kAllCores;
  std::string output;
};

struct JudgeOptions {
  std::string puzzle;
  Words command;
  Words datasets;
  double seconds = 10;
  std::optional<std::uint64_t> seed;
  std::optional<double> time_limit;
  std::optional<int> memory_limit;
  double shrink_seconds = 10;
  std::string save;
  std::string format = "text";
  int threads = kAllCores;
};

/// What `bench` and `compare` have in common.
struct MeasureOptions {
  std::string puzzle;
  Words datasets;
  Words variants;
  int repetitions = 5;
  double min_time = 0.05;
  double time_limit = 1;
  std::optional<std::uint64_t> sample;
  bool resume = false;
  std::string output;
};

struct BenchOptions : MeasureOptions {
  std::vector<int> threads;
  Words splits{"instances", "search"};
  std::vector<int> grains{1};
  Words partitioners{"simple"};
  bool weak = false;
};

struct CompareOptions : MeasureOptions {
  CompareOptions() { time_limit = 5; }
  Words programs;
};

struct ReportOptions {
  std::string run;
  std::string format;
  std::string charts;
  std::string output;
};

struct DiffOptions {
  std::string old_run;
  std::string new_run;
  double threshold = 5;
};

struct ListOptions {
  std::string puzzle;
  bool mistakes = false;
};

Status run(const SolveOptions& options, const Invocation& invocation);
Status run(const GenerateOptions& options, const Invocation& invocation);
Status run(const MineOptions& options, const Invocation& invocation);
Status run(const SuiteOptions& options, const Invocation& invocation);
Status run(const InspectOptions& options, const Invocation& invocation);
Status run(const DatasetsOptions& options, const Invocation& invocation);
Status run(const JudgeOptions& options, const Invocation& invocation);
Status run(const BenchOptions& options, const Invocation& invocation);
Status run(const CompareOptions& options, const Invocation& invocation);
Status run(const ReportOptions& options, const Invocation& invocation);
Status run(const DiffOptions& options, const Invocation& invocation);
Status run(const ListOptions& options, const Invocation& invocation);

}  // namespace puzzlebench
