#pragma once

#include <limits>

#include "puzzlebench/core/bricks/board.hpp"

namespace puzzlebench::bricks {

/// The bugs that can be switched on in a plain solver, to make a mutant. With none set, the solver
/// is correct.
struct Flaws {
  static constexpr int kPlenty = std::numeric_limits<int>::max();
  enum class Side { none, up, down, left, right };
  enum class Gravity { right, none, one_cell, lowest_gap, shot_column, first_blast, during_chain };
  enum class EmptyColumn { wasted_shot, ends_the_loop, skipped };
  enum class Memo { none, heights, bricks_left, columns_shot, board_alone };
  enum class ShotBomb { removed, stays, stays_unless_hit };
  enum class Twins { none, whole_column, top_brick };

  // The blast.
  int extra_reach = 0;
  int longest_reach = kPlenty;
  Side missing_direction = Side::none;
  Side unreached_edge = Side::none;
  bool sides_swapped = false;
  bool stops_at_gap = false;
  bool stops_at_brick = false;
  bool chains_inherit_power = false;
  int chain_depth = kPlenty;
  int bombs_in_chain = kPlenty;
  bool counts_bombs_twice = false;
  ShotBomb shot_bomb = ShotBomb::removed;

  // The fall.
  Gravity gravity = Gravity::right;
  Side edge_that_never_falls = Side::none;

  // The search.
  Side edge_never_aimed_at = Side::none;
  EmptyColumn empty_column = EmptyColumn::wasted_shot;
  bool each_column_once = false;
  bool left_to_right = false;
  bool bombs_first = false;
  bool board_not_restored = false;
  Memo memo = Memo::none;
  Twins twins_skipped = Twins::none;
  bool prunes_when_behind = false;
  int good_enough = 0;
};

[[nodiscard]] int solve_flawed(const Board& board, const Flaws& flaws);

}  // namespace puzzlebench::bricks
