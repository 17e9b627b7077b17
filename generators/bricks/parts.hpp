#pragma once

#include <span>
#include <string>
#include <vector>

#include "puzzlebench/generators/families/kit.hpp"

// The parts of kit<Bricks>().

namespace puzzlebench::bricks {

/// Indices into the table of parameters.
enum : std::size_t { kShots, kWidth, kHeight, kFill, kBombs, kPower, kFloating };

[[nodiscard]] std::span<const Family<Bricks>> families();
[[nodiscard]] std::span<const Mistake<Bricks>> mistakes();
[[nodiscard]] std::span<const Probe<Bricks>> probes();
[[nodiscard]] std::vector<Board> rare_boards(Random& random);

void mutate(Board& board, const Settings& settings, Random& random);
[[nodiscard]] Board disguise(const Board& board, Random& random);
[[nodiscard]] std::vector<Board> simpler(const Board& board);

/// The bricks left if each shot is the leftmost of those that remove the most.
[[nodiscard]] int play_greedily(Board board);

// See Family::refusal and Family::warning.
[[nodiscard]] std::string refuse_chain(const Demand& demand);
[[nodiscard]] std::string refuse_greedy_trap(const Demand& demand);
[[nodiscard]] std::string refuse_exact(const Demand& demand);
[[nodiscard]] std::string warn_of_weak_bombs(const Demand& demand);
[[nodiscard]] std::string warn_of_exact(const Demand& demand);

}  // namespace puzzlebench::bricks
