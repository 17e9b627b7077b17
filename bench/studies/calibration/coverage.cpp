#include <fmt/format.h>

#include <algorithm>

#include "puzzlebench/bench/catalog.hpp"
#include "puzzlebench/bench/machine/machine.hpp"
#include "puzzlebench/bench/puzzle/datasets.hpp"
#include "puzzlebench/bench/studies/calibration/calibration.hpp"
#include "puzzlebench/bench/terminal/figures.hpp"

namespace puzzlebench::calibration {
namespace {

constexpr Seconds kShortRun{2.5};

/// One ratio on the first instances of a data set, as each run found it.
struct Trials {
  std::string label;
  Job job;
  std::vector<Estimate> measured{};
  std::vector<double> plain{};
};

std::vector<Trials> ratios_to_try(const Puzzles& puzzles) {
  const auto on = [&](const std::string& dataset, std::size_t count, const std::string& ratio,
                      const std::vector<std::string>& variants,
                      const std::vector<Arrangement>& arrangements) {
    const AnyPuzzle& puzzle = find_puzzle(puzzles, dataset.substr(0, dataset.find('-')));
    const Instances instances = open_dataset(puzzle, dataset, Workers()).instances.slice(0, count);
    return Trials{fmt::format("{} of {} | {}", grouped(count), dataset, ratio),
                  {puzzle, instances, variants, arrangements}};
  };
  const Arrangement across{{Schedule::instances}, 2};
  const Arrangement within{{Schedule::search}, 2};
  return {on("bricks-mixed", 2000, "fast against bitboard", {"bitboard", "fast"}, {}),
          on("maze-judge", 20, "bitboard against reference", {"reference", "bitboard"}, {}),
          on("bricks-chain", 10'000, "fast across instances", {"fast"}, {across}),
          on("bricks-sparse", 24, "reference across instances", {"reference"}, {across}),
          on("maze-random", 20'000, "fast across instances", {"fast"}, {across}),
          on("maze-random", 100, "reference across instances", {"reference"}, {across}),
          on("bricks-hard", 32, "fast within a search", {"fast"}, {within}),
          on("maze-judge", 20, "bitboard within a search", {"bitboard"}, {within})};
}

}  // namespace

// The ratios and the two methods take turns, so that all meet the same drift of the machine.
void coverage(int runs) {
  const Catalog catalog;
  const Machine machine = describe_machine();
  std::vector<Trials> all = ratios_to_try(catalog.puzzles());
  for (int run = 0; run < runs; ++run) {
    for (Trials& trials : all) {
      trials.measured.push_back(measured_ratio(trials.job, kShortRun, machine));
      trials.plain.push_back(plain_ratio(trials.job, kShortRun));
    }
  }
  fmt::print(
      "| Instances | Speed of | Measured | Plain passes | Median interval | Intervals that cover "
      "|\n|---|---|--:|--:|--:|--:|\n");
  for (const Trials& trials : all) {
    std::vector<double> values;
    std::vector<double> margins;
    for (const Estimate& one : trials.measured) {
      values.push_back(one.value);
      margins.push_back(100 * one.margin());
    }
    const Estimate mean = geometric_mean(values);
    const auto covers = [&](const Estimate& one) { return !one.excludes(mean.value); };
    fmt::print("| {} | {} | {} | ±{:.1f}% | {} of {} |\n", trials.label, with_margin(mean),
               with_margin(geometric_mean(trials.plain)), median(margins),
               std::ranges::count_if(trials.measured, covers), runs);
  }
}

}  // namespace puzzlebench::calibration
