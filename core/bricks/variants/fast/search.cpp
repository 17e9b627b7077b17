// The tuned solver. This file feeds boards to the search in explorer.hpp, and cuts a deep
// search into tasks.

#include <atomic>
#include <bit>
#include <shared_mutex>
#include <vector>

#include "puzzlebench/core/bricks/variants/fast/beam.hpp"
#include "puzzlebench/core/bricks/variants/fast/explorer.hpp"
#include "puzzlebench/core/bricks/variants/variants.hpp"

namespace puzzlebench::bricks {
namespace {

/// A sweep cannot be stopped or split, so it takes only boards that need a millisecond at worst.
constexpr int kMostShotsInSweep = 4;

/// The indices of the boards that a sweep takes, in a group for each number of words in a plane.
std::array<std::vector<std::uint32_t>, kMostWords> group_by_width(std::span<const Board> boards) {
  std::array<std::vector<std::uint32_t>, kMostWords> groups;
  for (auto& group : groups) group.reserve(boards.size());
  for (std::uint32_t index = 0; index < boards.size(); ++index) {
    const Board& board = boards[index];
    if (board.shots <= kMostShotsInSweep) groups[words_for(board) - 1].push_back(index);
  }
  return groups;
}

/// The state that all tasks of one board's search have in common.
struct Shared {
  const Kernels& kernels;
  Ideas ideas;
  const Board& board;
  Search<Shots>& search;
  Table table;
  std::atomic<Word> checks = 0;
};

/// Searches some subtrees of one board. Their sizes cannot be predicted, so a task is split lazily:
/// it divides its remaining nodes among new tasks whenever a worker is idle.
class SearchTask {
 public:
  explicit SearchTask(Shared& shared)
      : shared_(shared), explorer_(shared.kernels, shared.ideas, {&best_, 1}) {}

  void search_all() {
    explorer_.admit(shared_.board);
    // Most searches end before the first check, and pay for nothing else.
    if (!advance()) return;
    if (shared_.ideas.floor) shared_.search.raise_lower_bound(fewest_left(shared_.board));
    run();
  }

 private:
  /// More tasks would each have too few nodes to fill their lanes.
  static constexpr std::size_t kTasksInSplit = 4;

  /// The beam gets one node of width for this many checks, which keeps it to a few per cent of the
  /// work.
  static constexpr Word kChecksPerBeamNode = 8;

  /// A beam below this range finds no better line than the search already has, and one above it
  /// finds none better than the widest in it.
  static constexpr Word kNarrowestBeam = 8;
  static constexpr Word kWidestBeam = 512;

  void run() {
    explorer_.use_table(shared_.table);
    while (!shared_.search.stopped()) {
      const Word checks = ++shared_.checks;
      if (shared_.ideas.beam) run_beam_if_due(checks);
      if (checks > shared_.ideas.checks_in_short_search) explorer_.note_long_search();
      std::shared_lock table_in_use = shared_.table.use();
      if (!advance()) return;
      if (!shared_.search.has_idle_worker()) continue;
      const NodeStack nodes = explorer_.take_unsearched();
      table_in_use.unlock();
      report();
      return deal_out(nodes);
    }
  }

  /// Searches as far as the next check, and reports. Returns whether there is more to do.
  bool advance() {
    best_.left = std::min<Word>(best_.left, shared_.search.best());
    bool more = true;
    for (int step = 0; step < shared_.ideas.steps_between_checks && more; ++step)
      more = explorer_.step();
    report();
    return more;
  }

  void report() { report_to(shared_.search, best_, shared_.board, shared_.ideas); }

  /// Runs a wider beam each time that the search has grown fourfold.
  void run_beam_if_due(Word checks) {
    const Word width = checks / kChecksPerBeamNode;
    const bool due = std::has_single_bit(checks) && std::countr_zero(checks) % 2 == 0;
    if (due && width >= kNarrowestBeam && width <= kWidestBeam) {
      search_beam(shared_.kernels, shared_.ideas, shared_.board, width, best_);
    }
  }

  /// The subtrees get smaller towards the top of the stack, so the nodes are dealt round-robin.
  void deal_out(const NodeStack& nodes) {
    shared_.search.for_each_task(std::min(kTasksInSplit, nodes.size()), [&](std::size_t first) {
      SearchTask task(shared_);
      for (std::size_t node = first; node < nodes.size(); node += kTasksInSplit) {
        task.explorer_.adopt(nodes, node);
      }
      task.run();
    });
  }

  Shared& shared_;
  BestLine best_;
  Explorer explorer_;
};

}  // namespace

void solve_with(Ideas ideas, const Board& board, Search<Shots>& search) {
  const Kernels& kernels = kernels_for({&board, 1}, kOnlyBoard);
  const std::size_t table_bytes = ideas.table ? search.table_bytes() : 0;
  Shared shared{kernels, ideas, board, search, {kernels.board_words, table_bytes}};
  SearchTask(shared).search_all();
}

void sweep_with(Ideas ideas, std::span<const Board> boards, std::span<Outcome<Shots>> outcomes,
                Detail detail) {
  if (!ideas.sweep) return;
  std::vector<BestLine> lines(boards.size());
  for (const std::vector<std::uint32_t>& group : group_by_width(boards)) {
    if (group.empty()) continue;
    // A board's solution must not depend on its neighbours, or shards would not join to the whole.
    Explorer explorer(kernels_for(boards, group), ideas, lines, detail == Detail::solution);
    for (std::size_t first = 0; first < group.size(); first += kBatch) {
      explorer.admit(boards,
                     std::span(group).subspan(first, std::min(kBatch, group.size() - first)));
      while (explorer.has_full_batch()) explorer.step();
    }
    while (explorer.step()) {
    }
    for (const std::uint32_t index : group) {
      Outcome<Shots>& outcome = outcomes[index];
      outcome.answer = static_cast<int>(lines[index].left);
      outcome.proven = true;
      outcome.work = lines[index].blasts;
      if (detail == Detail::solution) {
        outcome.solution = shots_of(lines[index], boards[index], ideas);
      }
    }
  }
}

void solve_fast(const Board& board, Search<Shots>& search) { solve_with({}, board, search); }

void sweep_fast(std::span<const Board> boards, std::span<Outcome<Shots>> outcomes, Detail detail) {
  sweep_with({}, boards, outcomes, detail);
}

}  // namespace puzzlebench::bricks
