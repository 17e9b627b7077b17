#pragma once

#include <functional>
#include <span>
#include <string_view>
#include <vector>

#include "puzzlebench/core/puzzles.hpp"
#include "puzzlebench/generators/families/family.hpp"

namespace puzzlebench {

/// The previous case of a file, for mutants that fail to reset their state between cases.
template <Puzzle P>
struct Leftover {
  const InstanceOf<P>* instance = nullptr;  ///< This is null for the first case.
  int answer = 0;
};

/// A mutant: a solver with one deliberate bug, for instances within the judge's limits.
template <Puzzle P>
struct Mistake {
  std::string_view name;
  std::string_view summary;
  std::function<int(const InstanceOf<P>&, const Leftover<P>&)> solve;
  bool subtle = false;          ///< A suite uses probes to catch it, and not the families.
  bool for_hints_only = false;  ///< No suite aims at it, so that adding it changes no suite.

  /// Returns this mutant's answers to a file.
  [[nodiscard]] std::vector<int> answers(std::span<const InstanceOf<P>> file) const {
    std::vector<int> printed;
    (void)run(file, [&](std::size_t /*index*/, int answer) {
      printed.push_back(answer);
      return true;
    });
    return printed;
  }

  /// Whether this mutant's answers to a file are exactly `wanted`. It stops at the first
  /// difference.
  [[nodiscard]] bool prints(std::span<const InstanceOf<P>> file,
                            std::span<const int> wanted) const {
    return run(file, [&](std::size_t index, int answer) { return answer == wanted[index]; });
  }

 private:
  /// Solves the cases in order while `accept` takes their answers, and returns whether it took all.
  [[nodiscard]] bool run(std::span<const InstanceOf<P>> file,
                         FunctionRef<bool(std::size_t index, int answer)> accept) const {
    Leftover<P> leftover;
    for (std::size_t index = 0; index < file.size(); ++index) {
      leftover = {&file[index], solve(file[index], leftover)};
      if (!accept(index, leftover.answer)) return false;
    }
    return true;
  }
};

/// A readable value for Mistake::for_hints_only in a table of mutants.
inline constexpr bool kForHintsOnly = true;

/// One row of a suite's test plan: some tests that are all made in one way.
struct SuitePart {
  std::string_view purpose;
  std::size_t tests;
  std::string_view family;       ///< If this is empty, the tests come from a mined data set.
  std::string_view arguments{};  ///< The family's arguments, or that data set's name.
  std::string_view answers{};    ///< The range of answers, as for --answer.
  std::string_view fails{};      ///< The name of a mutant that each test must catch.
  std::size_t cases = 0;         ///< The cases in each test. 0 is the judge's limit.
};

/// A kind of test that is cheap to run, and designed to catch unsound pruning. Unlike a family, it
/// makes a whole file within the judge's limits, and its bytes may change between releases.
template <Puzzle P>
struct Probe {
  std::string_view purpose;
  std::vector<InstanceOf<P>> (*make)(Random& random) = nullptr;
};

/// All that the generators need to know about a puzzle. Generating, adversarial search, suites and
/// shrinking are written once against this. Every field is optional, and a command that needs a
/// missing one says so.
template <Puzzle P>
struct Kit {
  using Instance = InstanceOf<P>;

  std::span<const Parameter> parameters{};
  std::span<const Family<P>> families{};
  std::span<const Mistake<P>> mistakes{};
  std::span<const SuitePart> suite{};

  /// Arguments, as "NAME=RANGE ...", that make any family cover all of the judge's sizes.
  std::string_view judge_sizes{};

  /// Says why no instance of these sizes has such an answer, or returns an empty string if one may.
  std::string (*rules_out)(const Settings& settings, Range answers) = nullptr;

  /// Makes a small random edit that keeps the size, for annealing.
  void (*mutate)(Instance& instance, const Settings& settings, Random& random) = nullptr;

  /// Applies a random symmetry, which keeps the answer.
  Instance (*disguise)(const Instance& instance, Random& random) = nullptr;

  /// Returns strictly simpler instances for shrinking, with the largest reductions first. They stay
  /// within the judge's limits if this instance does.
  std::vector<Instance> (*simpler)(const Instance& instance) = nullptr;

  /// An instance within the judge's limits that leaves a program as little to do as any can.
  Instance trivial{};

  std::span<const Probe<P>> probes{};

  /// Suites and `judge` use only this many families, from the first. 0 means all of them.
  std::size_t tested_families = 0;

  /// Estimates how long an ordinary program takes, as a positive number in any unit.
  double (*effort)(const Instance& instance) = nullptr;

  /// Describes an instance that the rules allow but the judge may never use, such as an empty
  /// board. It returns an empty string for any other.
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
