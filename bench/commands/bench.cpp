#include "puzzlebench/bench/commands/measuring.hpp"

namespace puzzlebench {
namespace {

struct BenchOptions : MeasureOptions {
  std::vector<int> threads;
  Words splits{"instances", "search"};
  std::vector<int> grains{1};
  Words partitioners{"simple"};
  bool weak = false;
};

/// The grade of the data sets that are measured when none is named.
constexpr std::string_view kDefaultGrade = "standard";

std::vector<int> thread_counts(const BenchOptions& options) {
  std::vector<int> counts = options.threads;
  if (counts.empty()) {
    for (int threads = 1; threads < usable_cores(); threads *= 2) counts.push_back(threads);
    counts.push_back(usable_cores());
  }
  std::ranges::sort(counts);
  return counts;
}

std::vector<Arrangement> parallel_arrangements(const BenchOptions& options) {
  std::vector<Chunking> chunkings;
  for (const std::string& name : options.partitioners) {
    for (const int grain : options.grains) {
      chunkings.push_back(
          {static_cast<std::size_t>(grain), find_named(kPartitioners, name, "partitioner").value});
    }
  }
  std::vector<Arrangement> arrangements;
  for (const std::string& split : options.splits) {
    const Schedule schedule = find_named(kSchedules, split, "schedule").value;
    if (schedule == Schedule::serial) continue;
    for (const Chunking chunking : chunkings) {
      for (const int threads : thread_counts(options)) {
        arrangements.push_back({schedule, threads, chunking, options.weak});
      }
    }
  }
  return arrangements;
}

/// The data sets of one puzzle that the options ask for.
Words datasets_of(std::string_view puzzle, const BenchOptions& options) {
  Words names;
  for (const std::string& name : options.datasets) {
    const Recipe* const recipe = find_recipe(name);
    if (options.puzzle == nullptr && recipe == nullptr) {
      throw Error(quote(name) +
                  " is not a built-in data set. For a file, name its puzzle first, "
                  "as in: puzzlebench bench maze --dataset FILE. The data sets are: " +
                  names_of(built_in_recipes()));
    }
    if (options.puzzle != nullptr || recipe->puzzle == puzzle) names.push_back(name);
  }
  for (const Recipe& recipe : built_in_recipes()) {
    if (options.datasets.empty() && recipe.puzzle == puzzle && recipe.grade == kDefaultGrade) {
      names.push_back(recipe.name);
    }
  }
  return names;
}

/// Calls `visit(P{}, datasets)` for each puzzle that has something to measure.
void for_each_chosen(const BenchOptions& options, const auto& visit) {
  for_each_puzzle([&]<Puzzle P>(P puzzle) {
    if (options.puzzle != nullptr && options.puzzle->name() != P::name) return;
    if (const Words datasets = datasets_of(P::name, options); !datasets.empty())
      visit(puzzle, datasets);
  });
}

/// A variant need only belong to one of the puzzles.
void require_known_variants(const BenchOptions& options, const Catalog& catalog) {
  std::vector<Named<int>> known;
  for_each_chosen(options, [&]<Puzzle P>(P, const Words&) {
    for (const Variant<P>& variant : catalog.variants<P>()) {
      if (std::ranges::count(known, variant.name, &Named<int>::name) == 0)
        known.push_back({variant.name, 0});
    }
  });
  for (const std::string& name : options.variants) (void)find_named(known, name, "variant");
}

Status run(const BenchOptions& options, const Invocation& invocation) {
  require_known_variants(options, invocation.catalog);
  Measuring measuring(options, invocation, false);
  for_each_chosen(options, [&]<Puzzle P>(P, const Words& datasets) {
    const auto contenders =
        variant_contenders<P>(options, invocation.catalog, parallel_arrangements(options));
    if (contenders.empty()) return;
    for (const std::string& dataset : datasets) measuring.plan<P>(dataset, contenders);
  });
  return measuring.finish();
}

Action define_bench(CLI::App& app, const Invocation& invocation) {
  const auto to = std::make_shared<BenchOptions>();
  add_puzzle(app, invocation, to->puzzle);
  add_measuring(app, *to);
  add_numbers(app, "--threads", to->threads, 1, kMostThreads,
              "thread counts (default: 1, 2, 4 and so on, up to every usable core)");
  add_list(app, "--split", "", to->splits, "schedules; serial is always run", names_in(kSchedules));
  add_numbers(app, "--grain", to->grains, 1, 1 << 30, "grain sizes of the parallel loops");
  add_list(app, "--partitioner", "", to->partitioners, "oneTBB partitioners",
           names_in(kPartitioners));
  app.add_flag("--weak", to->weak, "weak scaling: a copy of the data set for each thread");
  return [to, &invocation] { return run(*to, invocation); };
}

}  // namespace

const Subcommand kBench{"bench", "Measure serial against parallel throughput",
                        "bench maze --variant reference,fast -o run.json", define_bench};

}  // namespace puzzlebench
