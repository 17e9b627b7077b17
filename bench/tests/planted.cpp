// A build with the variant `mine`, which does what the variable PLANTED says: the number of times
// to solve each board, or "wrong".

#include <cstdlib>
#include <iostream>

#include "puzzlebench/bench/program.hpp"
#include "puzzlebench/core/support/number.hpp"

namespace {

using namespace puzzlebench;

void solve_planted(const bricks::Board& board, Search<bricks::Shots>& search) {
  static const char* const planted = std::getenv("PLANTED");  // NOLINT(concurrency-mt-unsafe)
  const std::optional<int> repeats = to_number<int>(planted != nullptr ? planted : "1");
  for (int repeat = 0; repeat < repeats.value_or(1); ++repeat) {
    const auto outcome = solve<Bricks>(variant_in<Bricks>(Role::baseline), board);
    search.add_work(outcome.work);
    search.offer(outcome.answer + (repeats ? 0 : 1), outcome.solution);
  }
}

}  // namespace

int main(int argc, char** argv) try {
  Catalog catalog;
  catalog.add<Bricks>({"mine", "as planted", "shots", solve_planted});
  return run_program(argc, argv, catalog);
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
