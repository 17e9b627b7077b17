// Solves one board with the library.

#include <iostream>
#include <puzzlebench/core/bricks/bricks.hpp>
#include <puzzlebench/core/schedule/solve.hpp>
#include <puzzlebench/core/text/reader.hpp>

int main() try {
  using namespace puzzlebench;
  const auto boards = parse<Bricks>("2 4 3\n1 0 0 1\n2 1 0 1\n1 1 1 1\n");
  const auto outcome = solve<Bricks>(fast_variant<Bricks>(), boards.front());
  std::cout << outcome.answer << " bricks are left\n"
            << Bricks::draw_solution(boards.front(), outcome.solution, Ink::plain);
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
