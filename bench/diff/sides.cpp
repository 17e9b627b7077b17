#include "puzzlebench/bench/diff/sides.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <deque>

#include "puzzlebench/bench/diff/build_process.hpp"
#include "puzzlebench/bench/diff/messages.hpp"
#include "puzzlebench/bench/puzzle/datasets.hpp"
#include "puzzlebench/bench/runs/merge.hpp"
#include "puzzlebench/bench/terminal/terminal.hpp"

namespace puzzlebench {
namespace {

/// The default time resolves a change of about 1% in each benchmark.
constexpr double kSecondsForEachBenchmark = 3;
constexpr double kLeastSeconds = 8;

/// The expected answers may take as long as in `compare`, and their cross-check only a moment.
constexpr Seconds kAnswerLimit{5};
constexpr Seconds kCrossCheckTime{0.1};

template <class Item>
bool allows(const std::vector<Item>& chosen, const Item& item) {
  return chosen.empty() || std::ranges::count(chosen, item) > 0;
}

/// Throws Error for a value that the user gave, and that matches no series of either run.
void require_matches(const Sides<Run>& runs, const BenchmarkChoice& choice) {
  const auto require = [&](const std::string& flag, const auto& chosen, auto member) {
    const auto value_of = [&](const Series& series) { return series.key.*member; };
    for (const auto& value : chosen) {
      if (std::ranges::count(runs[0].series, value, value_of) == 0 &&
          std::ranges::count(runs[1].series, value, value_of) == 0)
        throw Error(flag + ": no benchmark has " + quote(fmt::to_string(value)));
    }
  };
  require("--variant", choice.variants, &Key::solver);
  require("--threads", choice.threads, &Key::threads);
  require("--dataset", choice.datasets, &Key::dataset);
}

Run one_run(std::span<const StoredRun> files) {
  std::vector<Run> runs = merge_shards(files);
  if (runs.size() != 1)
    throw Error("expected two runs: the files of the old one, and then the new");
  return std::move(runs.front());
}

/// A data set, and each configuration that both builds have for it.
struct PairedDataset {
  Workload workload;
  std::vector<Sides<Solver>> pairs{};
};

std::vector<std::string> datasets_to_pair(const AnyPuzzle& puzzle, const BenchmarkChoice& choice) {
  if (choice.puzzle != nullptr && choice.puzzle != &puzzle) return {};
  if (choice.puzzle != nullptr && !choice.datasets.empty()) return dataset_names(choice.datasets);
  std::vector<std::string> names;
  for (const Recipe& recipe : recipes_of(puzzle)) {
    const bool usual = !choice.datasets.empty() || recipe.grade == kStandardGrade;
    if (usual && allows(choice.datasets, recipe.name)) names.push_back(recipe.name);
  }
  return names;
}

/// Gives the run an empty series for every chosen configuration that its build has.
void add_series(Run& run, const BuildContents& build, const DatasetInfo& dataset,
                const BenchmarkChoice& choice) {
  run.datasets.push_back(dataset);
  const auto variants = build.work_units.find(dataset.puzzle);
  if (variants == build.work_units.end()) return;
  for (const auto& [variant, work_unit] : variants->second) {
    if (!allows(choice.variants, variant)) continue;
    for (const int threads : choice.threads.empty() ? std::vector{1} : choice.threads) {
      const Key key{dataset.puzzle, dataset.name, variant, {schedule_on(threads)}, threads};
      if (run.find(key) == nullptr) run.series.push_back({key, dataset.instances, work_unit});
    }
  }
}

/// Opens the chosen data sets, and gives each run its build's machine and empty series.
std::deque<PairedDataset> plan_pairs(Sides<Run>& runs, const Sides<std::string>& builds,
                                     const Puzzles& puzzles, const BenchmarkChoice& choice) {
  // A new build that crashes at its start is taken to have the old one's variants, and fails each.
  const BuildContents old = ask_build(builds[0], std::nullopt);
  const Sides<BuildContents> contents{old, ask_build(builds[1], old)};
  runs = {Run{contents[0].machine}, Run{contents[1].machine}};
  const Workers workers = Workers::of(usable_cores());
  std::deque<PairedDataset> all;
  for (const AnyPuzzle* puzzle : puzzles) {
    for (const std::string& name : datasets_to_pair(*puzzle, choice)) {
      const NamedInstances opened = open_dataset(*puzzle, name, workers);
      DatasetInfo dataset{std::string(puzzle->name()), opened.name, "", opened.instances.size()};
      while (runs[0].dataset(dataset.puzzle, dataset.name) != nullptr) dataset.name += '\'';
      const std::size_t first = runs[0].series.size();
      for (const int side : {0, 1}) add_series(runs[side], contents[side], dataset, choice);
      PairedDataset& paired = all.emplace_back(PairedDataset{{*puzzle, opened.instances}});
      for (const Series& before : std::span(runs[0].series).subspan(first)) {
        if (const Series* const after = runs[1].find(before.key)) {
          paired.pairs.push_back(
              {build_solver(builds[0], *puzzle, before), build_solver(builds[1], *puzzle, *after)});
        }
      }
    }
  }
  return all;
}

}  // namespace

Sides<Run> read_sides(const std::vector<std::string>& paths, const BenchmarkChoice& choice) {
  std::vector<StoredRun> files = read_runs({paths.data(), 1});
  std::size_t old_files = files.size();
  std::ranges::move(read_runs(std::span(paths).subspan(1)), std::back_inserter(files));
  if (paths.size() > 2) old_files = files_of_first_run(files);
  Sides<Run> runs{one_run(std::span(files).first(old_files)),
                  one_run(std::span(files).subspan(old_files))};
  for (Run& run : runs) {
    std::erase_if(run.series, [&](const Series& series) {
      const Key& key = series.key;
      return (choice.puzzle != nullptr && choice.puzzle->name() != key.puzzle) ||
             !allows(choice.datasets, key.dataset) || !allows(choice.variants, key.solver) ||
             !allows(choice.threads, key.threads);
    });
  }
  require_matches(runs, choice);
  return runs;
}

Sides<Run> pair_builds(const Sides<std::string>& builds, const Puzzles& puzzles,
                       const BenchmarkChoice& choice, Metric metric,
                       std::optional<double> seconds) {
  if (choice.puzzle == nullptr) {
    const std::vector<Recipe> recipes = recipes_of(puzzles);
    for (const std::string& name : choice.datasets)
      (void)find_named(recipes, name, "data set (a file needs --puzzle)");
  }
  Sides<Run> runs;
  std::deque<PairedDataset> datasets = plan_pairs(runs, builds, puzzles, choice);
  require_matches(runs, {.variants = choice.variants});

  double count = 0;
  for (const PairedDataset& one : datasets) count += to_double(one.pairs.size());
  const Clock::time_point deadline = from_now(
      Seconds(seconds.value_or(std::max(kLeastSeconds, kSecondsForEachBenchmark * count))));
  Progress progress;
  for (double done = 0; auto& [workload, pairs] : datasets) {
    if (!pairs.empty()) workload.find_answers(kCrossCheckTime, kAnswerLimit);
    for (Sides<Solver>& pair : pairs) {
      progress.show(pair[0].serial().key.name(), done / count);
      const Seconds left = std::max(deadline - Clock::now(), Clock::duration::zero());
      time_in_turns(pair, workload, metric, left / (count - done++));
    }
    for (const Sides<Solver>& pair : pairs) {
      for (const int side : {0, 1}) {
        const Series& series = pair[side].serial();
        *std::ranges::find(runs[side].series, series.key, &Series::key) =
            workload.with_final_verdict(series);
      }
    }
  }
  return runs;
}

}  // namespace puzzlebench
