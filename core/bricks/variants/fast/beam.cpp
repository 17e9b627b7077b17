#include "puzzlebench/core/bricks/variants/fast/beam.hpp"

#include <algorithm>
#include <vector>

#include "puzzlebench/core/bricks/variants/fast/explorer.hpp"

namespace puzzlebench::bricks {
namespace {

/// A node that a beam may follow.
struct Candidate {
  Word rank;
  std::size_t generation;
  std::size_t index;
};

/// The best `count` candidates of different ranks.
std::vector<Candidate> best_of(std::vector<Candidate> candidates, std::size_t count) {
  std::ranges::sort(candidates, {}, &Candidate::rank);
  const std::size_t repeats = std::ranges::unique(candidates, {}, &Candidate::rank).size();
  candidates.resize(std::min(count, candidates.size() - repeats));
  return candidates;
}

}  // namespace

void search_beam(const Kernels& kernels, Ideas ideas, const Board& board, std::size_t width,
                 BestLine& best) {
  // One-order keeps a single order of commuting moves, and the beam may already have dropped that
  // one.
  ideas.one_order = ideas.volley = false;
  Explorer explorer(kernels, ideas, {&best, 1});
  std::vector<NodeStack> generations;
  std::array<std::vector<Candidate>, kMaxShots> candidates;

  explorer.admit(board);
  for (int shots = board.shots - 1; shots >= 0; --shots) {
    const NodeStack& children = generations.emplace_back(explorer.take_children());
    std::vector<Rating> ratings(children.size());
    kernels.rate(children, ratings);
    for (std::size_t index = 0; index < ratings.size(); ++index) {
      candidates[ratings[index].shots].push_back(
          {ratings[index].rank, generations.size() - 1, index});
    }
    for (const Candidate& next : best_of(std::move(candidates[shots]), width)) {
      explorer.adopt(generations[next.generation], next.index);
    }
  }
}

}  // namespace puzzlebench::bricks
