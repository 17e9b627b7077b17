#pragma once

#include <set>
#include <span>
#include <string>

#include "puzzlebench/bench/puzzle/any_puzzle.hpp"
#include "puzzlebench/bench/terminal/output.hpp"

namespace puzzlebench {

struct SolveJob {
  const AnyPuzzle& puzzle;
  const VariantInfo& variant;
  std::span<const std::string> files;  ///< A name that no file has may be that of a data set.
  Plan plan;
  Notation notation;
  int threads;  ///< 0 stands for every usable core, whose threads start only if they are needed.

  /// The shard is taken from the instances of all the files, which keep their numbers. They are
  /// counted first, so with more than one shard no file may be a pipe.
  Shard shard;
  std::set<std::uint64_t> cases;  ///< If there are any, only these are solved. They start at 1.
};

struct SolveCounts {
  std::uint64_t read = 0;  ///< This leaves out the instances that were skipped.
  std::uint64_t solved = 0;
  std::uint64_t unproven = 0;
  std::uint64_t false_solutions = 0;  ///< These solutions do not attain their answers.
  std::uint64_t first_false_case = 0;

  void add(const SolveCounts& later);
};

/// Solves the instances in constant memory, and writes their answers in order as they come.
[[nodiscard]] SolveCounts write_answers(const SolveJob& job, Output& output);

}  // namespace puzzlebench
