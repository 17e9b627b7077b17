// Included once for each vector target.
#if defined(PUZZLEBENCH_BRICKS_CELLS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef PUZZLEBENCH_BRICKS_CELLS_INL
#undef PUZZLEBENCH_BRICKS_CELLS_INL
#else
#define PUZZLEBENCH_BRICKS_CELLS_INL
#endif

#include <bit>
#include <cassert>

#include "puzzlebench/core/bricks/variants/fast/line.hpp"
#include "puzzlebench/core/simd/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace puzzlebench::bricks::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using L = puzzlebench::HWY_NAMESPACE::Lanes<Word>;
using V = L::Vector;
using Mask = L::Mask;

/// A set of columns in each lane: bit x is column x.
using Columns = V;

/// A set of cells of a 16 by 16 board in each lane. A level is 16 bits, with column 0 the lowest.
/// Levels are dealt round the four words, so that a step up or down renames three words and
/// shifts one:
///
///              63      48 47      32 31      16 15       0
///     word 3  [ level 15 ][ level 11 ][ level 7  ][ level 3  ]
///     word 2  [ level 14 ][ level 10 ][ level 6  ][ level 2  ]
///     word 1  [ level 13 ][ level 9  ][ level 5  ][ level 1  ]
///     word 0  [ level 12 ][ level 8  ][ level 4  ][ level 0  ]
struct Cells {
  V w0, w1, w2, w3;
};

inline constexpr Word kColumnZero = 0x0001'0001'0001'0001;
inline constexpr Word kOneLevel = 0xFFFF;

HWY_INLINE Cells in_every_word(V word) { return {word, word, word, word}; }
HWY_INLINE Cells no_cells() { return in_every_word(L::zero()); }

HWY_INLINE Cells operator|(const Cells& a, const Cells& b) {
  return {a.w0 | b.w0, a.w1 | b.w1, a.w2 | b.w2, a.w3 | b.w3};
}
HWY_INLINE Cells operator&(const Cells& a, const Cells& b) {
  return {a.w0 & b.w0, a.w1 & b.w1, a.w2 & b.w2, a.w3 & b.w3};
}
HWY_INLINE Cells operator-(const Cells& a, const Cells& b) {
  return {AndNot(b.w0, a.w0), AndNot(b.w1, a.w1), AndNot(b.w2, a.w2), AndNot(b.w3, a.w3)};
}

/// base | (a & b), which is one instruction a word with AVX-512.
HWY_INLINE Cells with_common(const Cells& base, const Cells& a, const Cells& b) {
  return {OrAnd(base.w0, a.w0, b.w0), OrAnd(base.w1, a.w1, b.w1), OrAnd(base.w2, a.w2, b.w2),
          OrAnd(base.w3, a.w3, b.w3)};
}

HWY_INLINE Cells select(Mask lanes, const Cells& yes, const Cells& no) {
  return {IfThenElse(lanes, yes.w0, no.w0), IfThenElse(lanes, yes.w1, no.w1),
          IfThenElse(lanes, yes.w2, no.w2), IfThenElse(lanes, yes.w3, no.w3)};
}

/// Not zero in the lanes that have a cell.
HWY_INLINE V merged(const Cells& cells) { return Or3(cells.w0, cells.w1, cells.w2) | cells.w3; }

HWY_INLINE V count(const Cells& cells) { return L::ones(cells.w0, cells.w1, cells.w2, cells.w3); }

HWY_INLINE Columns columns_of(const Cells& cells) {
  V word = merged(cells);
  word = word | hn::ShiftRight<32>(word);
  return (word | hn::ShiftRight<16>(word)) & L::all(kOneLevel);
}

HWY_INLINE Cells cells_of(Columns columns) {
  columns = columns | hn::ShiftLeft<16>(columns);
  return in_every_word(columns | hn::ShiftLeft<32>(columns));
}

HWY_INLINE Cells up(const Cells& cells) {
  return {hn::ShiftLeft<16>(cells.w3), cells.w0, cells.w1, cells.w2};
}

template <int Levels = 1>
HWY_INLINE Cells down(const Cells& cells) {
  if constexpr (Levels == 0) {
    return cells;
  } else if constexpr (Levels < 4) {
    return down<Levels - 1>({cells.w1, cells.w2, cells.w3, hn::ShiftRight<16>(cells.w0)});
  } else {
    static_assert(Levels % 4 == 0);
    return {hn::ShiftRight<4 * Levels>(cells.w0), hn::ShiftRight<4 * Levels>(cells.w1),
            hn::ShiftRight<4 * Levels>(cells.w2), hn::ShiftRight<4 * Levels>(cells.w3)};
  }
}

