// Included once for each vector target.
#if defined(PUZZLEBENCH_BRICKS_EXPLORER_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef PUZZLEBENCH_BRICKS_EXPLORER_INL
#undef PUZZLEBENCH_BRICKS_EXPLORER_INL
#else
#define PUZZLEBENCH_BRICKS_EXPLORER_INL
#endif

#include <bit>
#include <span>

#include "puzzlebench/core/bricks/variants/fast/ideas.hpp"
#include "puzzlebench/core/bricks/variants/fast/nodes-inl.hpp"

// The search tree of `fast`, and every rule that cuts it.
//
// A 1 that has no bomb above it affects nothing else, so the shot that removes it can wait until
// just before the bomb below it, or until the end. A move therefore digs to a column's first bomb
// and sets it off, and the shots left at the end remove one brick each.
//
// Write a line of play as the columns of its moves. Each rule below drops a line only if another
// that is as good comes before it in dictionary order. So the first optimal line survives all the
// rules together, in whatever order nodes are visited.

HWY_BEFORE_NAMESPACE();
namespace puzzlebench::bricks::HWY_NAMESPACE {

/// The best line found for one board, and the blasts spent on it.
struct Record {
  Word left = ~Word{0} >> 1;
  Word path = 0;
  Word moves = 0;
  Word blasts = 0;
};

/// Depth-first search with a node in each lane. Most moves end their line, so only the others wait
/// for gravity, until there is a vector of them.
template <int Planes>
class Explorer {
 public:
  using Nodes = Node<Planes>;

  Explorer(Ideas ideas, std::span<Record> records) : ideas_(ideas), records_(records) {}

  /// Starts on up to a vector of boards, whose records are those from `first` on. A board with
  /// more than `most_shots` is left alone.
  HWY_FLATTEN void admit(std::span<const Board> boards, std::size_t first, Word most_shots) {
    std::array<Word, L::count> shots{};
    for (std::size_t lane = 0; lane < boards.size(); ++lane) shots[lane] = boards[lane].shots;
    Nodes node;
    node.position.pack(boards);
    node.shots = L::load(shots.data());
    node.owner = hn::Iota(L::tag, first);
    node.path = node.moves = node.margins.nibbles = L::zero();
    // Floating bricks fall after the first hit, whatever it removes, so that shot cannot wait.
    node.single = VecFromMask(L::tag, node.position.floats()) | always_single();
    const Mask live = And(L::first(boards.size()), node.shots < L::all(most_shots + 1));
    record(node, count(node.position.bricks()), live);
    open(node, L::zero(), live);
  }

  /// The roots of all that is still to be searched.
  const NodeStack<Planes>& unsearched() {
    while (!unsettled_.empty()) settle();
    return ready_;
  }

  /// Takes on one of another explorer's unsearched nodes.
  void adopt(const NodeStack<Planes>& nodes, std::size_t index) {
    Nodes node;
    nodes.peek(index, node);
    ready_.push(node, L::first(1));
  }

  [[nodiscard]] bool has_full_vector() const {
    return ready_.size() + unsettled_.size() >= L::count;
  }

  /// Works on one vector of nodes. Returns false if none are left.
  bool step() {
    if (unsettled_.size() >= L::count || (ready_.size() < L::count && !unsettled_.empty())) {
      settle();
    } else if (!ready_.empty()) {
      fire();
    } else {
      return false;
    }
    return true;
  }

 private:
  [[nodiscard]] HWY_INLINE V always_single() const { return L::all(ideas_.dig ? 0 : ~Word{0}); }

  /// The bricks at which a move ends.
  static HWY_INLINE Cells stoppers(const Nodes& node) {
    return with_common(node.position.bombs(), node.position.bricks(), in_every_word(node.single));
  }

