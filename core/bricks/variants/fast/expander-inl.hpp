// Included once for each vector target.
#if defined(PUZZLEBENCH_BRICKS_EXPANDER_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef PUZZLEBENCH_BRICKS_EXPANDER_INL
#undef PUZZLEBENCH_BRICKS_EXPANDER_INL
#else
#define PUZZLEBENCH_BRICKS_EXPANDER_INL
#endif

#include <span>
#include <utility>

#include "puzzlebench/core/bricks/variants/fast/bounds-inl.hpp"

// The search tree of `fast`, and the rules that cut it.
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
//   the previous move and the position before it, whichever line came there. A move that stays
//   barred from further back also lies wholly to the left of the previous move, and had the same
//   blast before it, so those two can be swapped. So the child of a main move keeps the next one.
// - Cover, volley and erosion drop a move only if no line that starts with it and obeys one-order
//   can beat the best line so far. The main line obeys one-order.
// - The table drops a move that another node has claimed, at the same position with the same shots,
//   and so will try. It also drops a node whose position has been reached with more shots. That is
//   not on the main line, since the same moves would score less from the other.
//
// None of this depends on the order in which nodes are visited, or on which task visits them.

HWY_BEFORE_NAMESPACE();
namespace puzzlebench::bricks::HWY_NAMESPACE {

/// The kernels of a depth-first search with a node in each lane. kernels.hpp says what each
/// does. Many moves end their line, so only the others wait for gravity.
template <int Words, int Power>
class Expander {
 public:
  using Nodes = Node<Words, Power>;
  using Set = Cells<Words>;

  HWY_FLATTEN static void admit(Frontier& frontier, std::span<const Board> boards,
                                std::span<const std::uint32_t> chosen) {
    BestLines lines(frontier);
    frontier.ready.make_room(chosen.size());
    while (!chosen.empty()) {
      const std::size_t count = std::min(L::count, chosen.size());
      std::array<Word, L::count> shots{};
      std::array<Word, L::count> owners{};
      for (std::size_t lane = 0; lane < count; ++lane) {
        owners[lane] = chosen[lane];
        shots[lane] = boards[chosen[lane]].shots;
        assert(shots[lane] >= 1 && shots[lane] <= kMaxShots);
      }
      Nodes node;
      node.position.pack(boards, chosen.first(count));
      node.state = Nodes::Shots::holding(L::load(shots.data())) |
                   Nodes::Owner::holding(L::load(owners.data()));
      node.path = node.margins.nibbles = L::zero();
      // Floating bricks fall after the first hit, whatever it removes, so that shot cannot wait.
      node.set_single(Or(node.position.floats(), always_single(frontier)));
      lines.offer(node, node.position.bricks().count(), L::first(count));
      node.find_moves(L::zero());
      node.push(frontier.ready, L::nonzero(node.pending()));
      chosen = chosen.subspan(count);
    }
  }

