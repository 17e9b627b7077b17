// Included once for each vector target.
#if defined(PUZZLEBENCH_BRICKS_NODE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef PUZZLEBENCH_BRICKS_NODE_INL
#undef PUZZLEBENCH_BRICKS_NODE_INL
#else
#define PUZZLEBENCH_BRICKS_NODE_INL
#endif

#include <algorithm>

#include "puzzlebench/core/bricks/variants/fast/node_stack.hpp"
#include "puzzlebench/core/bricks/variants/fast/position-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace puzzlebench::bricks::HWY_NAMESPACE {

/// What is known of the moves of a position: four bits for each column, which count the columns
/// to the right of all that its move changes. 0 also stands for a move that has not been tried.
struct Margins {
  V nibbles;

  HWY_INLINE void note(V column, Columns changed) {
    assert(!L::any(L::all(15) < column));
    nibbles = nibbles | ((L::all(15) - last_number(changed)) << hn::ShiftLeft<2>(column));
  }

  /// Keeps only the moves that lie wholly to the left of `changed`, and returns their columns.
  HWY_INLINE Columns keep_left_of(Columns changed) {
    constexpr Word kLowBits = 0x0101'0101'0101'0101;
    const V number = first_number(changed);
    const V edge = as_lanes(in_every_field(number | hn::ShiftLeft<8>(number)));
    // A move ends before the edge if margin + edge carries out of its four bits.
    const V even = (nibbles & L::all(15 * kLowBits)) + edge;
    const V odd = (hn::ShiftRight<4>(nibbles) & L::all(15 * kLowBits)) + edge;
    V kept = OrAnd(hn::ShiftRight<4>(even) & L::all(kLowBits), odd, L::all(kLowBits << 4));
    nibbles = nibbles & (hn::ShiftLeft<4>(kept) - kept);
    kept = (kept | hn::ShiftRight<3>(kept)) & L::all(3 * kLowBits);
    kept = (kept | hn::ShiftRight<6>(kept)) & L::all(0x000F'000F'000F'000F);
    kept = (kept | hn::ShiftRight<12>(kept)) & L::all(0x0000'00FF'0000'00FF);
    return (kept | hn::ShiftRight<24>(kept)) & L::all(kAllColumns);
  }
};

/// Some bits of a word in each lane.
template <int First, int Bits>
struct BitRange {
  static constexpr Word kOnes = (Word{1} << Bits) - 1;

  static HWY_INLINE V of(V word) { return hn::ShiftRight<First>(word) & L::all(kOnes); }
  /// A word that holds `value` in these bits, and nothing else.
  static HWY_INLINE V holding(V value) { return hn::ShiftLeft<First>(value); }
};

/// A node of the search in each lane. Every word costs time whenever a node is moved, so small
/// values share words.
template <int Words, int Power>
struct Node {
  using Set = Cells<Words>;

  /// The moves still to try. While a node's bricks fall, the columns that have just changed.
  using Pending = BitRange<0, 16>;
  using Shots = BitRange<kFirstShotsBit, kShotsBits>;  ///< The shots that remain.
  using Single = BitRange<23, 1>;  ///< Whether a move here is one shot, with no digging.
  using Moves = BitRange<24, 8>;   ///< How many moves have been made.
  using Owner = BitRange<32, 32>;  ///< Which board of the sweep this descends from.

  using LastMoves = BitRange<0, 16>;    ///< The moves that take all the shots.
  using Leader = BitRange<16, 16>;      ///< An earlier move from here, which may have a twin.
  using Followers = BitRange<32, 16>;   ///< The moves whose bombs the leader set off.
  using LeaderCost = BitRange<48, 16>;  ///< The shots that the leader took.

  Position<Words, Power> position;
  V state;  ///< Holds the ranges from Pending to Owner.
  V path;   ///< The column of each move so far, four bits each from the top of the word.
  Margins margins;
  V notes;  ///< Holds the ranges from LastMoves to LeaderCost.

  static constexpr std::size_t kBoardWords = std::size_t{Words} * Position<Words, Power>::kPlanes;

  [[nodiscard]] HWY_INLINE Columns pending() const { return Pending::of(state); }
  [[nodiscard]] HWY_INLINE Columns last_moves() const { return LastMoves::of(notes); }
  [[nodiscard]] HWY_INLINE V shots() const { return Shots::of(state); }
  [[nodiscard]] HWY_INLINE V moves() const { return Moves::of(state); }
  [[nodiscard]] HWY_INLINE V owner() const { return Owner::of(state); }
  [[nodiscard]] HWY_INLINE Mask single() const {
    return TestBit(state, Single::holding(L::all(1)));
  }

  HWY_INLINE void set_pending(Columns columns) {
    state = AndNot(L::all(kAllColumns), state) | columns;
  }
  HWY_INLINE void drop(Columns moves) { state = AndNot(moves, state); }
  HWY_INLINE void set_single(Mask lanes) {
    const V bit = Single::holding(L::all(1));
    state = AndNot(bit, state) | IfThenElseZero(lanes, bit);
  }

  /// The bricks at which a move ends.
  [[nodiscard]] HWY_INLINE Set stoppers() const {
    const Fields all = as_fields(VecFromMask(L::tag, single()));
    const Set bombs = position.above(1);
    return Set::of([&](int word)
                       HWY_ATTR { return bombs[word] | (position.planes[0][word] & all); });
  }

  /// The bricks that would be left if each column lost all but one of the shots to digging.
  [[nodiscard]] HWY_INLINE Set before_last_shot() const {
    return position.bricks().down_by(shots() - L::all(1));
  }

  /// The moves are the columns whose first stopper is within the shots. If bricks float, every
  /// brick is a stopper, and the comparisons still hold.
  HWY_INLINE void find_moves(Columns excluded) {
    const Set kept = before_last_shot();
    set_pending(AndNot(excluded, stoppers().higher_than(kept.down())));
    notes = LastMoves::holding(AndNot(stoppers().higher_than(kept), pending()));
  }

  /// The child of a move, before its bricks fall.
  [[nodiscard]] HWY_INLINE Node after(V column, V cost, const Set& hit, Columns changed) const {
    Node child = *this;
    child.position.remove(hit);
    child.state = state - Shots::holding(cost) + Moves::holding(L::all(1));
    child.path = path | (column << (L::all(60) - hn::ShiftLeft<2>(moves() & L::all(15))));
    // Bricks may float before the first move, and then every column may change.
    const Mask floated = And(single(), moves() == L::zero());
    child.set_pending(IfThenElse(floated, L::all(kAllColumns), changed));
    return child;
  }

  /// Reads the node at `index` into lane 0, and those above it into the others.
  HWY_INLINE void load(const NodeStack& stack, std::size_t index) {
    const Word* from = stack.node(index);
    const std::size_t stride = stack.stride();
    const auto next = [&]() HWY_ATTR { return L::load(std::exchange(from, from + stride)); };
    for (Set& plane : position.planes) {
      for (Fields& word : plane.words) word = as_fields(next());
    }
    state = next();
    path = next();
    margins.nibbles = next();
    notes = next();
  }

  /// The stack must have room for a whole vector.
  HWY_INLINE void push(NodeStack& stack, Mask chosen) const {
    Word* to = stack.extend(L::how_many(chosen));
    const std::size_t stride = stack.stride();
    const puzzlebench::HWY_NAMESPACE::Squeeze<Word> squeeze(chosen);
    const auto put = [&](V word) HWY_ATTR { squeeze.store(word, std::exchange(to, to + stride)); };
    for (const Set& plane : position.planes) {
      for (const Fields word : plane.words) put(as_lanes(word));
    }
    put(state);
    put(path);
    put(margins.nibbles);
    put(notes);
  }

  /// A hash of the position, whose high bits are the best mixed.
  [[nodiscard]] HWY_INLINE V hash() const {
    using Product [[gnu::vector_size(sizeof(V))]] = Word;
    constexpr Word kGoldenRatio = 0x9E37'79B9'7F4A'7C15;
    Product sum{};
    Word factor = 1;
    for (const Set& plane : position.planes) {
      for (const Fields fields : plane.words) {
        const auto word = __builtin_bit_cast(Product, fields);
        sum += (word ^ word >> 32) * (factor *= kGoldenRatio);
      }
    }
    return __builtin_bit_cast(V, sum);
  }
};

/// Takes the top `count` nodes off a stack, and calls visit(node, live) for each vector of them.
/// It may push those that it is given back on the stack. A whole batch is taken at once because a
/// vector that has just been pushed is slow to load.
template <class Nodes>
HWY_INLINE void pop_each(NodeStack& stack, std::size_t count, const auto& visit) {
  const std::size_t end = stack.size();
  stack.shrink(count);
  for (std::size_t index = end - count; index < end; index += L::count) {
    Nodes node;
    node.load(stack, index);
    visit(node, L::first(end - index));
  }
}

}  // namespace puzzlebench::bricks::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
