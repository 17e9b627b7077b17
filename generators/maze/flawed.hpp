#pragma once

#include <limits>

#include "puzzlebench/core/maze/rules.hpp"
#include "puzzlebench/core/support/function_ref.hpp"

namespace puzzlebench::maze {

/// The bugs that can be switched on in a plain solver, to make a mutant. With none set, the solver
/// is correct.
struct Flaws {
  static constexpr int kPlenty = std::numeric_limits<int>::max();
  static constexpr int kNoStep = -1;

  // The stackings.
  Layer (*turn)(Layer layer, int side, int turns) = turned;
  int turns = kTurns;
  Layer turns_told_by = 0;  ///< If not 0, turns that agree in these cells count as equal.
  bool reuses_layers = false;
  bool (*tries)(const Stacking& stacking, const Layers& layers) = nullptr;

  // The walk.
  int missing_step = kNoStep;  ///< An index into kSteps.
  bool never_steps_back = false;
  bool diagonal_steps = false;
  bool rows_wrap = false;
  Layers (*sees)(Layers cube) = nullptr;
  bool entrance_unchecked = false;
  bool exit_unchecked = false;
  bool any_far_corner = false;
  int cells_in_queue = kPlenty;

  // The best answer.
  int good_enough = 0;
  int initial_best = kPlenty;
};

/// Calls `visit` with each stacking that has a path, and the length of its shortest, until it
/// returns false. Stackings come in dictionary order of each level's layer and turn.
void for_each_path(const Layers& layers, const Flaws& flaws,
                   FunctionRef<bool(const Stacking& stacking, int moves)> visit);

[[nodiscard]] int solve_flawed(const Layers& layers, const Flaws& flaws);

}  // namespace puzzlebench::maze
