#include "puzzlebench/core/maze/variants/plain_search.hpp"

#include "puzzlebench/core/maze/rules.hpp"
#include "puzzlebench/core/maze/variants/orders.hpp"

namespace puzzlebench::maze {
namespace {

template <class T>
using Square = std::array<std::array<T, kMaxSide>, kMaxSide>;
template <class T>
using Cube = std::array<Square<T>, kMaxSide>;

bool should_stop(const SearchState& search, Stop stop) {
  // No path is shorter than 3(n-1), the distance between the corners.
  return stop == Stop::at_lower_bound ? search.stopped() : search.expired();
}

class OrderSearch {
 public:
  OrderSearch(const Layers& layers, const Stacking& start, Stop stop, Search<Stacking>& search)
      : side_(layers.side), stacking_(start), stop_(stop), search_(search), work_(search) {
    const Layers cube = stacked(layers, start);
    for (int level = 0; level < side_; ++level) {
      for (int row = 0; row < side_; ++row) {
        for (int column = 0; column < side_; ++column) {
          open_[level][row][column] = is_open(cube, {level, row, column});
        }
      }
    }
  }

  void try_turns(int level) {
    if (level == side_) return try_stacking();
    for (std::uint8_t turn = 0; turn < kTurns && !should_stop(search_, stop_); ++turn) {
      stacking_.turns[level] = turn;
      try_turns(level + 1);
      turn_in_place(open_[level]);
    }
  }

 private:
  void turn_in_place(Square<bool>& layer) const {
    const Square<bool> before = layer;
    for (int row = 0; row < side_; ++row) {
      for (int column = 0; column < side_; ++column) {
        layer[column][side_ - 1 - row] = before[row][column];
      }
    }
  }

  void try_stacking() {
    work_.add();
    const int last = side_ - 1;
    if (!open_[0][0][0] || !open_[last][last][last]) return;

    Cube<std::int16_t> cells_so_far{};  // On a shortest path to each cell; 0 until it is seen.
    std::array<Cell, std::size_t{kMaxSide} * kMaxSide * kMaxSide> queue;
    std::size_t queued = 0;
    queue[queued++] = {0, 0, 0};
    cells_so_far[0][0][0] = 1;
    for (std::size_t next = 0; next < queued; ++next) {
      const Cell at = queue[next];
      const int cells = cells_so_far[at.level][at.row][at.column];
      work_.add();
      if (at == Cell{last, last, last}) return search_.offer(cells - 1, stacking_);
      for (const Cell step : kSteps) {
        const Cell to = at + step;
        if (!is_inside(to, side_) || !open_[to.level][to.row][to.column]) continue;
        std::int16_t& known = cells_so_far[to.level][to.row][to.column];
        if (known != 0) continue;
        known = static_cast<std::int16_t>(cells + 1);
        queue[queued++] = to;
      }
    }
  }

  int side_;
  Cube<bool> open_{};
  Stacking stacking_;
  Stop stop_;
  Search<Stacking>& search_;
  WorkMeter work_;
};

}  // namespace

void search_plainly(const Layers& layers, const std::vector<Order>& orders, Stop stop,
                    Search<Stacking>& search) {
  for_each_order(orders, layers.side, search, [&](const Stacking& start, int first_free) {
    if (!should_stop(search, stop)) OrderSearch(layers, start, stop, search).try_turns(first_free);
  });
}

}  // namespace puzzlebench::maze
