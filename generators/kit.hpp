#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "puzzlebench/core/puzzles.hpp"
#include "puzzlebench/generators/families/family.hpp"
#include "puzzlebench/generators/suites/mistake.hpp"

namespace puzzlebench {

/// Some tests of a suite, all made in one way.
struct SuitePart {
  std::string_view purpose;
  std::size_t tests;
  std::string_view family;       ///< Or, if there is none,
  std::string_view arguments{};  ///< the name of a mined data set to take instances from.
  std::string_view answers{};    ///< As for --answer.
  std::string_view fails{};      ///< A known mistake that each test must fail.
  std::size_t cases = 0;         ///< In each test. 0 is as many as the judge allows.
};

/// All that the generators need to know of a puzzle. Generating, mining, suites and shrinking are
/// written once against this.
template <Puzzle P>
struct Kit {
  using Instance = InstanceOf<P>;

  std::span<const Parameter> parameters;
  std::span<const Family<P>> families;
  std::span<const Mistake<P>> mistakes;
  std::span<const SuitePart> suite;

  /// Ranges that take any family over all of the judge's sizes.
  std::string_view judge_sizes;

  /// Why no instance of these sizes has such an answer. Empty if one may.
  std::string (*rules_out)(const Settings& settings, Range answers);

  /// A small random edit that keeps the size.
  void (*mutate)(Instance& instance, const Settings& settings, Random& random);

  /// The same instance under a random symmetry, which keeps its answer.
  Instance (*disguise)(const Instance& instance, Random& random);

  /// Strictly simpler instances, the boldest cuts first. They stay within the judge's limits if
  /// this one is.
  std::vector<Instance> (*simpler)(const Instance& instance);

  /// An instance within the judge's limits that leaves a program as little to do as any can.
  Instance trivial;
};

template <Puzzle P>
[[nodiscard]] const Kit<P>& kit();

template <>
const Kit<Bricks>& kit<Bricks>();
template <>
const Kit<Maze>& kit<Maze>();

}  // namespace puzzlebench
