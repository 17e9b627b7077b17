// Included once for each vector target.
#if defined(PUZZLEBENCH_BRICKS_CELLS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef PUZZLEBENCH_BRICKS_CELLS_INL
#undef PUZZLEBENCH_BRICKS_CELLS_INL
#else
#define PUZZLEBENCH_BRICKS_CELLS_INL
#endif

#include <array>
#include <bit>
#include <cassert>
#include <utility>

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
inline constexpr Word kAllColumns = 0xFFFF;

/// The same bits as a `V`, with each lane cut into four fields of 16 bits. A field holds a set of
/// the cells of one column, with level 0 as its lowest bit. Operators work on each field by itself,
/// and a comparison gives all ones where it holds. This is the compiler's own vector type, because
/// Highway cannot cut up the single lane of its portable target.
using Fields [[gnu::vector_size(sizeof(V))]] = std::uint16_t;
inline constexpr int kFieldBits = 16;

HWY_INLINE Fields as_fields(auto vector) { return __builtin_bit_cast(Fields, vector); }
HWY_INLINE V as_lanes(Fields fields) { return __builtin_bit_cast(V, fields); }

/// The lowest field of each lane, copied to the other three, which must be 0.
HWY_INLINE Fields in_every_field(V lowest) {
  lowest = lowest | hn::ShiftLeft<kFieldBits>(lowest);
  return as_fields(lowest | hn::ShiftLeft<2 * kFieldBits>(lowest));
}

/// The cells that are at or below the highest of `cells`.
HWY_INLINE Fields at_or_below(Fields cells) {
  cells |= cells >> 1;
  cells |= cells >> 2;
  cells |= cells >> 4;
  return cells | cells >> 8;
}

/// The cells that are below all of `cells`.
HWY_INLINE Fields below_all(Fields cells) { return (cells - 1) & ~cells; }

/// A set of cells of a board in each lane. A board of up to 4 * Words columns takes Words words.
/// Columns are dealt round the words, so that a step to the side renames all words but one:
///
///              63        48 47        32 31        16 15         0
///     word 2  [ column 11  ][ column 8   ][ column 5   ][ column 2   ]
///     word 1  [ column 10  ][ column 7   ][ column 4   ][ column 1   ]
///     word 0  [ column 9   ][ column 6   ][ column 3   ][ column 0   ]
template <int Words>
struct Cells {
  std::array<Fields, Words> words;

  HWY_INLINE Fields& operator[](int word) { return words[word]; }
  HWY_INLINE Fields operator[](int word) const { return words[word]; }

  /// The set whose words are make(0), make(1) and so on.
  static HWY_INLINE Cells of(const auto& make) {
    Cells cells;
    HWY_UNROLL(4)
    for (int word = 0; word < Words; ++word) cells[word] = make(word);
    return cells;
  }

  /// Every cell of some columns.
  static HWY_INLINE Cells in(Columns columns) {
    const Fields set = in_every_field(columns);
    return of([&](int word) HWY_ATTR { return as_fields((set & own_bit(word)) == own_bit(word)); });
  }

  HWY_INLINE Cells operator|(const Cells& other) const {
    return of([&](int word) HWY_ATTR { return words[word] | other[word]; });
  }
  HWY_INLINE Cells operator&(const Cells& other) const {
    return of([&](int word) HWY_ATTR { return words[word] & other[word]; });
  }
  HWY_INLINE Cells operator-(const Cells& other) const {
    return of([&](int word) HWY_ATTR { return words[word] & ~other[word]; });
  }

  /// Down by each lane's own number of levels, 0 to 16.
  [[nodiscard]] HWY_INLINE Cells down_by(V levels) const {
    const Fields inside = in_every_field(L::all(0xFFFF) >> levels);
    return of([&](int word)
                  HWY_ATTR { return as_fields(as_lanes(words[word]) >> levels) & inside; });
  }

  [[nodiscard]] HWY_INLINE Cells down() const {
    return of([&](int word) HWY_ATTR { return words[word] >> 1; });
  }

  /// The union of the words. It is not zero in the lanes that have a cell.
  [[nodiscard]] HWY_INLINE Fields merged() const {
    Fields all{};
    for (const Fields word : words) all |= word;
    return all;
  }

  [[nodiscard]] HWY_INLINE V count() const {
    return [&]<int... Index>(std::integer_sequence<int, Index...> /*all*/) HWY_ATTR {
      return L::ones(as_lanes(words[Index])...);
    }(std::make_integer_sequence<int, Words>{});
  }

  /// The columns that have a cell.
  [[nodiscard]] HWY_INLINE Columns columns() const {
    return columns_where([&](int word) HWY_ATTR { return words[word] != 0; });
  }

  /// The columns in which this set reaches higher than `other`. The two must share no cell, or else
  /// `other` must rise from the bottom without a gap.
  [[nodiscard]] HWY_INLINE Columns higher_than(const Cells& other) const {
    return columns_where([&](int word) HWY_ATTR { return words[word] > other[word]; });
  }

 private:
  /// In each field of a word, the bit that stands for its column in a set of columns.
  static HWY_INLINE Fields own_bit(int word) {
    constexpr int kNext = kFieldBits + Words;
    constexpr Word kOne = 1;
    return as_fields(
        L::all((kOne | kOne << kNext | kOne << 2 * kNext | kOne << 3 * kNext) << word));
  }

  static HWY_INLINE Columns columns_where(const auto& holds) {
    V set = as_lanes(
        of([&](int word) HWY_ATTR { return holds(word) ? own_bit(word) : Fields{}; }).merged());
    set = set | hn::ShiftRight<2 * kFieldBits>(set);
    return (set | hn::ShiftRight<kFieldBits>(set)) & L::all(kAllColumns);
  }
};

/// Cells from words that hold columns 0 to 3, 4 to 7 and so on.
template <int Words>
HWY_INLINE Cells<Words> deal_columns(const Cells<Words>& in_order) {
  Cells<Words> dealt{};
  HWY_UNROLL(16)
  for (int x = 0; x < 4 * Words; ++x) {
    const V column = ShiftRightSame(as_lanes(in_order[x / 4]), x % 4 * kFieldBits) & L::all(0xFFFF);
    dealt[x % Words] |= as_fields(ShiftLeftSame(column, x / Words * kFieldBits));
  }
  return dealt;
}

/// The cells that are just above or just below one of `cells`.
template <int Words>
HWY_INLINE Cells<Words> up_and_down(const Cells<Words>& cells) {
  return Cells<Words>::of([&](int word)
                              HWY_ATTR { return (cells[word] + cells[word]) | cells[word] >> 1; });
}

/// The cells that are just beside one of `cells`.
template <int Words>
HWY_INLINE Cells<Words> left_and_right(const Cells<Words>& cells) {
  const Fields before_first = as_fields(hn::ShiftLeft<kFieldBits>(as_lanes(cells[Words - 1])));
  const Fields after_last = as_fields(hn::ShiftRight<kFieldBits>(as_lanes(cells[0])));
  return Cells<Words>::of([&](int word) HWY_ATTR {
    return (word == 0 ? before_first : cells[word - 1]) |
           (word == Words - 1 ? after_last : cells[word + 1]);
  });
}

/// The leftmost of the columns, as a set.
HWY_INLINE Columns leftmost(Columns columns) { return columns & (L::zero() - columns); }

/// The numbers of the rightmost and of the leftmost column of a set. An empty set gives an
/// arbitrary number below 16.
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
