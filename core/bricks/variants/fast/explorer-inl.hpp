// Included once for each vector target.
#if defined(PUZZLEBENCH_BRICKS_EXPLORER_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef PUZZLEBENCH_BRICKS_EXPLORER_INL
#undef PUZZLEBENCH_BRICKS_EXPLORER_INL
#else
#define PUZZLEBENCH_BRICKS_EXPLORER_INL
#endif

#include <span>
#include <utility>

#include "puzzlebench/core/bricks/variants/fast/lines-inl.hpp"
#include "puzzlebench/core/bricks/variants/fast/table.hpp"

// The search tree of `fast`, and every rule that cuts it.
//
// A 1 that has no bomb above it affects nothing else, so the shot that removes it can wait until
// just before the bomb below it, or until the end. A move therefore digs to a column's first bomb
// and sets it off, and the shots left at the end remove one brick each. A last move is one that
// takes all the shots that remain.
//
// Write a line of play as the columns of its moves, and score it by the bricks that it leaves less
// its spare shots. Of the lines with the least score, call the first in dictionary order the main
// line. Until a line as good is found, some node tries each of its moves, by induction along it:
//
// - One-order and twins drop a move only where a line that is as good comes earlier. They judge by
//   the last move and the position before it, whichever line came there. So the child of a main
//   move keeps the next one.
// - Cover and volley drop only last moves that cannot beat the best line so far.
// - The table drops a move that another node has claimed, at the same position with the same shots,
//   and so will try. It also drops a node whose position has been reached with more shots. That is
//   not on the main line, since the same moves would score less from the other.
//
// None of this depends on the order in which nodes are visited, or on which task visits them.

HWY_BEFORE_NAMESPACE();
namespace puzzlebench::bricks::HWY_NAMESPACE {

/// Depth-first search with a node in each lane. Most moves end their line, so only the others wait
/// for gravity, until there is a vector of them.
template <int Planes>
class Explorer {
 public:
  using Nodes = Node<Planes>;

  Explorer(Ideas ideas, BestLines lines) : ideas_(ideas), lines_(lines) {}

  /// Starts on up to a vector of boards, whose lines are those from `first` on. A board with more
  /// than `most_shots` is left alone.
  HWY_FLATTEN HWY_NOINLINE void admit(std::span<const Board> boards, std::size_t first,
                                      Word most_shots) {
    Nodes node;
    node.position.pack(boards);
    std::array<Word, L::count> shots{};
    for (std::size_t lane = 0; lane < boards.size(); ++lane) {
      assert(boards[lane].shots >= 1 && boards[lane].shots <= kMaxShots);
      shots[lane] = boards[lane].shots;
    }
    node.shots = L::load(shots.data());
    node.owner = hn::Iota(L::tag, first);
    node.path = node.moves = node.margins.nibbles = L::zero();
    // Floating bricks fall after the first hit, whatever it removes, so that shot cannot wait.
    node.single = VecFromMask(L::tag, node.position.floats()) | always_single();
    const Mask live = And(L::first(boards.size()), node.shots < L::all(most_shots + 1));
    lines_.offer(node, count(node.position.bricks()), live);
    node.find_moves(L::zero());
    ready_.push(node, And(live, L::nonzero(node.columns)));
  }

  /// From here on, nodes consult this table.
  void share(Table& table) { table_ = &table; }

  /// Gives up the roots of all that is still to be searched.
  NodeStack<Planes> take_unsearched() {
    while (!falling_.empty()) open();
    return std::exchange(ready_, {});
  }

  /// Tries every move of the nodes, and gives up their children.
  NodeStack<Planes> take_children() {
    while (!ready_.empty()) fire();
    return take_unsearched();
  }

  /// Takes on a node that an explorer has given up.
  HWY_NOINLINE void adopt(const NodeStack<Planes>& nodes, std::size_t index) {
    assert(index < nodes.size());
    Nodes node;
    nodes.peek(index, node);
    ready_.push(node, L::first(1));
  }

  [[nodiscard]] bool has_full_vector() const { return ready_.size() + falling_.size() >= L::count; }

  /// Works on one vector of nodes. Returns false if none are left.
  bool step() {
    if (falling_.size() >= L::count || (ready_.size() < L::count && !falling_.empty())) {
      open();
    } else if (!ready_.empty()) {
      fire();
    } else {
      return false;
    }
    return true;
  }

 private:
  [[nodiscard]] HWY_INLINE V always_single() const { return L::all(ideas_.dig ? 0 : ~Word{0}); }

