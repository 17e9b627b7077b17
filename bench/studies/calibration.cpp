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
#include "puzzlebench/bench/terminal/figures.hpp"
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
  Session session({.machine = {.other_load = sample_other_load()},
                   .ranks = arrangements.empty(),
                   .precision = 0.005},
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

/// One solver against another, on the first instances of a data set.
struct Race {
  std::string dataset;
  std::size_t instances;
  std::string first;  ///< A variant on one thread.
  std::string second;
  Arrangement arrangement{};  ///< Of the second.
};

/// The first's time over the second's, by whole passes that take turns. Nothing is cut or moved.
double plain_ratio(const AnyPuzzle& puzzle, const Instances& instances, const Race& race) {
  const auto time = [&](const std::string& variant, const Arrangement& arrangement) {
    const Workers workers = Workers::of(arrangement.threads);
    const auto solving = puzzle.prepare(puzzle.variant(variant), instances);
    const auto pass = [&] { solving->run(workers, arrangement.plan()); };
    const double once = time_with_google_benchmark(1, pass).seconds;
    const auto more = static_cast<std::uint64_t>(0.1 / once);
    return more > 0 ? time_with_google_benchmark(more, pass).seconds : once;
  };
  double first = 0;
  double second = 0;
  for (const auto end = from_now(Seconds(2.5)); Clock::now() < end;) {
    first += time(race.first, {});
    second += time(race.second, race.arrangement);
  }
  return first / second;
}

Estimate paired_ratio_of(const AnyPuzzle& puzzle, const Instances& instances, const Race& race) {
  const Seconds seconds(2.5);
  const Run run = race.arrangement.threads > 1
                      ? measure(puzzle, instances, {race.first}, seconds, {race.arrangement})
                      : measure(puzzle, instances, {race.first, race.second}, seconds);
  return analyse(run).at(0).rows.at(1).versus_reference.value_or(Estimate{});
}

std::string with_margin(const Estimate& estimate) {
  return fmt::format("{:.2f} ±{:.1f}%", estimate.value, 100 * estimate.margin());
}

/// The two methods take turns, so that both see the machine's spells.
void compare_with_plain(const Puzzles& puzzles, const std::vector<Race>& races, int runs) {
  fmt::print(
      "\n| Instances | Speed of | Paired | Plain passes | Intervals that cover "
      "|\n|---|---|--:|--:|--:|\n");
  std::vector<double> quotients;
  for (const Race& race : races) {
    const AnyPuzzle& puzzle = find_puzzle(puzzles, race.dataset.substr(0, race.dataset.find('-')));
    const Instances instances = open_dataset(puzzle, race.dataset, Workers::of(usable_cores()))
                                    .instances.slice(0, race.instances);
    std::vector<Estimate> found;
    std::vector<double> paired;
    std::vector<double> plain;
    for (int run = 0; run < runs; ++run) {
      paired.push_back(found.emplace_back(paired_ratio_of(puzzle, instances, race)).value);
      plain.push_back(plain_ratio(puzzle, instances, race));
      quotients.push_back(paired.back() / plain.back());
    }
    const Estimate mean = geometric_mean(paired);
    const auto covers = [&](const Estimate& one) { return !one.excludes(mean.value); };
    const std::string speed = race.first == race.second
                                  ? race.first + " by " + race.arrangement.name()
                                  : race.second + " against " + race.first;
    fmt::print("| {} of {} | {} | {} | {} | {} of {} |\n", grouped(race.instances), race.dataset,
               speed, with_margin(mean), with_margin(geometric_mean(plain)),
               std::ranges::count_if(found, covers), runs);
  }
  fmt::print("\nPaired over plain, in all: {}\n", with_margin(geometric_mean(quotients)));
}

void calibrate(int runs) {
  Catalog catalog;
  catalog.add<Bricks>({"unit", "", "units", planted<kUnit>});
  catalog.add<Bricks>({"twin", "", "units", planted<kUnit>});
  catalog.add<Bricks>({"dearer", "", "units", planted<kUnit + 1>});
  catalog.add<Bricks>({"lumpy", "", "units", planted<kUnit, 6 * kUnit>});
  calibrate_ratios(find_puzzle(catalog.puzzles(), Bricks::name), runs);

  const Arrangement instances{Schedule::instances, 2};
  const Arrangement search{Schedule::search, 2};
  compare_with_plain(catalog.puzzles(),
                     {{"bricks-mixed", 20'000, "bitboard", "fast"},
                      {"maze-judge", 20, "reference", "bitboard"},
                      {"bricks-chain", 10'000, "fast", "fast", instances},
                      {"bricks-sparse", 24, "reference", "reference", instances},
                      {"maze-random", 20'000, "fast", "fast", instances},
                      {"maze-random", 200, "reference", "reference", instances},
                      {"bricks-hard", 64, "fast", "fast", search},
                      {"maze-judge", 20, "bitboard", "bitboard", search}},
                     (runs + 1) / 2);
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
