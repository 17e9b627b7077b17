#pragma once

#include "puzzlebench/core/maze/variants/fast/cubes.hpp"

namespace puzzlebench::maze {

/// A half, and room for what a kernel found out about it.
template <class Word>
struct Candidate : Half<Word> {
  Word found = 0;
};

/// Joins many lower halves to many upper ones of the other layers, without trying every pair.
/// It reorders the lists that it is given.
template <class Word>
class Seam {
 public:
  using List = std::span<Candidate<Word>>;

  Seam(const Problem<Word>& problem, Cubes<Word>& cubes) : problem_(problem), cubes_(cubes) {}

  /// Joins halves that have one plate at the seam in each list. `doors` are open in both plates.
  ///
  /// A half learns nothing of the other but the doors at which the flood from the entrance comes
  /// over. So halves that send it through the same doors form a group, and each half on the other
  /// side is flooded once for the whole group. Those that send it back through the same doors form
  /// a group in turn, until it reaches the exit or no new door.
  void join(List lowers, List uppers, Word doors) {
    doors_ = doors;
    lowers = keep(lowers, [&](const auto& half) { return (half.reach & doors) != 0; });
    uppers = keep(uppers, [&](const auto& half) { return (half.reach & doors) != 0; });
    if (!problem_.ideas.seam) return narrow(lowers, uppers);
    if (are_few(lowers, uppers, kFewPairs)) return add_pairs(lowers, uppers);
    for (Candidate<Word>& half : lowers) half.found = half.reach & doors;
    for_each_group(lowers, [&](List group, Word cells) { go_up(group, uppers, cells, cells); });
  }

  /// Drops the halves that cannot beat the best path with any of the others. Opening more cells
  /// lengthens no path, so the others can stand as one, with the union of their plates.
  void drop_hopeless(List& lowers, List& uppers) {
    lowers = hopeful(lowers, uppers, End::upper);
    uppers = hopeful(uppers, lowers, End::lower);
  }

 private:
  /// Up to this many pairs are tried one by one, since grouping them takes floods of its own.
  static constexpr std::size_t kFewPairs = 48;
  /// An envelope costs a BFS for each half, so it is used only if both lists are longer than this.
  static constexpr std::size_t kFewForEnvelope = 16;

  /// The flood has come to the doors `reached`, of which `fresh` are new to the upper halves.
  void go_up(List lowers, List uppers, Word reached, Word fresh) {
    const List out = keep(uppers, [&](const auto& half) { return (half.reach & fresh) != 0; });
    narrow(lowers, out);
    uppers = with_passage(uppers.subspan(out.size()), fresh);
    if (are_few(lowers, uppers, kFewPairs)) return add_pairs(lowers, uppers);
    for_each_group(spread(uppers, End::upper, fresh, reached),
                   [&](List group, Word cells) { go_down(lowers, group, reached | cells, cells); });
  }

  void go_down(List lowers, List uppers, Word reached, Word fresh) {
    lowers = with_passage(lowers, fresh);
    if (are_few(lowers, uppers, kFewPairs)) return add_pairs(lowers, uppers);
    for_each_group(spread(lowers, End::lower, fresh, reached),
                   [&](List group, Word cells) { go_up(group, uppers, reached | cells, cells); });
  }

  /// The halves that lead from `fresh` to doors that are not `reached`. Those doors are `found`.
  [[nodiscard]] List spread(List halves, End end, Word fresh, Word reached) {
    find(halves, 0, [&](std::span<Word> stacks) {
      problem_.kernels.spread(problem_.plates, end, fresh, stacks);
      for (Word& cells : stacks) cells &= doors_ & ~reached;
    });
    return keep(halves, [](const auto& half) { return half.found != 0; });
  }

  /// Measures every pair that may beat the best path. Shorter lists have tighter envelopes.
  void narrow(List lowers, List uppers) {
    if (!problem_.ideas.envelope || !are_both_long(lowers, uppers)) {
      return add_pairs(lowers, uppers, [&](const auto& lower, const auto& upper) {
        cubes_.add_connected(lower.stack | upper.stack);
      });
    }
    if (problem_.search.stopped()) return;
    drop_hopeless(lowers, uppers);
    const bool split_lowers = lowers.size() > uppers.size();
    const List longer = split_lowers ? lowers : uppers;
    std::ranges::sort(longer, {}, &Half<Word>::stack);
    for (const List part : {longer.first(longer.size() / 2), longer.subspan(longer.size() / 2)}) {
      narrow(split_lowers ? part : lowers, split_lowers ? uppers : part);
    }
  }

  [[nodiscard]] List hopeful(List halves, List others, End their_end) {
    if (others.empty()) return {};
    const Plates<Word>& plates = problem_.plates;
    const int first = their_end == End::lower ? 0 : plates.lower_levels();
    const int end = their_end == End::lower ? plates.lower_levels() : plates.side;
    Envelope<Word> envelope{};
    for (int level = first; level < end; ++level) {
      for (const auto& other : others) envelope[level] |= plates.open[plate_at(other.stack, level)];
    }
    find(halves, others[0].stack, [&](std::span<Word> stacks) {
      problem_.kernels.measure(plates, envelope, problem_.search.best(), stacks);
    });
    return keep(halves, [](const auto& half) { return half.found != 0; });
  }

  /// Runs a kernel on the stacks of `halves`, each with the plates `others`.
  void find(List halves, Word others, const auto& kernel) {
    for (std::size_t first = 0; first < halves.size(); first += kBatch) {
      const List part = halves.subspan(first, std::min(kBatch, halves.size() - first));
      for (std::size_t at = 0; at < part.size(); ++at) batch_[at] = part[at].stack | others;
      kernel(std::span(batch_.data(), part.size()));
      for (std::size_t at = 0; at < part.size(); ++at) part[at].found = batch_[at];
    }
    cubes_.add_work(halves.size());
  }

  void for_each_group(List halves, const auto& visit) {
    while (!halves.empty() && !problem_.search.stopped()) {
      const Word cells = halves[0].found;
      const List group = keep(halves, [&](const auto& half) { return half.found == cells; });
      halves = halves.subspan(group.size());
      visit(group, cells);
    }
  }

  void add_pairs(List lowers, List uppers, const auto& add) {
    for (const Half<Word>& upper : uppers) {
      if (problem_.search.stopped()) return;
      for (const Half<Word>& lower : lowers) add(lower, upper);
    }
  }

  void add_pairs(List lowers, List uppers) {
    add_pairs(lowers, uppers,
              [&](const auto& lower, const auto& upper) { cubes_.add(lower, upper); });
  }

  [[nodiscard]] bool are_few(List lowers, List uppers, std::size_t few) const {
    return lowers.size() * uppers.size() <= (problem_.ideas.defer ? few : 0);
  }

  [[nodiscard]] bool are_both_long(List lowers, List uppers) const {
    return std::min(lowers.size(), uppers.size()) > (problem_.ideas.defer ? kFewForEnvelope : 1);
  }

  [[nodiscard]] static List with_passage(List halves, Word cells) {
    return keep(halves, [&](const auto& half) { return (half.passages & cells) != 0; });
  }

  /// Moves the halves that are `wanted` to the front, and returns them.
  [[nodiscard]] static List keep(List halves, const auto& wanted) {
    return {halves.begin(), std::partition(halves.begin(), halves.end(), wanted)};
  }

  const Problem<Word>& problem_;
  Cubes<Word>& cubes_;
  Word doors_ = 0;
  Batch<Word> batch_;
};

}  // namespace puzzlebench::maze
