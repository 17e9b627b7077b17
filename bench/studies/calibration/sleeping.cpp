// A sleeping thread needs no core and meets almost no noise. So any machine can stand in for a
// large one, under the real scheduler, and the truth is known to about 1%.

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <random>
#include <thread>

#include "puzzlebench/bench/catalog.hpp"
#include "puzzlebench/bench/studies/calibration/calibration.hpp"

namespace puzzlebench::calibration {
namespace {

using Tasks = std::vector<int>;  // The microseconds that each sleeps.
using Batch = std::vector<Tasks>;

struct Sleeps : PuzzleDefaults {
  using Instance = Tasks;
  using Solution = int;

  static constexpr std::string_view name = "sleeps";

  static std::span<const Variant<Sleeps>> variants() {
    constexpr auto kAnswer = [](const Tasks& /*tasks*/, Search<int>& search) {
      search.offer(0, 0);
    };
    constexpr auto kSleep = [](const Tasks& tasks, Search<int>& search) {
      search.for_each_task(tasks.size(), [&](std::size_t task) {
        std::this_thread::sleep_for(std::chrono::microseconds(tasks[task]));
        search.add_work(tasks[task]);
      });
      search.offer(0, 0);
    };
    static constexpr std::array<Variant<Sleeps>, 2> kTable{
        {{"sleep", "", "microseconds", kSleep}, {"answer", "", "", kAnswer}}};
    return kTable;
  }

  // Its instances are made in memory, and never pass through text.
  static void read(Scanner& scanner, Tasks& /*tasks*/) { scanner.fail("no text"); }
  static void write(const Tasks& /*tasks*/, std::string& /*out*/) {}
};

struct Shape {
  std::string label;
  Batch batch;
  Schedule schedule = Schedule::instances;
};

/// Each takes about half a second on one thread.
std::vector<Shape> shapes() {
  // NOLINTNEXTLINE(bugprone-random-generator-seed): a calibration must repeat.
  std::mt19937 random(1);
  const auto uneven = [&](std::size_t instances, std::size_t tasks, double median) {
    std::lognormal_distribution microseconds(std::log(median), 1.0);
    Batch batch(instances, Tasks(tasks));
    for (Tasks& instance : batch)
      std::ranges::generate(instance, [&] { return static_cast<int>(microseconds(random)); });
    return batch;
  };
  const auto after_short_ones = [](const Tasks& last) {
    Batch batch(160, {2000});
    batch.push_back(last);
    return batch;
  };
  Batch ascending = uneven(100, 1, 3000);
  std::ranges::sort(ascending);
  Batch long_first = after_short_ones({160'000});
  std::ranges::reverse(long_first);
  return {{"192 equal instances", Batch(192, {2500})},
          {"60 uneven ones", uneven(60, 1, 5000)},
          {"100 in ascending order", ascending},
          {"One long instance first", long_first},
          {"One long instance last", after_short_ones({160'000})},
          {"One of 40 tasks last, under `auto`", after_short_ones(Tasks(40, 4000)),
           Schedule::automatic},
          {"10 searches of 12 tasks", uneven(10, 12, 2500), Schedule::search},
          {"3 searches of 120 tasks", uneven(3, 120, 800), Schedule::search}};
}

}  // namespace

bool sleeping_tasks() {
  constexpr double kTolerance = 0.05;
  constexpr double kLeastShareRight = 0.85;  // Work stealing itself varies from pass to pass.
  Catalog catalog;
  catalog.add_puzzle<Sleeps>({});
  const AnyPuzzle& puzzle = find_puzzle(catalog.puzzles(), Sleeps::name);
  fmt::print(
      "| Data set | 2 threads | Plain | 8 threads | Plain | 16 threads | Plain "
      "|\n|---|--:|--:|--:|--:|--:|--:|\n");
  int right = 0;
  int tried = 0;
  for (const auto& [label, batch, schedule] : shapes()) {
    fmt::print("| {} |", label);
    for (const int threads : {2, 8, 16}) {
      const Job job{puzzle, Instances(batch), {"sleep"}, {{{schedule}, threads}}};
      const double measured = measured_ratio(job, Seconds(5), {.usable_cores = threads}).value;
      const double truth = plain_ratio(job, Seconds(3));
      fmt::print(" {:.2f} | {:.2f} |", measured, truth);
      ++tried;
      if (std::abs(measured / truth - 1) <= kTolerance) ++right;
    }
    fmt::print("\n");
  }
  fmt::print("\n{} of {} are within {:g}% of plain passes.\n", right, tried, 100 * kTolerance);
  return right >= kLeastShareRight * tried;
}

}  // namespace puzzlebench::calibration