  /// Moves are tried from left to right, and the last moves after the others.
  HWY_FLATTEN static void fire(Frontier& frontier, std::size_t count) {
    BestLines lines(frontier);
    frontier.falling.make_room(count);
    pop_each<Nodes>(frontier.ready, count, [&](Nodes& node, Mask live) HWY_ATTR {
      const V best = lines.to_beat(node.owner(), live);
      live = And(live, L::nonzero(best));  // Nothing beats an empty board.

      const Columns going_on = AndNot(node.last_moves(), node.pending());
      const Columns aim = IfThenElseZero(
          live, leftmost(IfThenElse(L::nonzero(going_on), going_on, node.pending())));
      const Set target = Set::in(aim);
      const Set bricks = node.position.bricks();
      const Set stoppers = node.stoppers();
      const Fields dug =
          (bricks & target).merged() & ~at_or_below((stoppers & target).merged() >> 1);
      const Set hit = node.position.bombs().blast(
          Set::of([&](int word) HWY_ATTR { return target[word] & dug; }));
      lines.count_blasts(node.owner(), live);
      const Columns changed = (hit & bricks).columns();
      const V column = last_number(aim);
      const V cost = L::ones(as_lanes(dug));
      assert(!L::any(And(live, Or(cost == L::zero(), node.shots() < cost))));

      const Nodes child = node.after(column, cost, hit, changed);
      const V left = (bricks - hit).count();
      const Mask improves = And(live, left < best + child.shots());
      if (L::any(improves)) lines.offer(child, left, improves);

      node.margins.note(column, changed);
      node.drop(aim);
      const Columns set_off = (stoppers & hit).higher_than(stoppers - hit);
      const Mask twin = is_twin(node, cost, aim, set_off);
      if (frontier.ideas.twins) note_leader(node, cost, aim, IfThenZeroElse(twin, set_off));
      const Mask has_stopper = L::nonzero(as_lanes((stoppers - hit).merged()));
      const Mask goes_on = And(L::nonzero(child.shots()), has_stopper);
      child.push(frontier.falling, AndNot(twin, And(live, goes_on)));

      // Cover: a bomb that this blast sets off has its whole blast inside this one. As a last move
      // it also digs, which removes one brick for each other shot at most.
      if (frontier.ideas.cover) {
        const Mask covers = Or(cost == L::all(1), best + node.shots() < left + L::all(2));
        node.drop(IfThenElseZero(covers, set_off & node.last_moves()));
      }
      node.push(frontier.ready, And(live, L::nonzero(node.pending())));
    });
  }

  HWY_FLATTEN static void open(Frontier& frontier, std::size_t count) {
    BestLines lines(frontier);
    const std::size_t earlier = frontier.ready.size();
    frontier.ready.make_room(count);
    pop_each<Nodes>(frontier.falling, count, [&](Nodes& node, Mask live) HWY_ATTR {
      node.position.apply_gravity();
      assert(!L::any(And(live, node.position.floats())));
      node.set_single(always_single(frontier));
      // One order: a move that lies wholly to the left of the previous one commutes with it.
      // Neither touches the other's columns, and a ray that crossed empty cells there still does.
      // The line that plays it first comes earlier. The move stays barred for as long as it lies to
      // the left of every move that follows.
      if (!frontier.ideas.one_order) node.margins.nibbles = L::zero();
      const Columns played_earlier = node.margins.keep_left_of(node.pending());
      node.find_moves(IfThenElse(live, played_earlier, L::all(kAllColumns)));
      if (frontier.ideas.volley && (Power <= kMostPowerForSweptVolley || lines.one_board())) {
        fire_volley(node, lines.to_beat(node.owner(), live), lines);
      }
      node.push(frontier.ready, L::nonzero(node.pending()));
    });
    if (frontier.long_search && frontier.ideas.erosion) erode_from(earlier, frontier);
    if (frontier.table != nullptr) consult_table_from(earlier, frontier);
  }

  /// Ranks the nodes by their bricks. A bomb counts half, as it may yet remove others.
  HWY_FLATTEN static void rate(const NodeStack& nodes, std::span<Rating> ratings) {
    for (std::size_t first = 0; first < nodes.size(); first += L::count) {
      Nodes node;
      node.load(nodes, first);
      const V weight =
          hn::ShiftLeft<1>(node.position.bricks().count()) - node.position.above(1).count();
      const auto ranks = L::to_array(hn::ShiftLeft<48>(weight) | hn::ShiftRight<16>(node.hash()));
      const auto shots = L::to_array(node.shots());
      for (std::size_t lane = 0; lane < std::min(L::count, nodes.size() - first); ++lane) {
        ratings[first + lane] = {ranks[lane], shots[lane]};
      }
    }
  }

 private:
  /// With stronger bombs, a sweep's volleys prune too seldom to repay their cost.
  static constexpr int kMostPowerForSweptVolley = 3;

