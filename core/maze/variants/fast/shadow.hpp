#pragma once

#include "puzzlebench/core/maze/variants/fast/plates.hpp"

namespace puzzlebench::maze {

/// Looks at a cube from above. A path's shadow is a walk from corner to corner of one square, and
/// each of its steps joins two cells that are open in one plate. Which steps there are depends on
/// the turns of the layers, but not on their order. If no choice of turns has such a walk, then no
/// stacking has a path. This refutes a maze whose walls have too few gaps.
template <class Word>
class Shadow {
 public:
  explicit Shadow(const Plates<Word>& plates) : plates_(plates) {
    for (int layer = plates.side - 1; layer >= 0; --layer) {
      in_any_turn_[layer] = in_any_turn_[layer + 1];
      for (int turn = 0; turn < kTurns; ++turn) {
        in_any_turn_[layer] = in_any_turn_[layer] | steps_in(layer, turn);
      }
    }
  }

  /// Whether some turns of the layers have a walk.
  [[nodiscard]] bool has_walk() const { return has_walk_from(0, {}); }

 private:
  static constexpr int kStride = Grid<Word>::kStride;

  /// The cells that have a step to their right, and those that have one to the next row.
  struct Steps {
    Word right = 0;
    Word down = 0;

    Steps operator|(const Steps& other) const { return {right | other.right, down | other.down}; }
  };

  [[nodiscard]] Steps steps_in(int layer, int turn) const {
    const Word open = plates_.open[kTurns * layer + turn];
    constexpr Word kRowStarts = Grid<Word>::from_layer(kFirstColumn);
    return {open & (open & ~kRowStarts) >> 1, open & open >> kStride};
  }

  /// The layers before `layer` have their turns, which give the steps `chosen`. The others stand as
  /// the union of all their turns, as more steps break no walk.
  [[nodiscard]] bool has_walk_from(int layer, Steps chosen) const {
    if (!joins_corners(chosen | in_any_turn_[layer])) return false;
    if (layer == plates_.side) return true;
    for (int turn = 0; turn < kTurns; ++turn) {
      if (has_walk_from(layer + 1, chosen | steps_in(layer, turn))) return true;
    }
    return false;
  }

  [[nodiscard]] bool joins_corners(Steps steps) const {
    Word reached = Grid<Word>::kEntrance;
    for (Word before = 0; reached != before;) {
      before = reached;
      reached |= (reached & steps.right) << 1 | (reached >> 1 & steps.right);
      reached |= (reached & steps.down) << kStride | (reached >> kStride & steps.down);
    }
    return (reached & plates_.exit()) != 0;
  }

  const Plates<Word>& plates_;
  /// Element k has the steps of layer k and of all later ones, in every turn.
  std::array<Steps, Grid<Word>::kLargestSide + 1> in_any_turn_{};
};

}  // namespace puzzlebench::maze
