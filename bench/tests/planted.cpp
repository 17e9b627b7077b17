// A build with the variant `mine`, which does what the variable PLANTED says: the number of times
// to solve each board, or one of the faults "wrong", "false-solution", "crash", "endless" and
// "uncounted", which counts no work.

#include <csignal>
#include <cstdlib>
#include <iostream>
#include <thread>

#include "puzzlebench/bench/program.hpp"
#include "puzzlebench/core/support/number.hpp"

namespace {

using namespace puzzlebench;

void solve_planted(const bricks::Board& board, Search<bricks::Shots>& search) {
  static const char* const variable = std::getenv("PLANTED");  // NOLINT(concurrency-mt-unsafe)
  const std::string_view planted = variable != nullptr ? variable : "1";
  if (planted == "crash") (void)std::raise(SIGKILL);
  if (planted == "endless") std::this_thread::sleep_for(std::chrono::hours(1));
  for (int repeat = 0; repeat < to_number<int>(planted).value_or(1); ++repeat) {
    const auto outcome = solve<Bricks>(variant_in<Bricks>(Role::baseline), board);
    if (planted != "uncounted") search.add_work(outcome.work);
    search.offer(outcome.answer + (planted == "wrong" ? 1 : 0),
                 planted == "false-solution" ? bricks::Shots{} : outcome.solution);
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