  /// Tries one move of each node: from left to right, and the last moves after the others.
  HWY_FLATTEN HWY_NOINLINE void fire() {
    Nodes node;
    Mask live = ready_.pop(node);
    const V best = lines_.to_beat(node.owner, live);
    live = And(live, L::nonzero(best));  // Nothing beats an empty board.

    const Columns going_on = AndNot(node.last_moves, node.columns);
    const Columns aim =
        IfThenElseZero(live, leftmost(IfThenElse(L::nonzero(going_on), going_on, node.columns)));
    const Cells bricks = node.position.bricks();
    const Cells buried = beneath(node.stoppers());
    const Cells dug = (bricks - buried) & cells_of(aim);
    const Cells hit = node.position.blast(dug);
    const Columns set_off = columns_of(hit & (node.stoppers() - buried));
    const Columns changed = columns_of(hit & bricks);
    const V column = last_number(aim);
    const V cost = count(dug);
    assert(!L::any(And(live, Or(cost == L::zero(), node.shots < cost))));

    const Nodes child = node.after(column, cost, hit, changed);
    lines_.count_blasts(node.owner, live);
    const V left = count(bricks - hit);
    const Mask improves = And(live, left < best + child.shots);
    if (L::any(improves)) lines_.offer(child, left, improves);

    node.margins.note(column, changed);
    node.columns = AndNot(aim, node.columns);
    const Mask twin = is_twin(node, aim, cost, set_off);
    const Mask goes_on = AndNot(twin, And(live, L::nonzero(going_on)));
    if (L::any(goes_on)) falling_.push(child, goes_on);

    // Cover: a bomb that this blast sets off has its whole blast inside this one. As a last move
    // it also digs, which removes one brick for each other shot at most.
    if (ideas_.cover) {
      const Mask covers = Or(cost == L::all(1), best + node.shots < left + L::all(2));
      node.columns = AndNot(IfThenElseZero(covers, set_off & node.last_moves), node.columns);
    }
    ready_.push(node, And(live, L::nonzero(node.columns)));
  }

  /// Twins: two moves that set each other off have the same blast, which takes the brick above each
  /// of their bombs. So if the earlier one costs one or two shots, and no more than the later, its
  /// line can still dig all else that the later one has dug.
  HWY_INLINE Mask is_twin(Nodes& node, Columns aim, V cost, Columns set_off) const {
    const Mask follower = AndNot(cost < node.leader_cost, L::nonzero(node.followers & aim));
    const Mask twin = And(follower, L::nonzero(set_off & node.leader));
    const Mask cheap = cost < L::all(ideas_.twins ? 3 : 0);
    const Mask leads =
        AndNot(twin, And(cheap, L::nonzero(set_off & AndNot(node.last_moves, node.columns))));
    node.leader = IfThenElse(leads, aim, node.leader);
    node.leader_cost = IfThenElse(leads, cost, node.leader_cost);
    node.followers = IfThenElse(leads, set_off, node.followers);
    return twin;
  }

  /// Lets the bricks of new nodes fall, and finds the moves that are worth trying.
  HWY_FLATTEN HWY_NOINLINE void open() {
    Nodes node;
    const Mask live = falling_.pop(node);
    node.position.apply_gravity();
    assert(!L::any(And(live, node.position.floats())));
    node.single = always_single();
    // One order: a move that lies wholly to the left of the last one commutes with it. Neither
    // touches the other's columns, and a ray that crossed empty cells there still does. The line
    // that plays it first comes earlier. This holds back through every move that it stays left of.
    const Columns played_earlier = node.margins.keep_left_of(node.columns);
    node.find_moves(ideas_.one_order ? played_earlier : L::zero());
    node.columns = IfThenElseZero(live, node.columns);

    Visits visits;
    visits.lanes = table_ == nullptr ? 0 : L::bits(worth_looking_up(node));
    if (visits.lanes != 0) prepare(node, visits);
    // In a sweep of strong bombs, too many volleys do beat the best line for them to pay.
    if (ideas_.volley && (Planes == 2 || lines_.single())) volley(node);
    if (visits.lanes != 0) claim(node, visits);
    if (L::any(node.columns)) ready_.push(node, L::nonzero(node.columns));
  }

  /// Volley: all the last moves at once remove every brick that one of them would.
  HWY_INLINE void volley(Nodes& node) {
    const Columns aims = node.columns & node.last_moves;
    const Mask live = L::nonzero(aims);
    const Cells bricks = node.position.bricks();
    const Cells hit = node.position.blast((bricks - beneath(node.stoppers())) & cells_of(aims));
    lines_.count_blasts(node.owner, live);
    const Mask may_improve = count(bricks - hit) < lines_.to_beat(node.owner, live);
    node.columns = AndNot(IfThenZeroElse(may_improve, aims), node.columns);
  }

  /// A node with fewer than three shots, or only last moves, is as cheap to search.
  static HWY_INLINE Mask worth_looking_up(const Nodes& node) {
    return And(L::all(2) < node.shots, L::nonzero(AndNot(node.last_moves, node.columns)));
  }

  HWY_INLINE void prepare(const Nodes& node, Visits& visits) const {
    static_assert(L::count <= Visits::kMostLanes);
    auto* words = visits.positions.data();
    Nodes::template for_each_word<Nodes::kBoardWords>(
        node, [&](V word) HWY_ATTR { L::store(word, (words++)->data()); });
    L::store(node.shots, visits.shots.data());
    table_->prepare(visits);
  }

  HWY_INLINE void claim(Nodes& node, Visits& visits) {
    L::store(node.columns, visits.moves.data());
    table_->claim(visits);
    node.columns = L::load(visits.moves.data());
  }

  Ideas ideas_;
  BestLines lines_;
  Table* table_ = nullptr;
  NodeStack<Planes> ready_;
  NodeStack<Planes, Nodes::kFallingWords> falling_;
};

}  // namespace puzzlebench::bricks::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
