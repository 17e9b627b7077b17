#pragma once

#include <functional>
#include <span>
#include <string_view>
#include <vector>

#include "puzzlebench/core/puzzles.hpp"
#include "puzzlebench/generators/families/family.hpp"

namespace puzzlebench {

/// What an earlier case of the same file leaves in a careless program.
template <Puzzle P>
struct Leftover {
  const InstanceOf<P>* instance = nullptr;  ///< Null before the first case.
  int answer = 0;
};

/// A deliberately wrong solver, for instances within the judge's limits.
template <Puzzle P>
struct Mistake {
  std::string_view name;
  std::string_view summary;
  std::function<int(const InstanceOf<P>&, const Leftover<P>&)> solve;
  bool subtle = false;          ///< A suite aims probes at it, and not the families.
  bool for_hints_only = false;  ///< No suite aims at it, so that adding it changes no suite.

  /// What a program with this mistake prints for a file.
  [[nodiscard]] std::vector<int> answers(std::span<const InstanceOf<P>> file) const {
    std::vector<int> printed;
    Leftover<P> leftover;
    for (const InstanceOf<P>& instance : file) {
      leftover = {&instance, solve(instance, leftover)};
      printed.push_back(leftover.answer);
    }
    return printed;
  }

  /// Whether a program with this mistake prints exactly `wanted` for a file. It stops at the first
  /// difference.
  [[nodiscard]] bool prints(std::span<const InstanceOf<P>> file,
                            std::span<const int> wanted) const {
    Leftover<P> leftover;
    for (std::size_t index = 0; index < file.size(); ++index) {
      leftover = {&file[index], solve(file[index], leftover)};
      if (leftover.answer != wanted[index]) return false;
    }
    return true;
  }
};

/// For Mistake::for_hints_only, in a table.
inline constexpr bool kForHintsOnly = true;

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

/// A kind of test that is cheap to run, and made to punish shortcuts. Unlike a family, it makes a
/// whole file within the judge's limits, and its bytes may change between releases.
template <Puzzle P>
struct Probe {
  std::string_view purpose;
  std::vector<InstanceOf<P>> (*make)(Random& random) = nullptr;
};

/// All that the generators need to know of a puzzle. Generating, mining, suites and shrinking are
/// written once against this. Every field is optional, and what needs a missing one says so.
template <Puzzle P>
struct Kit {
  using Instance = InstanceOf<P>;

  std::span<const Parameter> parameters{};
  std::span<const Family<P>> families{};
  std::span<const Mistake<P>> mistakes{};
  std::span<const SuitePart> suite{};

  /// Ranges that take any family over all of the judge's sizes.
  std::string_view judge_sizes{};

  /// Why no instance of these sizes has such an answer. Empty if one may.
  std::string (*rules_out)(const Settings& settings, Range answers) = nullptr;

  /// A small random edit that keeps the size.
  void (*mutate)(Instance& instance, const Settings& settings, Random& random) = nullptr;

  /// The same instance under a random symmetry, which keeps its answer.
  Instance (*disguise)(const Instance& instance, Random& random) = nullptr;

  /// Strictly simpler instances, the boldest cuts first. They stay within the judge's limits if
  /// this one is.
  std::vector<Instance> (*simpler)(const Instance& instance) = nullptr;

  /// An instance within the judge's limits that leaves a program as little to do as any can.
  Instance trivial{};

  std::span<const Probe<P>> probes{};

  /// How many families, from the first, suites and the judge draw on. 0 is all of them.
  std::size_t tested_families = 0;

  /// About how long an ordinary program takes, in any unit. It is positive.
  double (*effort)(const Instance& instance) = nullptr;

  /// What to call an instance that the rules allow but the judge may never ask. Otherwise empty.
  std::string_view (*doubt)(const Instance& instance) = nullptr;
};

/// The kit of a built-in puzzle.
template <Puzzle P>
[[nodiscard]] const Kit<P>& kit();

template <>
const Kit<Bricks>& kit<Bricks>();
template <>
const Kit<Maze>& kit<Maze>();

}  // namespace puzzlebench
