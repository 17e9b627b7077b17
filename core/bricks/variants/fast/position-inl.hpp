// Included once for each vector target.
#if defined(PUZZLEBENCH_BRICKS_POSITION_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef PUZZLEBENCH_BRICKS_POSITION_INL
#undef PUZZLEBENCH_BRICKS_POSITION_INL
#else
#define PUZZLEBENCH_BRICKS_POSITION_INL
#endif

#include <algorithm>
#include <span>
#include <utility>

#include "puzzlebench/core/bricks/board.hpp"
#include "puzzlebench/core/bricks/variants/fast/cells-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace puzzlebench::bricks::HWY_NAMESPACE {

using Bytes = puzzlebench::HWY_NAMESPACE::Lanes<std::uint8_t>;

inline const std::uint8_t* bytes_of(const Board& board) {
  return reinterpret_cast<const std::uint8_t*>(&board.cells);
}

/// How many bits the greatest power on these boards takes, and at least 2.
inline int planes_needed(std::span<const Board> boards) {
  auto powers = Bytes::zero();
  for (const Board& board : boards) {
    for (std::size_t at = 0; at < sizeof board.cells; at += Bytes::count) {
      powers = powers | Bytes::load(bytes_of(board) + at);
    }
  }
  if (Bytes::any(powers & Bytes::all(8))) return 4;
  return Bytes::any(powers & Bytes::all(4)) ? 3 : 2;
}

/// A board in each lane. Plane p is the set of cells whose power has bit p, so boards of low
/// powers take fewer planes and shorter blasts. A bomb is a brick of power 2 or more.
template <int Planes>
struct Position {
  static constexpr int kReach = std::min(kMaxPower, (1 << Planes) - 1) - 1;

  std::array<Cells, Planes> planes;

  /// Lanes beyond the boards are empty.
  HWY_INLINE void pack(std::span<const Board> boards) {
    assert(boards.size() <= L::count && planes_needed(boards) <= Planes);
    std::array<std::array<std::array<Word, L::count>, 4>, Planes> words;
    for (std::size_t lane = 0; lane < L::count; ++lane) {
      for (int plane = 0; plane < Planes; ++plane) {
        for (std::size_t word = 0; word < 4; ++word) {
          words[plane][word][lane] =
              lane < boards.size() ? bit_of_each(bytes_of(boards[lane]) + 64 * word, plane) : 0;
        }
      }
    }
    for (int plane = 0; plane < Planes; ++plane) {
      const auto& [a, b, c, d] = words[plane];
      planes[plane] =
          deal_levels({L::load(a.data()), L::load(b.data()), L::load(c.data()), L::load(d.data())});
    }
  }

  /// The bricks of a power above `Power`: a comparison from the lowest bit up.
  template <int Power>
  [[nodiscard]] HWY_INLINE Cells above() const {
    Cells greater = no_cells();
    for (int plane = 0; plane < Planes; ++plane) {
      greater = (Power >> plane & 1) != 0 ? greater & planes[plane] : greater | planes[plane];
    }
    return greater;
  }

  [[nodiscard]] HWY_INLINE Cells bricks() const { return above<0>(); }
  [[nodiscard]] HWY_INLINE Cells bombs() const { return above<1>(); }

  [[nodiscard]] HWY_INLINE Mask floats() const {
    return L::nonzero(merged(down(bricks()) - bricks()));
  }

  /// The cells that are hit, empty ones too, once the chain from `hit` has ended.
  [[nodiscard]] HWY_INLINE Cells blast(Cells hit) const {
    const Reaching reaching = reaches(std::make_index_sequence<kReach>{});
    for (;;) {
      const Cells unlit = reaching[0] - hit;
      hit = spread<up, down<1>>(spread<left, right>(hit, reaching), reaching);
      if (!L::any(merged(hit & unlit))) return hit;
    }
  }

  HWY_INLINE void remove(const Cells& cells) {
    for (Cells& plane : planes) plane = plane - cells;
  }

  /// Gravity. A brick falls by the number of holes below it, one binary digit at a time.
  HWY_INLINE void apply_gravity() {
    Cells holes = in_every_word(L::all(~Word{0})) - bricks();
    fall<1>(holes);
    fall<2>(holes);
    fall<4>(holes);
    fall<8>(holes);
  }

 private:
  /// Element d is the set of bombs that reach more than d cells.
  using Reaching = std::array<Cells, kReach>;

  template <std::size_t... Distance>
  [[nodiscard]] HWY_INLINE Reaching reaches(std::index_sequence<Distance...> /*all*/) const {
    return {above<Distance + 1>()...};
  }

  /// Adds what the bombs in `hit` reach along one axis. Rays start from the longest bombs and pick
  /// up shorter ones as they move, as in Horner's rule. A ray that turns back stays within its
  /// bomb's reach, so one set holds both directions, which saves registers. Only the last two steps
  /// keep them apart, which shortens the chain of instructions.
  template <auto Forth, auto Back>
  static HWY_INLINE Cells spread(const Cells& hit, const Reaching& reaching) {
    Cells rays = hit & reaching[kReach - 1];
    HWY_UNROLL(8)
    for (int distance = kReach - 2; distance > 0; --distance) {
      rays = with_common(Forth(rays) | Back(rays), hit, reaching[distance]);
    }
    return hit | Forth(with_common(Forth(rays), hit, reaching[0])) |
           Back(with_common(Back(rays), hit, reaching[0]));
  }

  /// Drops the bricks that have an odd number of `holes` below, and keeps every second hole.
  template <int Levels>
  HWY_INLINE void fall(Cells& holes) {
    const Cells falling = odd_from_below(holes);
    for (Cells& plane : planes) plane = (plane - falling) | down<Levels>(plane & falling);
    holes = holes - falling;
  }

  /// One bit of each of 64 bytes.
  static HWY_INLINE Word bit_of_each(const std::uint8_t* bytes, int bit) {
    const auto wanted = Bytes::all(static_cast<std::uint8_t>(1 << bit));
    Word word = 0;
    for (std::size_t at = 0; at < 64; at += Bytes::count) {
      word |= Bytes::bits(TestBit(Bytes::load(bytes + at), wanted)) << at;
    }
    return word;
  }
};

}  // namespace puzzlebench::bricks::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
