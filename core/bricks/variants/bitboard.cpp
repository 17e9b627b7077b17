// The reference's exhaustive search on a packed board.

#include <algorithm>
#include <bit>

#include "puzzlebench/core/bricks/variants/exhaustive.hpp"
#include "puzzlebench/core/bricks/variants/variants.hpp"

namespace puzzlebench::bricks {
namespace {

/// A column in one word, four bits a brick:
///
///     bit 63                        0
///        [level 15] ... [level 1][level 0]
///
/// A set of cells has the same layout, with the low bit of each member's four set.
using Column = std::uint64_t;
constexpr Column kEveryCell = 0x1111'1111'1111'1111;

constexpr Column bricks_in(Column column) {
  return (column | column >> 1 | column >> 2 | column >> 3) & kEveryCell;
}

/// The cells within `reach` levels of the cell at bit `at`.
constexpr Column cells_around(int at, int reach) {
  return kEveryCell << std::max(0, at - 4 * reach) & kEveryCell >> std::max(0, 60 - at - 4 * reach);
}

/// Takes `cells` out of a column, so that all above them falls.
constexpr Column collapse(Column column, Column cells) {
  while (cells != 0) {
    const Column below = std::bit_floor(cells) - 1;
    column = (column & below) | (column >> 4 & ~below);
    cells &= below;
  }
  return column;
}

class PackedBoard {
 public:
  explicit PackedBoard(const Board& board) : width_(board.width) {
    for (int x = 0; x < width_; ++x) {
      for (int level = 0; level < board.height; ++level) {
        columns_[x] |= Column{board.cells[level][x]} << 4 * level;
      }
      left_ += std::popcount(bricks_in(columns_[x]));
      if (gaps_in(columns_[x]) != 0) unsettled_ |= 1U << x;
    }
  }

  friend int count_bricks(const PackedBoard& board) { return board.left_; }

  friend void shoot(PackedBoard& board, int x) {
    if (board.columns_[x] == 0) return;
    board.detonate(x, std::countr_zero(std::bit_floor(bricks_in(board.columns_[x]))));
    for (; board.unsettled_ != 0; board.unsettled_ &= board.unsettled_ - 1) {
      Column& column = board.columns_[std::countr_zero(board.unsettled_)];
      column = collapse(column, gaps_in(column));
    }
  }

 private:
  static Column gaps_in(Column column) {
    const Column bricks = bricks_in(column);
    return bricks == 0 ? 0 : ~bricks & kEveryCell & (std::bit_floor(bricks) - 1);
  }

  void detonate(int x, int at) {
    const int reach = static_cast<int>(columns_[x] >> at & 15) - 1;
    if (reach < 0) return;
    columns_[x] &= ~(Column{15} << at);
    unsettled_ |= 1U << x;
    --left_;
    if (reach == 0) return;
    const Column ray = cells_around(at, reach);
    for (Column hit = ray & bricks_in(columns_[x]); hit != 0; hit &= hit - 1) {
      detonate(x, std::countr_zero(hit));
    }
    const int last = std::min(width_ - 1, x + reach);
    for (int other = std::max(0, x - reach); other <= last; ++other) detonate(other, at);
  }

  std::array<Column, kMaxSide> columns_{};
  int width_;
  int left_ = 0;
  unsigned unsettled_ = 0;  // A bit for each column that may have gaps.
};

}  // namespace

void solve_bitboard(const Board& board, Search<Shots>& search) {
  search_exhaustively(board, PackedBoard(board), search);
}

}  // namespace puzzlebench::bricks
