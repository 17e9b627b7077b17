// The tuned solver. This file feeds boards to the search in fast/explorer-inl.hpp, and cuts a deep
// search into tasks.

#include <atomic>
#include <bit>
#include <shared_mutex>
#include <vector>

#include "puzzlebench/core/bricks/variants/variants.hpp"
#include "puzzlebench/core/simd/dispatch.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "puzzlebench/core/bricks/variants/fast.cpp"
#include <hwy/foreach_target.h>

#include "puzzlebench/core/bricks/variants/fast/beam-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace puzzlebench::bricks::HWY_NAMESPACE {
namespace {

/// A sweep cannot be stopped or split, so it takes only boards that need a millisecond at worst.
constexpr int kMostShotsInSweep = 4;

template <int Planes>
void sweep_boards(Ideas ideas, std::span<const Board> boards, std::span<Outcome<Shots>> outcomes,
                  Detail detail) {
  std::vector<BestLine> lines(boards.size());
  // A board's solution must not depend on its neighbours, or shards would not join to the whole.
  Explorer<Planes> explorer(ideas, BestLines(lines, detail == Detail::solution));
  for (std::size_t first = 0; first < boards.size(); first += L::count) {
    const std::size_t count = std::min(L::count, boards.size() - first);
    explorer.admit(boards.subspan(first, count), first, kMostShotsInSweep);
    while (explorer.has_full_vector()) explorer.step();
  }
  while (explorer.step()) {
  }
  for (std::size_t index = 0; index < boards.size(); ++index) {
    if (boards[index].shots > kMostShotsInSweep) continue;
    Outcome<Shots>& outcome = outcomes[index];
    outcome.answer = static_cast<int>(lines[index].left);
    outcome.proven = true;
    outcome.work = lines[index].blasts;
    if (detail == Detail::solution) outcome.solution = shots_of(lines[index], boards[index], ideas);
  }
}

/// What the parts of one board's search share.
struct Shared {
  Ideas ideas;
  const Board& board;
  Search<Shots>& search;
  Table table;
  std::atomic<Word> strides = 0;
};

/// Some subtrees of one board's search. Their sizes cannot be foreseen, so a part is not cut up in
/// advance: it deals out the nodes that it has left whenever a worker is idle.
template <int Planes>
class Part {
 public:
  explicit Part(Shared& shared)
      : shared_(shared), explorer_(shared.ideas, BestLines({&best_, 1})) {}

  static void search_all(Ideas ideas, const Board& board, Search<Shots>& search) {
    const std::size_t table_bytes = ideas.table ? search.table_bytes() : 0;
    Shared shared{ideas, board, search, {Node<Planes>::kBoardWords, table_bytes}};
    Part whole(shared);
    whole.explorer_.admit({&board, 1}, 0, kMaxShots);
    // Most searches end within one stride, and pay for nothing else.
    if (!whole.advance()) return;
    if (ideas.floor) search.raise_lower_bound(fewest_left(board));
    whole.run();
  }

 private:
  /// More parts would each have too few nodes to fill their lanes.
  static constexpr std::size_t kShares = 4;
  static constexpr Word kNarrowestBeam = 8;
  static constexpr Word kWidestBeam = 512;

  HWY_NOINLINE void run() {
    explorer_.share(shared_.table);
    while (!shared_.search.stopped()) {
      if (shared_.ideas.beam) look_ahead(++shared_.strides);
      std::shared_lock table_in_use = shared_.table.use();
      if (!advance()) return;
      if (!shared_.search.has_idle_worker()) continue;
      const NodeStack<Planes> nodes = explorer_.take_unsearched();
      table_in_use.unlock();
      report();
      return deal_out(nodes);
    }
  }

  /// Searches for a stride and reports. Returns whether there is more to do.
  HWY_NOINLINE bool advance() {
    best_.left = std::min<Word>(best_.left, shared_.search.best());
    bool more = true;
    for (int step = 0; step < shared_.ideas.stride && more; ++step) more = explorer_.step();
    report();
    return more;
  }

  void report() { report_to(shared_.search, best_, shared_.board, shared_.ideas); }

  /// Runs a wider beam each time that the search has grown fourfold, for a few percent of its work.
  void look_ahead(Word strides) {
    const Word width = strides / 8;
    const bool due = std::has_single_bit(strides) && std::countr_zero(strides) % 2 == 0;
    if (due && width >= kNarrowestBeam && width <= kWidestBeam) {
      Beam<Planes>(shared_.ideas, best_).search(shared_.board, width);
    }
  }

  /// The subtrees get smaller towards the top of the stack, so the new parts take turns.
  void deal_out(const NodeStack<Planes>& nodes) {
    shared_.search.for_each_task(std::min(kShares, nodes.size()), [&](std::size_t first) HWY_ATTR {
      Part part(shared_);
      for (std::size_t node = first; node < nodes.size(); node += kShares) {
        part.explorer_.adopt(nodes, node);
      }
      part.run();
    });
  }

  Shared& shared_;
  BestLine best_;
  Explorer<Planes> explorer_;
};

void sweep(Ideas ideas, std::span<const Board> boards, std::span<Outcome<Shots>> outcomes,
           Detail detail) {
  switch (planes_needed(boards)) {
    case 2: return sweep_boards<2>(ideas, boards, outcomes, detail);
    case 3: return sweep_boards<3>(ideas, boards, outcomes, detail);
    default: return sweep_boards<4>(ideas, boards, outcomes, detail);
  }
}

void solve(Ideas ideas, const Board& board, Search<Shots>& search) {
  switch (planes_needed({&board, 1})) {
    case 2: return Part<2>::search_all(ideas, board, search);
    case 3: return Part<3>::search_all(ideas, board, search);
    default: return Part<4>::search_all(ideas, board, search);
  }
}

}  // namespace
}  // namespace puzzlebench::bricks::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace puzzlebench::bricks {

void solve_with(Ideas ideas, const Board& board, Search<Shots>& search) {
  PUZZLEBENCH_FOR_ACTIVE_TARGET(solve)(ideas, board, search);
}

void sweep_with(Ideas ideas, std::span<const Board> boards, std::span<Outcome<Shots>> outcomes,
                Detail detail) {
  if (ideas.sweep) PUZZLEBENCH_FOR_ACTIVE_TARGET(sweep)(ideas, boards, outcomes, detail);
}

PUZZLEBENCH_PAGE_ALIGNED void solve_fast(const Board& board, Search<Shots>& search) {
  solve_with({}, board, search);
}

void sweep_fast(std::span<const Board> boards, std::span<Outcome<Shots>> outcomes, Detail detail) {
  sweep_with({}, boards, outcomes, detail);
}

}  // namespace puzzlebench::bricks
#endif
