#pragma once

#include <array>
#include <string_view>
#include <tuple>
#include <type_traits>

#include "puzzlebench/core/bricks/bricks.hpp"
#include "puzzlebench/core/maze/maze.hpp"
#include "puzzlebench/core/support/named.hpp"

namespace puzzlebench {

/// A tuple with an Each<P> for every built-in puzzle P. This is the only list of them.
template <template <class> class Each>
using PerPuzzle = std::tuple<Each<Bricks>, Each<Maze>>;

/// Calls `visit(P{})` for each puzzle P.
template <class Visit>
void for_each_puzzle(const Visit& visit) {
  std::apply([&](auto... puzzle) { (visit(puzzle), ...); }, PerPuzzle<std::type_identity_t>{});
}

/// A table with a row for each puzzle, which holds its `name`.
inline constexpr auto kPuzzles = std::apply(
    [](auto... puzzle) {
      return std::array{Named<JudgeLimits>{decltype(puzzle)::name, decltype(puzzle)::judge}...};
    },
    PerPuzzle<std::type_identity_t>{});

/// Returns `visit(P{})` for the puzzle P called `name`.
template <class Visit>
auto with_puzzle(std::string_view name, const Visit& visit) {
  const std::string_view known = find_named(kPuzzles, name, "puzzle").name;
  std::invoke_result_t<Visit, Bricks> result{};
  for_each_puzzle([&]<Puzzle P>(P puzzle) {
    if (P::name == known) result = visit(puzzle);
  });
  return result;
}

}  // namespace puzzlebench
