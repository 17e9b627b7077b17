// The tuned solver. This file feeds boards to the search in fast/explorer-inl.hpp, and cuts a deep
// search into tasks.

#include "puzzlebench/core/bricks/rules.hpp"
#include "puzzlebench/core/bricks/variants/variants.hpp"
#include "puzzlebench/core/simd/dispatch.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "puzzlebench/core/bricks/variants/fast.cpp"
#include <hwy/foreach_target.h>

#include "puzzlebench/core/bricks/variants/fast/explorer-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace puzzlebench::bricks::HWY_NAMESPACE {
namespace {

/// A sweep cannot be stopped or split, so it takes only boards that need a millisecond at worst.
constexpr int kMostShotsInSweep = 4;

/// Spells out a line of moves as shots: the digging, the bombs, and then the spare shots.
Shots shots_of(const Record& line, Board board, Ideas ideas) {
  Shots shots;
  const auto fire = [&](int column) {
    const int power = board.cells[top_level(board, column)][column];
    shoot(board, column);
    shots.push(column);
    return power;
  };
  for (Word move = 0; move < line.moves; ++move) {
    const auto column = static_cast<int>(line.path >> (60 - 4 * move) & 15);
    const bool single = !ideas.dig || (move == 0 && has_floating_bricks(board));
    while (fire(column) == 1 && !single) {
    }
  }
  for (int column = 0; column < board.width; ++column) {
    while (shots.size() < board.shots && top_level(board, column) >= 0) fire(column);
  }
  return shots;
}

template <int Planes>
void sweep_boards(Ideas ideas, std::span<const Board> boards, std::span<Outcome<Shots>> outcomes,
                  Detail detail) {
  std::vector<Record> records(boards.size());
  Explorer<Planes> explorer(ideas, records);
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
    outcome.answer = static_cast<int>(records[index].left);
    outcome.proven = true;
    outcome.work = records[index].blasts;
    if (detail == Detail::solution)
      outcome.solution = shots_of(records[index], boards[index], ideas);
  }
}

/// The search of one board.
template <int Planes>
class DeepSearch {
 public:
  DeepSearch(Ideas ideas, const Board& board, Search<Shots>& search)
      : ideas_(ideas), board_(board), search_(search) {}

  void run() {
    Part whole(*this);
    whole.explorer.admit({&board_, 1}, 0, kMaxShots);
    do {
      if (!whole.advance()) return;
    } while (!search_.has_idle_worker());

    // A task takes several subtrees, which keeps its lanes full and evens out the sizes.
    const NodeStack<Planes> nodes = split(whole);
    const std::size_t tasks = std::min(nodes.size(), search_.wanted_tasks());
    search_.for_each_task(tasks, [&](std::size_t task) HWY_ATTR {
      if (search_.stopped()) return;
      Part part(*this);
      for (std::size_t node = task; node < nodes.size(); node += tasks)
        part.explorer.resume(nodes, node, 1);
      part.finish();
    });
  }

 private:
  /// Steps between looks at the shared state, and before a search is thought worth splitting.
  static constexpr int kStride = 128;
  /// A subtree of fewer shots does not fill the lanes.
  static constexpr int kLeastShotsInTask = 4;

  struct Part {
    explicit Part(DeepSearch& whole) : owner(whole), explorer(whole.ideas_, {&record, 1}) {}

    /// Searches for a while and reports. Returns whether there is more to do.
    bool advance() {
      bool more = true;
      for (int step = 0; step < kStride && more; ++step) more = explorer.step();
      Search<Shots>& search = owner.search_;
      if (const auto left = static_cast<int>(record.left); left < search.best()) {
        search.offer(
            left, search.wants_solution() ? shots_of(record, owner.board_, owner.ideas_) : Shots{});
      }
      search.add_work(std::exchange(record.blasts, 0));
      return more && !search.stopped();
    }

    void finish() {
      while (advance()) {
      }
    }

    DeepSearch& owner;
    Record record{.left = Word{kMaxSide} * kMaxSide};
    Explorer<Planes> explorer;
  };

  /// Searches the top of the tree, a shot deeper at a time, until enough subtrees are left.
  NodeStack<Planes> split(Part& top) {
    top.explorer.park_all();
    NodeStack<Planes> nodes = std::exchange(top.explorer.parked(), {});
    for (int shots = board_.shots - 1; shots >= kLeastShotsInTask; --shots) {
      top.explorer.park_at(shots);
      top.explorer.resume(nodes, 0, nodes.size());
      top.finish();
      nodes = std::exchange(top.explorer.parked(), {});
      if (nodes.size() >= 4 * search_.wanted_tasks()) break;
    }
    return nodes;
  }

  Ideas ideas_;
  const Board& board_;
  Search<Shots>& search_;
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
    case 2: return DeepSearch<2>(ideas, board, search).run();
    case 3: return DeepSearch<3>(ideas, board, search).run();
    default: return DeepSearch<4>(ideas, board, search).run();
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

void solve_fast(const Board& board, Search<Shots>& search) { solve_with({}, board, search); }

void sweep_fast(std::span<const Board> boards, std::span<Outcome<Shots>> outcomes, Detail detail) {
  sweep_with({}, boards, outcomes, detail);
}

}  // namespace puzzlebench::bricks
#endif
