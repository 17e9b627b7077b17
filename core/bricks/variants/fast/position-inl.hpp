// Included once for each vector target.
#if defined(PUZZLEBENCH_BRICKS_POSITION_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef PUZZLEBENCH_BRICKS_POSITION_INL
#undef PUZZLEBENCH_BRICKS_POSITION_INL
#else
#define PUZZLEBENCH_BRICKS_POSITION_INL
#endif

#include <algorithm>
#include <span>

#include "puzzlebench/core/bricks/board.hpp"
#include "puzzlebench/core/bricks/variants/fast/cells-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace puzzlebench::bricks::HWY_NAMESPACE {

/// Where the bombs are, and how far they reach. A bomb is a brick of power 2 or more.
template <int Words, int Reach>
struct Bombs {
  using Set = Cells<Words>;

  /// Element d is the set of bombs that reach more than d cells.
  std::array<Set, Reach> reaching;

  /// The cells that are hit, empty ones too, once the chain from `hit` has ended.
  [[nodiscard]] HWY_INLINE Set blast(Set hit) const {
    for (;;) {
      const Set unlit = reaching[0] - hit;
      hit = spread<up_and_down<Words>, Reach>(hit);
      hit = spread<left_and_right<Words>, std::min(Reach, 4 * Words - 1)>(hit);
      if (!L::any(as_lanes((hit & unlit).merged()))) return hit;
    }
  }

 private:
  /// Adds what the bombs in `hit` reach along one axis, on which no ray is longer than Steps. Rays
  /// start from the longest bombs and pick up shorter ones as they move, as in Horner's rule. A ray
  /// that turns back stays within its bomb's reach, so one set holds both directions.
  template <auto Neighbours, int Steps>
  [[nodiscard]] HWY_INLINE Set spread(const Set& hit) const {
    Set rays{};
    HWY_UNROLL(8)
    for (int distance = Steps - 1; distance >= 0; --distance) {
      rays = Neighbours(rays | (hit & reaching[distance]));
    }
    return hit | rays;
  }
};

/// A board in each lane, of up to 4 * Words columns and with powers up to Power. Plane p is the set
/// of cells whose power has bit p, so boards of low powers take fewer planes and shorter blasts.
template <int Words, int Power>
struct Position {
  static constexpr int kPlanes = std::bit_width(unsigned{Power});
  static constexpr int kReach = Power - 1;
  using Set = Cells<Words>;

  std::array<Set, kPlanes> planes;

  /// Takes boards[chosen[0]] into lane 0, and so on. Further lanes are empty.
  HWY_INLINE void pack(std::span<const Board> boards, std::span<const std::uint32_t> chosen) {
    assert(chosen.size() <= L::count);
    // Part i has levels i, i + 4, i + 8 and i + 12 of each column, at four bits each. Its words
    // hold four neighbouring columns each.
    std::array<std::array<std::array<Word, L::count>, Words>, 4> parts{};
    for (std::size_t lane = 0; lane < chosen.size(); ++lane) {
      const auto& rows = boards[chosen[lane]].cells;
      for (int part = 0; part < 4; ++part) {
        std::array<std::uint16_t, kMaxSide> columns;
        for (int x = 0; x < kMaxSide; ++x) {
          columns[x] =
              static_cast<std::uint16_t>(rows[part][x] | rows[part + 4][x] << 4 |
                                         rows[part + 8][x] << 8 | rows[part + 12][x] << 12);
        }
        const auto words = std::bit_cast<std::array<Word, kMaxSide / 4>>(columns);
        for (int word = 0; word < Words; ++word) parts[part][word][lane] = words[word];
      }
    }
    planes = {};
    HWY_UNROLL(4)
    for (int part = 0; part < 4; ++part) {
      const Set powers = deal_columns(
          Set::of([&](int word) HWY_ATTR { return as_fields(L::load(parts[part][word].data())); }));
      for (int plane = 0; plane < kPlanes; ++plane) {
        planes[plane] = planes[plane] | Set::of([&](int word) HWY_ATTR {
                          return (powers[word] >> plane & 0x1111) << part;
                        });
      }
    }
  }

  /// The bricks of a power above `power`: a comparison from the lowest bit up.
  [[nodiscard]] HWY_INLINE Set above(int power) const {
    Set greater{};
    HWY_UNROLL(4)
    for (int plane = 0; plane < kPlanes; ++plane) {
      greater = (power >> plane & 1) != 0 ? greater & planes[plane] : greater | planes[plane];
    }
    return greater;
  }

  [[nodiscard]] HWY_INLINE Set bricks() const { return above(0); }

  [[nodiscard]] HWY_INLINE Bombs<Words, kReach> bombs() const {
    Bombs<Words, kReach> found;
    HWY_UNROLL(8)
    for (int distance = 0; distance < kReach; ++distance) {
      found.reaching[distance] = above(distance + 1);
    }
    return found;
  }

  [[nodiscard]] HWY_INLINE Mask floats() const {
    return L::nonzero(as_lanes((bricks().down() - bricks()).merged()));
  }

  HWY_INLINE void remove(const Set& cells) {
    for (Set& plane : planes) plane = plane - cells;
  }

  /// A brick falls by the number of holes below it, one binary digit at a time.
  HWY_INLINE void apply_gravity() {
    const Set all = bricks();
    Set holes = Set::of([&](int word) HWY_ATTR { return ~all[word]; });
    fall<1>(holes);
    fall<2>(holes);
    fall<4>(holes);
    // Few bricks are left above eight holes.
    const Set above_holes = Set::of([&](int word) HWY_ATTR { return -holes[word]; });
    if (L::any(as_lanes((all & above_holes).merged()))) fall<8>(holes);
  }

 private:
  /// Drops the bricks that have an odd number of `holes` below, and keeps every second hole. The
  /// holes are at least Levels apart.
  template <int Levels>
  HWY_INLINE void fall(Set& holes) {
    const Set falling = Set::of([&](int word) HWY_ATTR {
      Fields odd = (holes[word] << Levels) - holes[word];
      HWY_UNROLL(4)
      for (int span = Levels; span < kFieldBits; span *= 2) odd ^= odd << span;
      return odd;
    });
    for (Set& plane : planes) {
      plane = (plane - falling) |
              Set::of([&](int word) HWY_ATTR { return (plane[word] & falling[word]) >> Levels; });
    }
    holes = holes - falling;
  }
};

}  // namespace puzzlebench::bricks::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
