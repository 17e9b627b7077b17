#include <algorithm>
#include <array>
#include <bit>
#include <vector>

#include "puzzlebench/core/maze/rules.hpp"
#include "puzzlebench/generators/maze/parts.hpp"

namespace puzzlebench::maze {
namespace {

using Cube = std::array<Layer, kMaxSide>;

/// Returns the cells that steps towards the far corner reach from `cells`, without leaving `open`.
Layer onward(Layer cells, Layer open) {
  Layer reached = 0;
  for (Layer wider = cells & open; wider != reached;) {
    reached = wider;
    wider |= ((reached << 1 & ~kFirstColumn) | reached << 8) & open;
  }
  return reached;
}

/// A path has 3(n-1) moves, and two more for each step back. So the cells that can be reached are
/// kept by the number of steps back, and a new layer only extends what those below it reached.
class PathSearch {
 public:
  using Visit = FunctionRef<bool(const Stacking&)>;

  PathSearch(const Layers& layers, const PathLimits& limits, const Draft<Maze>& draft)
      : draft_(draft), side_(layers.side), limits_(limits) {
    for (int layer = 0; layer < side_; ++layer) {
      for (int turn = 0; turn < kTurns; ++turn) {
        plates_[layer][turn] = turned(layers.open[layer], side_, turn);
      }
      if (std::ranges::any_of(plates_[layer],
                              [](Layer plate) { return (plate & kEntrance) != 0; })) {
        cornered_ |= 1U << layer;
      }
    }
    reached_.fill(std::vector<Cube>(limits.steps_back.value_or(0) + 1));
  }

  /// Visits the stackings that have a path, until `visit` returns false.
  void for_each(Visit visit) { stack(0, (1U << side_) - 1, kEntrance, visit); }

  bool has_path(const Stacking& stacking) {
    Layer cells = kEntrance;
    for (int level = 0; level < side_ && cells != 0; ++level) {
      cells = place(plates_[stacking.order[level]][stacking.turns[level]], level);
    }
    return (cells & exit()) != 0;
  }

 private:
  [[nodiscard]] Layer exit() const { return cell(side_ - 1, side_ - 1); }

  /// A path first comes to `level` from the levels below it, so at one of `entries`.
  bool stack(int level, unsigned unused, Layer entries, Visit visit) {
    if (level == side_) return (entries & exit()) == 0 || visit(stacking_);
    if ((unused & cornered_) == 0) return true;  // No layer is left to hold the exit.
    // Four levels have at most 6,144 stackings, so checks here are both rare and prompt.
    constexpr int kLevelsBetweenChecks = 4;
    if (side_ - level == kLevelsBetweenChecks) draft_.check_time();
    const unsigned choices = (unused & 1) != 0 && level == (side_ - 1) / 2 ? 1 : unused;
    const Layer needed = level == side_ - 1 ? exit() : ~Layer{0};
    for (unsigned rest = choices; rest != 0; rest &= rest - 1) {
      const int layer = std::countr_zero(rest);
      for (int turn = 0; turn < kTurns; ++turn) {
        const Layer plate = plates_[layer][turn];
        if ((plate & entries) == 0 || (plate & needed) == 0) continue;
        stacking_.order[level] = static_cast<std::uint8_t>(layer);
        stacking_.turns[level] = static_cast<std::uint8_t>(turn);
        if (!stack(level + 1, unused & ~(1U << layer), place(plate, level), visit)) return false;
      }
    }
    return true;
  }

  /// Puts a plate on top, and gives the cells of it that can be reached.
  Layer place(Layer plate, int top) {
    open_[top] = plate;
    std::vector<Cube>& reached = reached_[top];
    if (top == 0) {
      std::ranges::fill(reached, Cube{});
      flood(top, 0, top, kEntrance);
    } else {
      reached = reached_[top - 1];
      for (std::size_t back = 0; back < reached.size(); ++back) {
        flood(top, back, top, reached[back][top - 1]);
      }
    }
    Layer cells = 0;
    for (const Cube& cube : reached) cells |= cube[top];
    return cells;
  }

  /// Goes on from `cells` of a level, to which `back` steps back have led.
  void flood(int top, std::size_t back, int level, Layer cells) {
    if (back == reached_[top].size()) return;
    Layer& reached = reached_[top][back][level];
    const Layer fresh = onward(cells, open_[level] & ~reached);
    if (fresh == 0) return;
    reached |= fresh;
    if (level < top) flood(top, back, level + 1, fresh);
    if (limits_.steps_back) ++back;
    const auto allowed = [&](int axis) { return axis == limits_.one_way_axis ? 0 : fresh; };
    if (level > 0) flood(top, back, level - 1, allowed(0));
    flood(top, back, level, allowed(1) >> 8 | (allowed(2) & ~kFirstColumn) >> 1);
  }

  const Draft<Maze>& draft_;
  int side_;
  PathLimits limits_;
  Stacking stacking_;
  unsigned cornered_ = 0;
  std::array<std::array<Layer, kTurns>, kMaxSide> plates_{};
  Cube open_{};
  std::array<std::vector<Cube>, kMaxSide> reached_;  ///< By the top level, then by steps back.
};

}  // namespace

std::vector<Stacking> StackingCounter::find(const Layers& layers, const PathLimits& limits,
                                            std::size_t enough) const {
  std::vector<Stacking> found;
  PathSearch exact(layers, limits, draft_);
  const auto consider = [&](const Stacking& stacking) {
    draft_.check_time();
    if (exact.has_path(stacking)) found.push_back(stacking);
    return found.size() < enough;
  };
  if (candidates_) {
    (void)std::ranges::all_of(*candidates_, consider);
  } else {
    // Counting many steps back costs more than it prunes, so that is left to `consider`.
    const bool few = limits.steps_back.value_or(0) <= 1;
    PathSearch(layers, {few ? limits.steps_back : std::nullopt, limits.one_way_axis}, draft_)
        .for_each(consider);
  }
  return found;
}

void StackingCounter::confine(const Layers& widest, const PathLimits& limits) {
  // A longer list would take over 16 MB, so later counts then search afresh.
  constexpr std::size_t kTooMany = std::size_t{1} << 20;
  candidates_.reset();
  std::vector<Stacking> found = find(widest, limits, kTooMany);
  if (found.size() < kTooMany) candidates_ = std::move(found);
}

}  // namespace puzzlebench::maze
