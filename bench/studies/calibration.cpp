// How near the measured figures come to known ones. docs/benchmarking.md has the results.
// Usage: calibration [RUNS]

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <exception>
#include <map>
#include <string>
#include <vector>

#include "puzzlebench/bench/catalog.hpp"
#include "puzzlebench/bench/measure/analysis.hpp"
#include "puzzlebench/bench/measure/session.hpp"
#include "puzzlebench/bench/measure/variant_contender.hpp"
#include "puzzlebench/bench/puzzle/datasets.hpp"
#include "puzzlebench/core/support/number.hpp"

namespace puzzlebench {
namespace {

using Names = std::vector<std::string>;

constexpr int kUnit = 50;
constexpr int kNarrow = 2;

/// Costs a known number of searches of one board, on top of a board that costs next to nothing.
template <int Searches, int SearchesIfWide = Searches>
void planted(const bricks::Board& board, Search<bricks::Shots>& search) {
  static const bricks::Board load = Generator<Bricks>({.family = "sparse", .seed = 7}).make(0);
  for (int left = board.width > kNarrow ? SearchesIfWide : Searches; left > 0; --left) {
    search.add_work(answer_to<Bricks>(load));
  }
  fast_variant<Bricks>().solve(board, search);
}

/// One in `period` is wide.
Instances tiny_boards(int count, int period) {
  std::vector<bricks::Board> boards(count, {.shots = 1, .width = kNarrow, .height = 2});
  for (int index = 0; index < count; index += period) ++boards[index].width;
  return Instances(std::move(boards));
}

/// As `compare` does, or `bench` if there are arrangements. Ratios are against the first variant.
Run measure(const AnyPuzzle& puzzle, const Instances& instances, const Names& variants,
            Seconds seconds, const std::vector<Arrangement>& arrangements = {}) {
  const DatasetInfo dataset{.puzzle = std::string(puzzle.name()),
                            .name = "set",
                            .instances = instances.size(),
                            .baseline = variants.front()};
  std::vector<Solver> solvers;
  for (const std::string& name : variants) {
    Solver& solver =
        solvers.emplace_back(Solver{variant_contender(puzzle, puzzle.variant(name), dataset, {})});
    for (const Arrangement& one : arrangements) {
      solver.parallel.push_back(variant_contender(puzzle, puzzle.variant(name), dataset, one));
    }
  }
  Session session({.ranks = arrangements.empty(), .precision = 0.005},
                  {{dataset, {puzzle, instances}, solvers}}, {seconds, Seconds(5)});
  session.measure([](const Key& /*next*/, double /*share*/) {});
  return session.run();
}

/// Each variant's time over the first one's.
std::map<std::string, Estimate> costs_in(const Run& run) {
  std::map<std::string, Estimate> costs;
  const std::vector<Section> sections = analyse(run);
  for (const Row& row : sections.at(0).rows) {
    costs[row.series->key.solver] = row.versus_reference.value_or(Estimate{}).inverse();
  }
  return costs;
}

void print_accuracy(const std::string& label, double truth, const std::vector<Estimate>& found) {
  std::vector<double> errors;
  std::vector<double> margins;
  int covered = 0;
  for (const Estimate& estimate : found) {
    errors.push_back(100 * std::abs(estimate.value / truth - 1));
    margins.push_back(100 * estimate.margin());
    if (!estimate.excludes(truth)) ++covered;
  }
  fmt::print("| {} | {:.2f} | {:.2f}% | {:.2f}% | ±{:.2f}% | {} of {} |\n", label, truth,
             median(errors), std::ranges::max(errors), median(margins), covered, found.size());
}

void calibrate_ratios(const AnyPuzzle& puzzle, int runs) {
  const Names variants{"unit", "twin", "dearer", "lumpy"};
  std::map<std::string, std::vector<Estimate>> found;
  for (int run = 0; run < runs; ++run) {
    const Run whole = measure(puzzle, tiny_boards(200, 50), variants, Seconds(2));
    for (const auto& [name, cost] : costs_in(whole)) found[name].push_back(cost);
    // Another size gives another sample.
    const Run sampled =
        measure(puzzle, tiny_boards(20'000 + 50 * run, 50), {"unit", "lumpy"}, Seconds(1));
    found["sampled"].push_back(costs_in(sampled).at("lumpy"));
  }
  fmt::print(
      "| Planted variant | True ratio | Median error | Worst error | Median interval | "
      "Intervals that cover |\n|---|--:|--:|--:|--:|--:|\n");
  print_accuracy("The same code", 1, found["twin"]);
  print_accuracy("2% more on every board", 1.02, found["dearer"]);
  print_accuracy("Six times as much on one board in 50", 1.1, found["lumpy"]);
  print_accuracy("The same, on a sample of 20,000 boards", 1.1, found["sampled"]);
}

struct Side {
  std::string variant;
  Arrangement arrangement{};
};

/// The first side's time over the second's, by whole passes that take turns for some seconds.
Estimate plain_ratio(const AnyPuzzle& puzzle, const Instances& instances, const Side& first,
                     const Side& second) {
  const Workers workers(second.arrangement.threads);
  const auto time = [&](const Side& side, Blocks& blocks) {
    const auto solving = puzzle.prepare(puzzle.variant(side.variant), instances);
    const auto pass = [&] {
      side.arrangement.threads > 1 ? solving->run(workers, side.arrangement.plan())
                                   : solving->run(Workers(), side.arrangement.plan());
    };
    const double once = time_with_google_benchmark(1, pass).seconds;
    const auto more = static_cast<std::uint64_t>(0.1 / once);
    blocks.values.push_back(more > 0 ? time_with_google_benchmark(more, pass).seconds : once);
  };
  Blocks above;
  Blocks below;
  for (const auto end = from_now(Seconds(7)); Clock::now() < end || above.values.size() < 4;) {
    time(first, above);
    time(second, below);
  }
  return paired_ratio(above, below);
}

void compare_with_plain(const AnyPuzzle& puzzle, const std::string& name, const Side& first,
                        const Side& second) {
  const Instances instances = open_dataset(puzzle, name, Workers::of(usable_cores())).instances;
  const bool parallel = second.arrangement.threads > 1;
  const Run run =
      parallel ? measure(puzzle, instances, {first.variant}, Seconds(4), {second.arrangement})
               : measure(puzzle, instances, {first.variant, second.variant}, Seconds(4));
  const Estimate paired = analyse(run).at(0).rows.at(1).versus_reference.value_or(Estimate{});
  const Estimate plain = plain_ratio(puzzle, instances, first, second);
  fmt::print("| {} | {} {} against {} serial | {:.2f} ±{:.1f}% | {:.2f} ±{:.1f}% |\n", name,
             second.variant, second.arrangement.name(), first.variant, paired.value,
             100 * paired.margin(), plain.value, 100 * plain.margin());
}

void calibrate(int runs) {
  Catalog catalog;
  catalog.add<Bricks>({"unit", "", "units", planted<kUnit>});
  catalog.add<Bricks>({"twin", "", "units", planted<kUnit>});
  catalog.add<Bricks>({"dearer", "", "units", planted<kUnit + 1>});
  catalog.add<Bricks>({"lumpy", "", "units", planted<kUnit, 6 * kUnit>});
  const AnyPuzzle& bricks = find_puzzle(catalog.puzzles(), Bricks::name);
  const AnyPuzzle& maze = find_puzzle(catalog.puzzles(), Maze::name);
  calibrate_ratios(bricks, runs);

  fmt::print("\n| Data set | Speed of | Paired | Plain passes |\n|---|---|--:|--:|\n");
  compare_with_plain(bricks, "bricks-mixed", {"bitboard"}, {"fast"});
  compare_with_plain(bricks, "bricks-chain", {"fast"}, {"fast", {Schedule::instances, 2}});
  compare_with_plain(maze, "maze-random", {"fast"}, {"fast", {Schedule::instances, 2}});
  compare_with_plain(maze, "maze-judge", {"reference"}, {"bitboard"});
  compare_with_plain(maze, "maze-judge", {"bitboard"}, {"bitboard", {Schedule::search, 2}});
}

}  // namespace
}  // namespace puzzlebench

int main(int argc, char** argv) try {
  puzzlebench::calibrate(
      std::max(argc > 1 ? puzzlebench::to_number<int>(argv[1]).value_or(0) : 20, 1));
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return 1;
}
