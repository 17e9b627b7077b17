// Included once for each vector target.
#if defined(PUZZLEBENCH_BRICKS_BEAM_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef PUZZLEBENCH_BRICKS_BEAM_INL
#undef PUZZLEBENCH_BRICKS_BEAM_INL
#else
#define PUZZLEBENCH_BRICKS_BEAM_INL
#endif

#include <algorithm>
#include <vector>

#include "puzzlebench/core/bricks/variants/fast/explorer-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace puzzlebench::bricks::HWY_NAMESPACE {

/// Looks for a good line by following, for each number of shots left, only the most promising
/// positions. It proves nothing: it gives the exact search a line to beat, and often clears a board
/// that can be cleared.
template <int Planes>
class Beam {
 public:
  Beam(Ideas ideas, BestLine& best) : explorer_(for_few_lines(ideas), BestLines({&best, 1})) {}

  void search(const Board& board, std::size_t width) {
    explorer_.admit({&board, 1}, 0, kMaxShots);
    for (int shots = board.shots - 1; shots >= 0; --shots) {
      rank(generations_.emplace_back(explorer_.take_children()));
      for (const Candidate& next : best_of(std::move(candidates_[shots]), width)) {
        explorer_.adopt(generations_[next.generation], next.index);
      }
    }
  }

 private:
  /// The one order that would be kept may have left the beam.
  static Ideas for_few_lines(Ideas ideas) {
    ideas.one_order = ideas.volley = false;
    return ideas;
  }

  /// Ranks the nodes by their bricks. A bomb counts half, as it may yet remove others.
  HWY_NOINLINE void rank(const NodeStack<Planes>& nodes) {
    for (std::size_t first = 0; first < nodes.size(); first += L::count) {
      Node<Planes> node;
      nodes.peek(first, node);
      V digest = L::zero();
      Node<Planes>::template for_each_word<Node<Planes>::kBoardWords>(node, [&](V word) HWY_ATTR {
        digest = digest + hn::ShiftLeft<7>(digest) + (word ^ hn::ShiftRight<29>(word));
      });
      const V weight =
          hn::ShiftLeft<1>(count(node.position.bricks())) - count(node.position.bombs());
      const auto ranks = L::to_array(hn::ShiftLeft<48>(weight) | hn::ShiftRight<16>(digest));
      const auto shots = L::to_array(node.shots);
      for (std::size_t lane = 0; lane < std::min(L::count, nodes.size() - first); ++lane) {
        candidates_[shots[lane]].push_back({ranks[lane], generations_.size() - 1, first + lane});
      }
    }
  }

  Explorer<Planes> explorer_;
  std::vector<NodeStack<Planes>> generations_;
  std::array<std::vector<Candidate>, kMaxShots> candidates_;
};

}  // namespace puzzlebench::bricks::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