  /// Tries the leftmost move that each node has left.
  HWY_FLATTEN HWY_NOINLINE void fire() {
    Nodes node;
    Mask live = ready_.pop(node);
    node.owner = IfThenElseZero(live, node.owner);
    const V best = L::look_up(&records_[0].left, hn::ShiftLeft<2>(node.owner));
    live = And(live, L::nonzero(best));  // Nothing beats an empty board.

    const Columns aim = IfThenElseZero(live, leftmost(node.columns));
    const Cells bricks = node.position.bricks();
    const Cells buried = beneath(stoppers(node));
    const Cells dug = (bricks - buried) & cells_of(aim);
    const Cells hit = node.position.blast(dug);
    const Columns set_off = columns_of(hit & (stoppers(node) - buried));
    const Columns changed = columns_of(hit & bricks);
    const V column = first_number(aim);
    const V cost = count(dug);

    Nodes child = node;
    child.position.remove(hit);
    child.shots = node.shots - cost;
    child.path = node.path | (column << (L::all(60) - hn::ShiftLeft<2>(node.moves & L::all(15))));
    child.moves = node.moves + L::all(1);
    // Bricks may float before the first move, and then every column may change.
    child.columns =
        IfThenElse(L::nonzero(node.moves), changed, OrAnd(changed, node.single, L::all(kOneLevel)));
    count_blasts(node.owner, live);
    const V left = count(bricks - hit);
    const Mask improves = And(live, left < best + child.shots);
    if (L::any(improves)) record(child, left, improves);

    // Twins: two moves that set each other off have the same blast. The earlier took one shot, so
    // its line can still dig all that this one has dug.
    const Mask follower = L::nonzero(node.follows & aim);
    const Mask twin = And(follower, L::nonzero(set_off & node.leader));
    const Mask goes_on = AndNot(twin, And(live, L::nonzero(child.shots)));
    if (L::any(goes_on)) unsettled_.push(child, goes_on);
    if (ideas_.twins) {
      const Mask leads = AndNot(follower, cost == L::all(1));
      node.leader = IfThenElse(leads, aim, node.leader);
      node.follows = IfThenElse(leads, set_off, node.follows);
    }

    node.margins.note(column, changed);
    // Cover: a bomb that this blast sets off has its whole blast inside this one, so as a last
    // shot it cannot remove more.
    const Mask last_shot = node.shots == L::all(ideas_.cover ? 1 : 0);
    node.columns = AndNot(IfThenElse(last_shot, set_off, aim), node.columns);
    ready_.push(node, And(live, L::nonzero(node.columns)));
  }

  HWY_FLATTEN HWY_NOINLINE void settle() {
    Nodes node;
    const Mask live = unsettled_.pop(node);
    node.position.settle();
    node.single = always_single();
    // One order: a move that lies wholly to the left of the last one commutes with it. Neither
    // touches the other's columns, and a ray that crossed empty cells there still does. The line
    // that plays it first comes earlier. This holds back through every move that it stays left of.
    const Columns played_earlier = node.margins.keep_left_of(node.columns);
    open(node, ideas_.one_order ? played_earlier : L::zero(), live);
  }

  /// Finds the moves of settled nodes: the columns whose first bomb is within their shots.
  HWY_INLINE void open(Nodes& node, Columns excluded, Mask live) {
    const Cells targets = stoppers(node) - beneath(stoppers(node));
    const Cells too_deep = down_by(down(node.position.bricks()), node.shots - L::all(1));
    node.columns = AndNot(excluded, columns_of(targets - too_deep));
    node.leader = node.follows = L::zero();
    ready_.push(node, And(live, L::nonzero(node.columns)));
  }

  /// Keeps the lines that beat their board's record when their spare shots take a brick each.
  HWY_INLINE void record(const Nodes& node, V bricks, Mask live) {
    const auto lefts = L::to_array(IfThenElseZero(node.shots < bricks, bricks - node.shots));
    const auto owners = L::to_array(node.owner);
    const auto paths = L::to_array(node.path);
    const auto moves = L::to_array(node.moves);
    for (std::uint64_t lanes = L::bits(live); lanes != 0; lanes &= lanes - 1) {
      const int lane = std::countr_zero(lanes);
      Record& best = records_[owners[lane]];
      const bool better = lefts[lane] < best.left;
      best.path = better ? paths[lane] : best.path;
      best.moves = better ? moves[lane] : best.moves;
      best.left = std::min(best.left, lefts[lane]);
    }
  }

  HWY_INLINE void count_blasts(V owner, Mask live) {
    if (records_.size() == 1) {
      records_[0].blasts += L::how_many(live);
      return;
    }
    const auto owners = L::to_array(owner);
    const auto blasts = L::to_array(IfThenElseZero(live, L::all(1)));
    for (std::size_t lane = 0; lane < L::count; ++lane)
      records_[owners[lane]].blasts += blasts[lane];
  }

  Ideas ideas_;
  std::span<Record> records_;
  NodeStack<Planes> ready_;
  NodeStack<Planes, Nodes::kUnsettledWords> unsettled_;
};

}  // namespace puzzlebench::bricks::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