  /// A node with fewer shots is as cheap to search as to look up in the table. In a long search,
  /// nodes have more moves and are reached more often.
  static constexpr Word kFewestShotsInTable = 3;
  static constexpr Word kFewestShotsInLongTable = 2;

  static HWY_INLINE Mask always_single(const Frontier& frontier) {
    return L::first(frontier.ideas.dig ? 0 : L::count);
  }

  /// Twins: two moves that set each other off have the same blast, which takes the brick above each
  /// of their bombs. So if the earlier one costs one or two shots, and no more than the later, its
  /// line can still dig all else that the later one has dug.
  static HWY_INLINE Mask is_twin(const Nodes& node, V cost, Columns aim, Columns set_off) {
    const Mask follower = AndNot(cost < Nodes::LeaderCost::of(node.notes),
                                 L::nonzero(Nodes::Followers::of(node.notes) & aim));
    return And(follower, L::nonzero(Nodes::Leader::of(node.notes) & set_off));
  }

  /// Remembers a move as the leader if a move that is still to come may be its twin.
  static HWY_INLINE void note_leader(Nodes& node, V cost, Columns aim, Columns set_off) {
    const Mask within_blast = cost < L::all(3);  // It digs only its bomb and the brick above.
    const Mask leads =
        And(within_blast, L::nonzero(set_off & AndNot(node.last_moves(), node.pending())));
    const V as_leader = Or3(Nodes::Leader::holding(aim), Nodes::Followers::holding(set_off),
                            Nodes::LeaderCost::holding(cost));
    node.notes = IfThenElse(leads, as_leader | node.last_moves(), node.notes);
  }

  /// Erodes the ready nodes from `first` on.
  HWY_NOINLINE HWY_FLATTEN static void erode_from(std::size_t first, Frontier& frontier) {
    BestLines lines(frontier);
    NodeStack& ready = frontier.ready;
    pop_each<Nodes>(ready, ready.size() - first, [&](Nodes& node, Mask live) HWY_ATTR {
      const Mask hopeless = erode(node, live, lines.to_beat(node.owner(), live), lines);
      node.push(ready, AndNot(hopeless, live));
    });
  }

  /// Takes from the ready nodes from `first` on the moves that others have claimed.
  HWY_NOINLINE HWY_FLATTEN static void consult_table_from(std::size_t first, Frontier& frontier) {
    NodeStack& ready = frontier.ready;
    const Word fewest_shots = frontier.long_search ? kFewestShotsInLongTable : kFewestShotsInTable;
    std::array<Visit, kBatch> visits;
    std::size_t count = 0;
    for (std::size_t index = first; index < ready.size(); index += L::count) {
      Nodes node;
      node.load(ready, index);
      const Mask wanted =
          AndNot(node.shots() < L::all(fewest_shots), L::first(ready.size() - index));
      if (!L::any(wanted)) continue;
      const auto hashes = L::to_array(hn::ShiftRight<32>(node.hash()));
      const auto moves = L::to_array(node.pending());
      const auto shots = L::to_array(IfThenElseZero(wanted, node.shots()));
      for (std::size_t lane = 0; lane < L::count; ++lane) {
        visits[count] = {ready.node(index + lane), static_cast<std::uint32_t>(hashes[lane]),
                         static_cast<std::uint16_t>(moves[lane]),
                         static_cast<std::uint8_t>(shots[lane])};
        count += shots[lane] != 0 ? 1 : 0;
      }
    }
    if (count == 0) return;
    frontier.table->claim({visits.data(), count}, ready.stride(), frontier.slots);
    for (const Visit& visit : std::span(visits.data(), count)) {
      Word& state = visit.position[Nodes::kBoardWords * ready.stride()];
      state = (state & ~kAllColumns) | visit.moves;
    }
    pop_each<Nodes>(ready, ready.size() - first, [&](const Nodes& node, Mask live) HWY_ATTR {
      node.push(ready, And(live, L::nonzero(node.pending())));
    });
  }
};

}  // namespace puzzlebench::bricks::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
