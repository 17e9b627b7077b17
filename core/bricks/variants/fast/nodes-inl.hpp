// Included once for each vector target.
#if defined(PUZZLEBENCH_BRICKS_NODES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef PUZZLEBENCH_BRICKS_NODES_INL
#undef PUZZLEBENCH_BRICKS_NODES_INL
#else
#define PUZZLEBENCH_BRICKS_NODES_INL
#endif

#include <algorithm>
#include <vector>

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
    V edge = first_number(changed);
    edge = edge | hn::ShiftLeft<8>(edge);
    edge = edge | hn::ShiftLeft<16>(edge);
    edge = edge | hn::ShiftLeft<32>(edge);
    // A move ends before the edge if margin + edge carries out of its four bits.
    const V even = (nibbles & L::all(15 * kLowBits)) + edge;
    const V odd = (hn::ShiftRight<4>(nibbles) & L::all(15 * kLowBits)) + edge;
    V kept = OrAnd(hn::ShiftRight<4>(even) & L::all(kLowBits), odd, L::all(kLowBits << 4));
    nibbles = nibbles & (hn::ShiftLeft<4>(kept) - kept);
    kept = (kept | hn::ShiftRight<3>(kept)) & L::all(3 * kLowBits);
    kept = (kept | hn::ShiftRight<6>(kept)) & L::all(15 * kColumnZero);
    kept = (kept | hn::ShiftRight<12>(kept)) & L::all(0x0000'00FF'0000'00FF);
    return (kept | hn::ShiftRight<24>(kept)) & L::all(kOneLevel);
  }
};

/// A node of the search in each lane.
template <int Planes>
struct Node {
  Position<Planes> position;
  V shots;  ///< Those that remain.
  V owner;  ///< Which board of the sweep this descends from.
  V path;   ///< The column of each move so far, four bits each from the top of the word.
  V moves;
  Margins margins;
  /// The moves still to try. While its bricks fall, the columns that the last move changed.
  Columns columns;
  V single;            ///< All ones if a move here is one shot, with no digging.
  Columns last_moves;  ///< Those that take all the shots.
  Columns leader;      ///< An earlier move from here,
  V leader_cost;       ///< the shots that it took,
  Columns followers;   ///< and the moves whose bombs it set off.

  static constexpr std::size_t kBoardWords = std::size_t{4} * Planes;
  static constexpr std::size_t kFallingWords = kBoardWords + 6;
  static constexpr std::size_t kWords = kFallingWords + 5;

  /// The bricks at which a move ends.
  [[nodiscard]] HWY_INLINE Cells stoppers() const {
    return with_common(position.bombs(), position.bricks(), in_every_word(single));
  }

  /// The moves are the columns whose first bomb is within the shots.
  HWY_INLINE void find_moves(Columns excluded) {
    const Cells targets = stoppers() - beneath(stoppers());
    const Cells deepest = down_by(position.bricks(), shots - L::all(1));
    columns = AndNot(excluded, columns_of(targets - down(deepest)));
    last_moves = columns_of(targets & deepest);
    leader = leader_cost = followers = L::zero();
  }

  /// The child of a move, before its bricks fall.
  [[nodiscard]] HWY_INLINE Node after(V column, V cost, const Cells& hit, Columns changed) const {
    Node child = *this;
    child.position.remove(hit);
    child.shots = shots - cost;
    child.path = path | (column << (L::all(60) - hn::ShiftLeft<2>(moves & L::all(15))));
    child.moves = moves + L::all(1);
    // Bricks may float before the first move, and then every column may change.
    child.columns =
        IfThenElse(L::nonzero(moves), changed, OrAnd(changed, single, L::all(kOneLevel)));
    return child;
  }

  /// Visits the first `Words` words in the order above.
  template <std::size_t Words, class Self, class Visit>
  static HWY_INLINE void for_each_word(Self& node, const Visit& visit) {
    const auto each = [&](auto&... word) HWY_ATTR { (visit(word), ...); };
    HWY_UNROLL(4)
    for (auto& plane : node.position.planes) each(plane.w0, plane.w1, plane.w2, plane.w3);
    if constexpr (Words >= kFallingWords) {
      each(node.shots, node.owner, node.path, node.moves, node.margins.nibbles, node.columns);
    }
    if constexpr (Words == kWords) {
      each(node.single, node.last_moves, node.leader, node.leader_cost, node.followers);
    }
  }
};

/// A stack of nodes that are pushed and popped a vector at a time. Each of the first `Words`
/// words of a node has an array of its own.
template <int Planes, std::size_t Words = Node<Planes>::kWords>
class NodeStack {
 public:
  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] bool empty() const { return size_ == 0; }

  HWY_INLINE void push(const Node<Planes>& node, Mask chosen) {
    if (size_ + L::count > capacity_) grow();
    Word* to = words_.data() + size_;
    const std::size_t stride = capacity_;
    const puzzlebench::HWY_NAMESPACE::Squeeze<Word> squeeze(chosen);
    Node<Planes>::template for_each_word<Words>(node, [&](V word) HWY_ATTR {
      squeeze.store(word, to);
      to += stride;
    });
    size_ += L::how_many(chosen);
  }

  /// Takes a vector of nodes, or as many as there are, and returns the lanes that hold one.
  HWY_INLINE Mask pop(Node<Planes>& node) {
    const std::size_t taken = std::min(size_, L::count);
    size_ -= taken;
    peek(size_, node);
    return L::first(taken);
  }

  /// The node at `index` in lane 0, and those above it in the others.
  HWY_INLINE void peek(std::size_t index, Node<Planes>& node) const {
    assert(index <= size_ && !words_.empty());
    const Word* from = words_.data() + index;
    const std::size_t stride = capacity_;
    Node<Planes>::template for_each_word<Words>(node, [&](V& word) HWY_ATTR {
      word = L::load(from);
      from += stride;
    });
  }

 private:
  HWY_NOINLINE void grow() {
    // Not a power of two, which would put all the arrays in the same cache sets.
    const std::size_t capacity = 2 * capacity_ + 3 * L::count;
    std::vector<Word> words(Words * capacity + L::count);
    for (std::size_t word = 0; word < Words; ++word) {
      std::copy_n(words_.data() + word * capacity_, size_, words.data() + word * capacity);
    }
    words_ = std::move(words);
    capacity_ = capacity;
  }

  std::vector<Word> words_;
  std::size_t capacity_ = 0;
  std::size_t size_ = 0;
};

}  // namespace puzzlebench::bricks::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
