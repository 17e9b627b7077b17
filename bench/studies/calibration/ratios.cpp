#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "puzzlebench/bench/catalog.hpp"
#include "puzzlebench/bench/measure/analysis.hpp"
#include "puzzlebench/bench/studies/calibration/calibration.hpp"

namespace puzzlebench::calibration {
namespace {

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

/// Each variant's time over the first one's.
std::map<std::string, Estimate> costs_in(const Run& run) {
  std::map<std::string, Estimate> costs;
  const std::vector<DatasetFigures> datasets = analyse(run);
  for (const SeriesFigures& row : datasets.at(0).rows) {
    costs[row.series->key.solver] = row.versus_baseline.value_or(Estimate{}).inverse();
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

}  // namespace

void planted_ratios(int runs) {
  Catalog catalog;
  catalog.add<Bricks>({"unit", "", "units", planted<kUnit>});
  catalog.add<Bricks>({"twin", "", "units", planted<kUnit>});
  catalog.add<Bricks>({"dearer", "", "units", planted<kUnit + 1>});
  catalog.add<Bricks>({"lumpy", "", "units", planted<kUnit, 6 * kUnit>});
  const AnyPuzzle& puzzle = find_puzzle(catalog.puzzles(), Bricks::name);
  const std::vector<std::string> variants{"unit", "twin", "dearer", "lumpy"};
  std::map<std::string, std::vector<Estimate>> found;
  for (int run = 0; run < runs; ++run) {
    const Run whole = measure({puzzle, tiny_boards(200, 50), variants}, Seconds(2), {});
    for (const auto& [name, cost] : costs_in(whole)) found[name].push_back(cost);
    // Another size gives another sample.
    const Run sampled =
        measure({puzzle, tiny_boards(20'000 + 50 * run, 50), {"unit", "lumpy"}}, Seconds(1), {});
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

}  // namespace puzzlebench::calibration
