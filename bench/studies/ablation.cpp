// The whole program, with a variant `no-IDEA` for each idea of `fast`. `ablation compare PUZZLE`
// then shows what each idea buys.

#include <string>
#include <utility>

#include "puzzlebench/bench/program.hpp"
#include "puzzlebench/bench/terminal/terminal.hpp"
#include "puzzlebench/core/bricks/variants/fast/ideas.hpp"
#include "puzzlebench/core/maze/variants/fast/ideas.hpp"
#include "puzzlebench/core/schedule/solve.hpp"

namespace puzzlebench {
namespace {

template <Puzzle P, class Ideas, bool Ideas::* Idea>
Variant<P> without(std::string_view name) {
  static constexpr Ideas kRest = [] {
    Ideas ideas;
    ideas.*Idea = false;
    return ideas;
  }();
  static const std::string full_name = "no-" + std::string(name);
  return {full_name, "fast without one of its ideas", fast_variant<P>().work_unit,
          [](const auto& instance, auto& search) { solve_with(kRest, instance, search); },
          [](auto instances, auto outcomes, Detail detail) {
            sweep_with(kRest, instances, outcomes, detail);
          }};
}

template <Puzzle P, class Ideas, const auto& Table>
void add_each(Catalog& catalog) {
  [&]<std::size_t... Row>(std::index_sequence<Row...>) {
    (catalog.add<P>(without<P, Ideas, Table[Row].value>(Table[Row].name)), ...);
  }(std::make_index_sequence<Table.size()>());
}

}  // namespace
}  // namespace puzzlebench

int main(int argc, char** argv) try {
  using namespace puzzlebench;
  Catalog catalog;
  add_each<Bricks, bricks::Ideas, bricks::kIdeas>(catalog);
  add_each<Maze, maze::Ideas, maze::kIdeas>(catalog);
  return run_program(argc, argv, catalog);
} catch (const std::exception& error) {
  puzzlebench::complain(error.what());
  return 2;
}
