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

/// Some subtrees of one board's search. Their sizes cannot be foreseen, so a part is not cut up in
/// advance: it deals out the nodes that it has left whenever a worker is idle.
template <int Planes>
class Part {
 public:
  Part(Ideas ideas, const Board& board, Search<Shots>& search)
      : ideas_(ideas), board_(board), search_(search), explorer_(ideas, {&record_, 1}) {}

  void search_all() {
    explorer_.admit({&board_, 1}, 0, kMaxShots);
    run();
  }

 private:
  /// Steps between looks at the shared state. They take some tens of microseconds.
  static constexpr int kStride = 128;
  /// More heirs would each have too few nodes to fill their lanes.
  static constexpr std::size_t kHeirs = 4;

  void run() {
    while (advance()) {
      if (search_.has_idle_worker()) return deal_out(explorer_.unsearched());
    }
  }

  /// Searches for a while and reports. Returns whether there is more to do.
  bool advance() {
    bool more = true;
    for (int step = 0; step < kStride && more; ++step) more = explorer_.step();
    if (const auto left = static_cast<int>(record_.left); left < search_.best()) {
      search_.offer(left, search_.wants_solution() ? shots_of(record_, board_, ideas_) : Shots{});
    }
    search_.add_work(std::exchange(record_.blasts, 0));
    return more && !search_.stopped();
  }

  /// The subtrees get smaller towards the top of the stack, so the heirs take turns.
  void deal_out(const NodeStack<Planes>& nodes) {
    search_.for_each_task(std::min(kHeirs, nodes.size()), [&](std::size_t first) HWY_ATTR {
      if (search_.stopped()) return;
      Part heir(ideas_, board_, search_);
      heir.record_ = record_;
      for (std::size_t node = first; node < nodes.size(); node += kHeirs) {
        heir.explorer_.adopt(nodes, node);
      }
      heir.run();
    });
  }

  Ideas ideas_;
  const Board& board_;
  Search<Shots>& search_;
  Record record_;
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
    case 2: return Part<2>(ideas, board, search).search_all();
    case 3: return Part<3>(ideas, board, search).search_all();
    default: return Part<4>(ideas, board, search).search_all();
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
