// Included once for each vector target.
#if defined(PUZZLEBENCH_LANES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef PUZZLEBENCH_LANES_INL
#undef PUZZLEBENCH_LANES_INL
#else
#define PUZZLEBENCH_LANES_INL
#endif

#include <hwy/highway.h>

#include <array>
#include <bit>
#include <cstdint>

// The solvers use vectors vertically: a lane is a whole position, and lanes never mix. So one
// source serves any number of lanes, down to the portable target's single one.

HWY_BEFORE_NAMESPACE();
namespace puzzlebench::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

/// A full vector of unsigned words.
template <class Word>
struct Lanes {
  using Tag = hn::ScalableTag<Word>;
  using Vector = hn::Vec<Tag>;
  using Mask = hn::Mask<Tag>;
  static constexpr Tag tag{};
  static constexpr std::size_t count = hn::MaxLanes(Tag{});

  static HWY_INLINE Vector all(Word word) { return hn::Set(tag, word); }
  static HWY_INLINE Vector zero() { return hn::Zero(tag); }
  static HWY_INLINE Vector load(const Word* from) { return hn::LoadU(tag, from); }
  static HWY_INLINE void store(Vector words, Word* to) { hn::StoreU(words, tag, to); }

  static HWY_INLINE Mask first(std::size_t lanes) { return hn::FirstN(tag, HWY_MIN(lanes, count)); }
  static HWY_INLINE Mask nonzero(Vector words) { return hn::Ne(words, zero()); }
  static HWY_INLINE bool any(Mask lanes) { return !hn::AllFalse(tag, lanes); }
  static HWY_INLINE bool any(Vector words) { return any(nonzero(words)); }
  static HWY_INLINE std::size_t how_many(Mask lanes) { return hn::CountTrue(tag, lanes); }

  /// The lanes in which two words have a bit in common.
  static HWY_INLINE Mask meet(Vector first, Vector second) {
    // Only with AVX-512 does Highway's test, which is one instruction there, take several bits.
    return HWY_TARGET == HWY_AVX3 ? hn::TestBit(first, second) : nonzero(first & second);
  }

  /// The number of set bits in each lane, over a few vectors of 64-bit words.
  static HWY_INLINE Vector ones(auto... words) {
#if HWY_TARGET == HWY_SCALAR
    return (hn::PopulationCount(words) + ...);
#else
    // Highway counts bytes, and would widen the counts of each word separately, in three steps.
    const hn::Repartition<std::uint8_t, Tag> bytes;
    return hn::SumsOf8((hn::PopulationCount(hn::BitCast(bytes, words)) + ...));
#endif
  }

  /// A bit for each lane that is chosen.
  static HWY_INLINE std::uint64_t bits(Mask lanes) {
    std::uint64_t bits = 0;
    hn::StoreMaskBits(tag, lanes, reinterpret_cast<std::uint8_t*>(&bits));
    return bits;
  }

  static HWY_INLINE std::array<Word, count> to_array(Vector words) {
    std::array<Word, count> array;
    store(words, array.data());
    return array;
  }

  /// table[index] in each lane.
  static HWY_INLINE Vector look_up(const Word* table, Vector index) {
    return hn::GatherIndex(tag, table, hn::BitCast(hn::RebindToSigned<Tag>{}, index));
  }

  /// Like look_up, for a table of `Size` words. It uses shuffles, which are several times quicker
  /// than a gather. They read whole vectors: one if the table fits in one, and otherwise two at a
  /// time.
  template <std::size_t Size>
  static HWY_INLINE Vector look_up_among(const Word* table, Vector index) {
    if constexpr (Size > 4 * count || count == 1) {
      return look_up(table, index);
    } else {
      constexpr std::size_t kAtOnce = kVectorsInShuffle * count;
      const auto signed_index = hn::BitCast(hn::RebindToSigned<Tag>{}, index);
      Vector found = shuffle<(Size > count)>(table, index);
      HWY_UNROLL(4)
      for (std::size_t first = kAtOnce; first < Size; first += kAtOnce) {
        const auto later = hn::BitCast(hn::RebindToSigned<Tag>{},
                                       all(static_cast<Word>(first - 1))) < signed_index;
        found =
            hn::IfThenElse(hn::RebindMask(tag, later), shuffle<true>(table + first, index), found);
      }
      return found;
    }
  }

 private:
  static constexpr std::size_t kVectorsInShuffle = HWY_TARGET == HWY_AVX3 ? 2 : 1;

  /// table[index] for as many low bits of the index as one instruction takes. Highway 1.0 has no
  /// shuffle of two vectors.
  template <bool BeyondOneVector>
  static HWY_INLINE Vector shuffle(const Word* table, Vector index) {
#if HWY_TARGET == HWY_AVX3
    const auto low = load(table).raw;
    const auto high = BeyondOneVector ? load(table + count).raw : low;
    return Vector{sizeof(Word) == 4 ? _mm512_permutex2var_epi32(low, index.raw, high)
                                    : _mm512_permutex2var_epi64(low, index.raw, high)};
#else
    return hn::TableLookupLanes(load(table), hn::IndicesFromVec(tag, index & all(count - 1)));
#endif
  }
};

/// Writes the chosen lanes of any number of vectors next to each other.
///
/// This is Highway's Compress with its shuffle found once. In Highway 1.0, GCC also copies that
/// function's table to the stack at every call.
template <class Word>
class Squeeze {
 public:
  using L = Lanes<Word>;

  explicit HWY_INLINE Squeeze(typename L::Mask chosen) : chosen_(chosen) {
    if constexpr (L::count <= kMostLanes) {
      const auto places = hn::ShiftLeft<2>(hn::Iota(L::tag, 0));
      lanes_ = (L::all(kOrders[L::bits(chosen)]) >> places) & L::all(L::count - 1);
    }
  }

  /// There must be room for a whole vector.
  HWY_INLINE void store(typename L::Vector words, Word* to) const {
    if constexpr (L::count <= kMostLanes) {
      L::store(hn::TableLookupLanes(words, hn::IndicesFromVec(L::tag, lanes_)), to);
    } else {
      L::store(hn::Compress(words, chosen_), to);
    }
  }

 private:
  static constexpr std::size_t kMostLanes = 8;

  /// For each set of lanes, their numbers in four bits each.
  static constexpr auto kOrders = [] {
    std::array<std::uint32_t, 1U << kMostLanes> orders{};
    for (unsigned set = 1; set < orders.size(); ++set) {
      orders[set] = orders[set & (set - 1)] << 4 | std::countr_zero(set);
    }
    return orders;
  }();

  typename L::Mask chosen_;
  typename L::Vector lanes_;
};

}  // namespace puzzlebench::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
