// A submission with a known mistake, or with "none": `mutant PUZZLE MISTAKE [START SECONDS]`. The
// last two make it slow: it waits for START seconds, and then SECONDS for each 10^8 of effort.

#include <iostream>
#include <thread>

#include "puzzlebench/bench/catalog.hpp"

int main(int argc, char** argv) try {
  using namespace puzzlebench;
  if (argc != 3 && argc != 5) return 2;
  const Catalog catalog;
  const AnyPuzzle& puzzle = find_puzzle(catalog.puzzles(), argv[1]);
  const Instances file = puzzle.open(open_source("-"))->read_all();
  if (argc == 5)
    std::this_thread::sleep_for(
        Seconds(std::stod(argv[3]) + std::stod(argv[4]) * puzzle.effort(file) / 1e8));
  if (std::string_view(argv[2]) == "none") {
    std::cout << puzzle.answers_text(puzzle.answers(file));
    return 0;
  }
  const MistakeInfo& mistake = find_named(puzzle.mistakes(), argv[2], "mistake");
  std::cout << puzzle.answers_text(puzzle.mistaken_answers(mistake, file));
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
