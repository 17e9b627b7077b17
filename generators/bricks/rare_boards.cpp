#include <algorithm>
#include <array>

#include "puzzlebench/core/bricks/rules.hpp"
#include "puzzlebench/generators/bricks/parts.hpp"

namespace puzzlebench::bricks {
namespace {

struct RareBoard {
  int shots;
  std::string_view columns;  ///< The columns go from the left, and each from the bottom up.
};

// Some shortcuts are wrong on as few as one small board in 100,000, which a slow program would
// never meet by chance. These were found by running each shortcut on random boards, and shrunk.
constexpr std::array<RareBoard, 21> kRareBoards{{
    // Fewer than N shots clear the board, and no line of exactly N hits does.
    {2, "2/1213/3212"},
    {3, "112/313/112/2113"},
    {4, "1213/221/11131"},
    {4, "21/213/112/113"},
    {4, "11113/1132/11113"},
    // Of two equal columns only one will do, at the start or after a shot.
    {4, "2/1211/1211"},
    {4, "3121/2111/2111/"},
    {4, "2111//2111/1"},
    {4, "113121/2221112/2221112"},
    {4, "13121/121112/121112/"},
    // Two positions have the same heights, and the same sum in each column.
    {4, "1/12/1212/1121"},
    {4, "1222/12112/11211"},
    // Two positions have the same heights, top bricks and total.
    {4, "12/12111/1212/11212"},
    {4, "122124/1221112/1112111"},
    // Two positions have the same heights and the same top two bricks.
    {4, "1111211/1212112/11112/2"},
    {4, "11111211/21121112/1111222"},
    // Two positions differ only in the bottom row.
    {4, "1/12212/11212/1121"},
    {4, "1121122/111222/12/12"},
    // Two positions differ only in the power of their bombs.
    {4, "1//31/111"},
    // Two positions have the same columns in another order.
    {4, "1/112/121/2"},
    {2, "2121//2121/111"},
}};

/// Builds the board, with some empty rows above it and perhaps an empty column beside it.
Board laid_out(const RareBoard& rare, Random& random) {
  Board board{.shots = rare.shots, .width = random.between(1, 2), .height = kJudgeLeastSide};
  int level = 0;
  for (const char letter : rare.columns) {
    if (letter == '/') {
      ++board.width;
      level = 0;
    } else {
      board.cells[level++][board.width - 1] = static_cast<std::uint8_t>(letter - '0');
      board.height = std::max(board.height, level);
    }
  }
  board.height += random.below(3);
  return board;
}

}  // namespace

std::vector<Board> rare_boards(Random& random) {
  std::vector<Board> file;
  for (const RareBoard& rare : kRareBoards) {
    file.push_back(laid_out(rare, random));
    file.push_back(mirrored(laid_out(rare, random)));  // For a search that goes from the right.
  }
  random.shuffle(file);
  return file;
}

}  // namespace puzzlebench::bricks
