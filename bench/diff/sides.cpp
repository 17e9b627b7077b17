#include "puzzlebench/bench/diff/sides.hpp"

#include <algorithm>
#include <deque>

#include "puzzlebench/bench/diff/build_process.hpp"
#include "puzzlebench/bench/diff/messages.hpp"
#include "puzzlebench/bench/puzzle/datasets.hpp"
#include "puzzlebench/bench/runs/merge.hpp"
#include "puzzlebench/bench/terminal/terminal.hpp"

namespace puzzlebench {
namespace {

template <class Item>
bool allows(const std::vector<Item>& chosen, const Item& item) {
  return chosen.empty() || std::ranges::count(chosen, item) > 0;
}

/// Throws for a name that the user gave, and that matches none of the keys.
void require_matches(const std::vector<Key>& keys, const BenchmarkChoice& choice) {
  const auto require = [&](const std::string& flag, const auto& chosen, auto member) {
    for (const auto& value : chosen) {
      if (std::ranges::count(keys, value, member) > 0) continue;
      throw Error(flag + ": no benchmark has " + quote(std::string(value)));
    }
  };
  require("--variant", choice.variants, &Key::solver);
  std::vector<std::string> counts;
  counts.reserve(choice.threads.size());
  for (const int threads : choice.threads) counts.push_back(std::to_string(threads));
  require("--threads", counts, [](const Key& key) { return std::to_string(key.threads); });
  require("--dataset", choice.datasets, &Key::dataset);
}

Run one_run(std::span<const RunPart> parts) {
  std::vector<Run> runs = merge_parts(parts);
  if (runs.size() != 1)
    throw Error("expected two runs: the files of the old one, and then the new");
  return std::move(runs.front());
}

/// A data set, and the configurations that both builds have for it.
struct PairedSet {
  const AnyPuzzle* puzzle;
  Workload workload;
  std::vector<Key> keys{};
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

/// Gives each run an empty series for every chosen configuration that its build has.
void add_series(Run& run, const BuildContents& build, const DatasetInfo& dataset,
                const BenchmarkChoice& choice) {
  run.datasets.push_back(dataset);
  const auto variants = build.work_units.find(dataset.puzzle);
  if (variants == build.work_units.end()) return;
  for (const auto& [variant, work_unit] : variants->second) {
    if (!allows(choice.variants, variant)) continue;
    for (const int threads : choice.threads.empty() ? std::vector{1} : choice.threads) {
      const Key key{dataset.puzzle, dataset.name, variant,
                    std::string(name_in(kSchedules, schedule_on(threads))), threads};
      if (run.find(key) == nullptr) run.series.push_back({key, dataset.instances, work_unit});
    }
  }
}

std::deque<PairedSet> plan_sets(Sides<Run>& runs, const Sides<BuildContents>& builds,
                                const Puzzles& puzzles, const BenchmarkChoice& choice) {
  const Workers workers = Workers::of(usable_cores());
  std::deque<PairedSet> sets;
  for (const AnyPuzzle* puzzle : puzzles) {
    for (const std::string& name : datasets_to_pair(*puzzle, choice)) {
      const NamedInstances opened = open_dataset(*puzzle, name, workers);
      DatasetInfo dataset{std::string(puzzle->name()), opened.name, "", opened.instances.size()};
      while (runs[0].dataset(dataset.puzzle, dataset.name) != nullptr) dataset.name += '\'';
      const std::size_t first = runs[0].series.size();
      for (const int side : {0, 1}) add_series(runs[side], builds[side], dataset, choice);
      PairedSet& set = sets.emplace_back(PairedSet{puzzle, {*puzzle, opened.instances}});
      for (const Series& series : std::span(runs[0].series).subspan(first)) {
        if (runs[1].find(series.key) != nullptr) set.keys.push_back(series.key);
      }
    }
  }
  return sets;
}

Series* series_in(Run& run, const Key& key) {
  return &*std::ranges::find(run.series, key, &Series::key);
}

/// A new build that crashes at its start is taken to have the old one's variants, and fails each.
Sides<BuildContents> contents_of(const Sides<std::string>& builds) {
  BuildProcess old(builds[0]);
  const std::optional<BuildContents>& contents = old.contents();
  if (!contents) throw Error(printable(builds[0]) + ": " + old.crash().message);
  return {*contents, BuildProcess(builds[1]).contents().value_or(*contents)};
}

}  // namespace

Sides<Run> read_sides(const std::vector<std::string>& paths, const BenchmarkChoice& choice) {
  std::vector<RunPart> parts = read_parts({paths.data(), 1});
  std::size_t old_parts = parts.size();
  std::ranges::move(read_parts(std::span(paths).subspan(1)), std::back_inserter(parts));
  if (paths.size() > 2) old_parts = parts_of_first_run(parts);
  Sides<Run> runs{one_run(std::span(parts).first(old_parts)),
                  one_run(std::span(parts).subspan(old_parts))};

  std::vector<Key> kept;
  for (Run& run : runs) {
    std::erase_if(run.series, [&](const Series& series) {
      const Key& key = series.key;
      return (choice.puzzle != nullptr && choice.puzzle->name() != key.puzzle) ||
             !allows(choice.datasets, key.dataset) || !allows(choice.variants, key.solver) ||
             !allows(choice.threads, key.threads);
    });
    for (const Series& series : run.series) kept.push_back(series.key);
  }
  require_matches(kept, choice);
  return runs;
}

Sides<Run> pair_builds(const Sides<std::string>& builds, const Puzzles& puzzles,
                       const BenchmarkChoice& choice, Metric metric,
                       std::optional<double> seconds) {
  const Sides<BuildContents> contents = contents_of(builds);
  Sides<Run> runs{Run{contents[0].machine}, Run{contents[1].machine}};
  if (choice.puzzle == nullptr) {
    const std::vector<Recipe> recipes = recipes_of(puzzles);
    for (const std::string& name : choice.datasets) {
      (void)find_named(recipes, name, "data set (a file needs --puzzle)");
    }
  }
  std::deque<PairedSet> sets = plan_sets(runs, contents, puzzles, choice);
  std::vector<Key> keys;
  for (const Run& run : runs)
    std::ranges::transform(run.series, std::back_inserter(keys), &Series::key);
  require_matches(keys, {.variants = choice.variants});

  double count = 0;
  for (const PairedSet& set : sets) count += static_cast<double>(set.keys.size());
  const Clock::time_point deadline = from_now(Seconds(seconds.value_or(std::max(8.0, 3 * count))));
  Progress progress;
  double done = 0;
  for (PairedSet& set : sets) {
    if (!set.keys.empty()) set.workload.find_answers(Seconds(0.1), Seconds(5));
    for (const Key& key : set.keys) {
      progress.show(key.name(), done / count);
      const Seconds left = std::max(deadline - Clock::now(), Clock::duration::zero());
      const Sides<Series*> series{series_in(runs[0], key), series_in(runs[1], key)};
      time_in_turns({builds, *set.puzzle, set.workload, series, metric, left / (count - done++)});
    }
    for (Run& run : runs) {
      for (Series& series : run.series) {
        if (auto failure = set.workload.final_verdict(series)) series.failure = failure;
      }
    }
  }
  return runs;
}

}  // namespace puzzlebench
