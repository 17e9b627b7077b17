#pragma once

#include <gmock/gmock.h>

#include <string>

#include "puzzlebench/core/puzzles.hpp"
#include "puzzlebench/core/schedule/solve.hpp"
#include "puzzlebench/core/text/reader.hpp"
#include "puzzlebench/core/text/writer.hpp"

namespace puzzlebench::testing {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;

/// Typed tests run once for each of these.
using Puzzles = ::testing::Types<Bricks, Maze>;
struct PuzzleName {
  template <Puzzle P>
  static std::string GetName(int /*index*/) {  // NOLINT(readability-identifier-naming)
    return std::string(P::name);
  }
};

/// The message of the Error that `action` throws.
std::string error_of(const auto& action) {
  try {
    (void)action();
  } catch (const Error& error) {
    return error.what();
  }
  return "no error";
}

template <Puzzle P>
InstanceOf<P> parse_one(std::string_view text) {
  return parse<P>(text).at(0);
}

/// The variant that tries everything and shares no pruning with any other.
template <Puzzle P>
const Variant<P>& exhaustive_variant() {
  return variant_named<P>(std::same_as<P, Maze> ? "exhaustive" : "reference");
}

/// Whether the outcome is proven, has this answer, and holds a solution that attains it.
template <Puzzle P>
bool attains(const InstanceOf<P>& instance, const OutcomeOf<P>& outcome, int answer) {
  return outcome.proven && outcome.answer == answer &&
         (answer == kNoSolution || P::attains(instance, outcome.solution, answer));
}

}  // namespace puzzlebench::testing
