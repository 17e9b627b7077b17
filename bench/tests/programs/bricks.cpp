// A submission for the bricks puzzle, which shares no code with ours. Its argument names a fault.

#include <algorithm>
#include <cstdlib>
#include <iostream>
#include <string_view>
#include <utility>
#include <vector>

namespace {

/// Each column from the bottom up, without empty cells.
using Board = std::vector<std::vector<int>>;

class Submission {
 public:
  explicit Submission(std::string_view fault) : fault_(fault) {}

  int solve_next_case() {
    int shots = 0;
    int width = 0;
    int height = 0;
    std::cin >> shots >> width >> height;
    Board board(width);
    for (int at = 0; at < width * height; ++at) {
      int power = 0;
      std::cin >> power;
      if (power != 0) board[at % width].insert(board[at % width].begin(), power);
      if (power == 7 && fault_ == "crash") {
        std::cerr << "cannot take a 7\n";
        std::abort();
      }
    }
    if (fault_ != "leak") best_ = kNone;
    search(board, shots);
    return best_;
  }

 private:
  static constexpr int kNone = 1000;

  void blast(Board& board, int x, int y) const {
    if (x < 0 || x >= std::ssize(board) || y < 0 || y >= std::ssize(board[x])) return;
    const int power = std::exchange(board[x][y], 0);
    for (int far = 1; far < power; ++far) {
      blast(board, x - far, y);
      blast(board, x + far, y);
      blast(board, x, y - far);
      if (fault_ != "no-upward") blast(board, x, y + far);
    }
  }

  void search(const Board& board, int shots) {
    int left = 0;
    for (const auto& column : board) left += static_cast<int>(column.size());
    best_ = std::min(best_, left);
    for (int x = 0; x < std::ssize(board) && shots > 0 && best_ > 0; ++x) {
      if (board[x].empty()) continue;
      Board next = board;
      blast(next, x, static_cast<int>(next[x].size()) - 1);
      for (auto& column : next) std::erase(column, 0);
      search(next, shots - 1);
    }
  }

  std::string_view fault_;
  int best_ = kNone;
};

}  // namespace

int main(int argc, char** argv) {
  Submission submission(argc > 1 ? argv[1] : "");
  int cases = 0;
  std::cin >> cases;
  for (int number = 1; number <= cases; ++number) {
    std::cout << '#' << number << ' ' << submission.solve_next_case() << " \r\n";
  }
}