/// Down by each lane's own number of levels, 0 to 15.
HWY_INLINE Cells down_by(Cells cells, V levels) {
  cells = select(TestBit(levels, L::all(1)), down<1>(cells), cells);
  cells = select(TestBit(levels, L::all(2)), down<2>(cells), cells);
  const V bits = hn::ShiftLeft<2>(levels & L::all(12));
  return {cells.w0 >> bits, cells.w1 >> bits, cells.w2 >> bits, cells.w3 >> bits};
}

#if HWY_TARGET == HWY_SCALAR
HWY_INLINE V word_left(V word) { return hn::ShiftRight<1>(word) & L::all(~(kColumnZero << 15)); }
HWY_INLINE V word_right(V word) { return (word + word) & L::all(~kColumnZero); }
#else
// With each level as a 16-bit lane, nothing passes from one to the next.
HWY_INLINE V word_left(V word) {
  return BitCast(L::tag,
                 hn::ShiftRight<1>(BitCast(hn::Repartition<std::uint16_t, L::Tag>(), word)));
}
HWY_INLINE V word_right(V word) {
  const auto levels = BitCast(hn::Repartition<std::uint16_t, L::Tag>(), word);
  return BitCast(L::tag, levels + levels);
}
#endif

HWY_INLINE Cells left(const Cells& cells) {
  return {word_left(cells.w0), word_left(cells.w1), word_left(cells.w2), word_left(cells.w3)};
}
HWY_INLINE Cells right(const Cells& cells) {
  return {word_right(cells.w0), word_right(cells.w1), word_right(cells.w2), word_right(cells.w3)};
}

/// The cells that have a member of `cells` somewhere above them.
HWY_INLINE Cells beneath(const Cells& cells) {
  V higher_groups = hn::ShiftRight<16>(merged(cells));
  higher_groups = higher_groups | hn::ShiftRight<16>(higher_groups);
  const V w3 = higher_groups | hn::ShiftRight<32>(higher_groups);
  const V w2 = w3 | cells.w3;
  const V w1 = w2 | cells.w2;
  return {w1 | cells.w1, w1, w2, w3};
}

/// The cells that have an odd number of members of `cells` at or below them.
HWY_INLINE Cells odd_from_below(const Cells& cells) {
  const V to1 = cells.w0 ^ cells.w1;
  const V to2 = to1 ^ cells.w2;
  const V to3 = to2 ^ cells.w3;
  V lower_groups = hn::ShiftLeft<16>(to3);
  lower_groups = lower_groups ^ hn::ShiftLeft<16>(lower_groups);
  lower_groups = lower_groups ^ hn::ShiftLeft<32>(lower_groups);
  return {cells.w0 ^ lower_groups, to1 ^ lower_groups, to2 ^ lower_groups, to3 ^ lower_groups};
}

/// Cells from words that hold levels 0 to 3, 4 to 7 and so on: a 4 by 4 transposition.
HWY_INLINE Cells deal_levels(Cells words) {
  const auto trade = [](V& low, V& high, int bits, Word keep) HWY_ATTR {
    const V differences = (ShiftRightSame(low, bits) ^ high) & L::all(keep);
    low = low ^ ShiftLeftSame(differences, bits);
    high = high ^ differences;
  };
  trade(words.w0, words.w1, 16, 0x0000'FFFF'0000'FFFF);
  trade(words.w2, words.w3, 16, 0x0000'FFFF'0000'FFFF);
  trade(words.w0, words.w2, 32, 0x0000'0000'FFFF'FFFF);
  trade(words.w1, words.w3, 32, 0x0000'0000'FFFF'FFFF);
  return words;
}

/// The leftmost of the columns, as a set.
HWY_INLINE Columns leftmost(Columns columns) { return columns & (L::zero() - columns); }

/// The numbers of the rightmost and of the leftmost column of a set. Below 16 if it is empty.
HWY_INLINE V last_number(Columns columns) {
  assert(!L::any(hn::ShiftRight<kMaxSide>(columns)));
#if HWY_TARGET == HWY_SCALAR
  return L::all(std::bit_width(GetLane(columns) >> 1));
#else
  // It is the exponent of the set as a float, whose bias of 127 is one short of a multiple of 16.
  const hn::Repartition<std::int32_t, L::Tag> halves;
  const auto real = ConvertTo(hn::Repartition<float, L::Tag>(), BitCast(halves, columns));
  return (hn::ShiftRight<23>(BitCast(L::tag, real)) + L::all(1)) & L::all(15);
#endif
}
HWY_INLINE V first_number(Columns columns) { return last_number(leftmost(columns)); }

}  // namespace puzzlebench::bricks::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
