// A submission that is one of our mutants: `mutant PUZZLE MISTAKE`.

#include <iostream>

#include "puzzlebench/bench/catalog.hpp"

int main(int argc, char** argv) try {
  using namespace puzzlebench;
  if (argc != 3) return 2;
  const Catalog catalog;
  const AnyPuzzle& puzzle = find_puzzle(catalog.puzzles(), argv[1]);
  const Instances file = puzzle.open(open_source("-"))->read_all();
  const MistakeInfo& mistake = find_named(puzzle.mistakes(), argv[2], "mistake");
  std::cout << puzzle.answers_text(puzzle.mistaken_answers(mistake, file));
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
