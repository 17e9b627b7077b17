#include "puzzlebench/core/bricks/bricks.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "puzzlebench/core/bricks/rules.hpp"
#include "puzzlebench/core/bricks/variants/variants.hpp"

namespace puzzlebench {

using namespace bricks;

std::span<const Variant<Bricks>> Bricks::variants() {
  static constexpr std::array<Variant<Bricks>, 4> kTable{{
      {"reference", "plain backtracking over every column for every shot", "shots", solve_reference,
       nullptr, Role::baseline, kTakesSplitDepth},
      {"pruned", "reference, skipping empty columns and stopping at 0", "shots", solve_pruned,
       nullptr, Role::none, kTakesSplitDepth},
      {"bitboard", "a column in a machine word; still exhaustive", "shots", solve_bitboard, nullptr,
       Role::second_opinion, kTakesSplitDepth},
      {"fast", "bomb moves, each tried once, in vector lanes", "blasts", solve_fast, sweep_fast,
       Role::quickest},
  }};
  return kTable;
}

int Bricks::replay(const Board& board, const Shots& shots) {
  Board after = board;
  for (const int column : shots) shoot(after, column);
  return count_bricks(after);
}

bool Bricks::attains(const Board& board, const Shots& shots, int answer) {
  const auto on_board = [&](int column) { return column < board.width; };
  return shots.size() <= board.shots && std::ranges::all_of(shots, on_board) &&
         replay(board, shots) == answer;
}

Board Bricks::canonical(const Board& board) {
  const Board other = mirrored(board);
  return other.cells < board.cells ? other : board;
}

std::vector<Feature> Bricks::features(const Board& board) {
  double bombs = 0;
  for (const auto& row : board.cells)
    bombs += static_cast<double>(std::ranges::count_if(row, [](int power) { return power > 1; }));
  return {{"shots", static_cast<double>(board.shots)},
          {"width", static_cast<double>(board.width)},
          {"height", static_cast<double>(board.height)},
          {"bricks", static_cast<double>(count_bricks(board))},
          {"bombs", bombs}};
}

std::optional<std::string> Bricks::beyond_judge(const Board& board) {
  const auto outside = [](std::string_view what, int value, int least, int greatest) {
    return fmt::format("{} is {}, and the judge allows {}..{}", what, value, least, greatest);
  };
  if (board.shots > kJudgeShots) return outside("N", board.shots, 1, kJudgeShots);
  if (board.width < kJudgeLeastSide || board.width > kJudgeWidth) {
    return outside("W", board.width, kJudgeLeastSide, kJudgeWidth);
  }
  if (board.height < kJudgeLeastSide || board.height > kJudgeHeight) {
    return outside("H", board.height, kJudgeLeastSide, kJudgeHeight);
  }
  return std::nullopt;
}

}  // namespace puzzlebench
