// The whole of puzzlebench, with one more variant: try `my_bench compare bricks`.

#include <iostream>
#include <puzzlebench/bench/program.hpp>
#include <puzzlebench/core/bricks/rules.hpp>

namespace {

using namespace puzzlebench;
using bricks::Board;
using bricks::Shots;

void try_column(Board board, int column, Shots shots, Search<Shots>& search, WorkMeter& work) {
  if (search.stopped() || !shoot(board, column)) return;
  work.add();
  shots.push(column);
  search.offer(count_bricks(board), shots);
  if (shots.size() == board.shots) return;
  for (int next = 0; next < board.width; ++next) try_column(board, next, shots, search, work);
}

/// Each first column is a task, so every schedule can run this.
void solve_mine(const Board& board, Search<Shots>& search) {
  search.offer(count_bricks(board), {});
  search.for_each_task(board.width, [&](std::size_t column) {
    WorkMeter work(search);
    try_column(board, static_cast<int>(column), {}, search, work);
  });
}

}  // namespace

int main(int argc, char** argv) try {
  Catalog catalog;
  catalog.add<Bricks>({"mine", "backtracking that scores every shot", "shots", solve_mine});
  return run_program(argc, argv, catalog);
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
