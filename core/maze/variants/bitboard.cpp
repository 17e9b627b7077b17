// The reference's enumeration, with every turn made once and a BFS that moves whole layers.

#include "puzzlebench/core/maze/rules.hpp"
#include "puzzlebench/core/maze/variants/orders.hpp"
#include "puzzlebench/core/maze/variants/variants.hpp"

namespace puzzlebench::maze {
namespace {

using Turns = std::array<std::array<Layer, kTurns>, kMaxSide>;

constexpr Layer neighbours(Layer cells) {
  return (cells << 1 & ~kFirstColumn) | (cells & ~kFirstColumn) >> 1 | cells << 8 | cells >> 8;
}

class PackedOrderSearch {
 public:
  PackedOrderSearch(const Turns& turns, int side, const Stacking& start, Search<Stacking>& search)
      : turns_(turns), side_(side), stacking_(start), search_(search), work_(search) {
    for (int level = 0; level < side; ++level) place(level, start.turns[level]);
  }

  void try_turns(int level) {
    if (level == side_) return try_stacking();
    for (std::uint8_t turn = 0; turn < kTurns && !search_.stopped(); ++turn) {
      place(level, turn);
      try_turns(level + 1);
    }
  }

 private:
  void place(int level, std::uint8_t turn) {
    stacking_.turns[level] = turn;
    open_[level] = turns_[stacking_.order[level]][turn];
  }

  void try_stacking() {
    work_.add();
    const Layer exit = cell(side_ - 1, side_ - 1);
    if ((open_[0] & cell(0, 0)) == 0 || (open_[side_ - 1] & exit) == 0) return;

    std::array<Layer, kMaxSide + 1> reached{cell(0, 0)};
    for (int moves = 1;; ++moves) {
      work_.add();
      Layer below = 0;
      Layer grown = 0;
      for (int level = 0; level < side_; ++level) {
        const Layer before = reached[level];
        reached[level] |= (neighbours(before) | below | reached[level + 1]) & open_[level];
        grown |= reached[level] ^ before;
        below = before;
      }
      if ((reached[side_ - 1] & exit) != 0) return search_.offer(moves, stacking_);
      if (grown == 0) return;
    }
  }

  const Turns& turns_;
  int side_;
  std::array<Layer, kMaxSide> open_{};
  Stacking stacking_;
  Search<Stacking>& search_;
  WorkMeter work_;
};

}  // namespace

void solve_bitboard(const Layers& layers, Search<Stacking>& search) {
  Turns turns{};
  for (int layer = 0; layer < layers.side; ++layer) {
    turns[layer][0] = layers.open[layer];
    for (int turn = 1; turn < kTurns; ++turn) {
      turns[layer][turn] = turned(turns[layer][turn - 1], layers.side);
    }
  }
  for_each_order(orders_by_next_permutation(layers.side), layers.side, search,
                 [&](const Stacking& start, int first_free) {
                   if (search.stopped()) return;
                   PackedOrderSearch(turns, layers.side, start, search).try_turns(first_free);
                 });
}

}  // namespace puzzlebench::maze
