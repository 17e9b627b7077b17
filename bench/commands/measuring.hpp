#pragma once

#include <algorithm>
#include <functional>
#include <set>

#include "puzzlebench/bench/catalog.hpp"
#include "puzzlebench/bench/commands/flags.hpp"
#include "puzzlebench/bench/commands/inputs.hpp"
#include "puzzlebench/bench/measure/session.hpp"
#include "puzzlebench/bench/measure/variant_job.hpp"
#include "puzzlebench/bench/runs/run_store.hpp"

// What `bench` and `compare` share: from options to jobs, and from jobs to a printed, stored run.

namespace puzzlebench {

struct MeasureOptions {
  const AnyPuzzle* puzzle = nullptr;
  Words datasets;
  Words variants;
  int repetitions = 5;
  double min_time = 0.05;
  double time_limit = 1;
  std::optional<std::uint64_t> sample;
  bool resume = false;
  std::string output;
};

void add_measuring(CLI::App& app, MeasureOptions& to);

/// A solver, as its jobs on any workload. The first job is the serial one.
template <Puzzle P>
using Contender = std::function<std::vector<Job>(const Workload<P>&)>;

/// The variants that the options name, or all, each serially and in these arrangements.
template <Puzzle P>
[[nodiscard]] std::vector<Contender<P>> variant_contenders(
    const MeasureOptions& options, const Catalog& catalog,
    const std::vector<Arrangement>& parallel) {
  std::vector<Contender<P>> contenders;
  for (const Variant<P>& variant : catalog.variants<P>()) {
    if (!options.variants.empty() && std::ranges::count(options.variants, variant.name) == 0)
      continue;
    contenders.emplace_back([&variant, parallel](const Workload<P>& workload) {
      std::vector<Job> jobs{variant_job<P>(variant, workload, {})};
      for (const Arrangement& arrangement : parallel)
        jobs.push_back(variant_job<P>(variant, workload, arrangement));
      return jobs;
    });
  }
  return contenders;
}

class Measuring {
 public:
  Measuring(const MeasureOptions& options, const Invocation& invocation, bool ranks);

  /// Reads or generates a data set and plans its jobs. No job runs before finish().
  template <Puzzle P>
  void plan(const std::string& name, const std::vector<Contender<P>>& contenders) {
    const Workers workers = Workers::of(usable_cores());
    Dataset<P> dataset = open_dataset<P>(name, workers);
    dataset.name = unique_name(P::name, dataset.name);
    const Workload<P> whole(std::move(dataset), workers, Seconds(options_.time_limit));
    session_.add(whole.info());
    plans_.emplace_back([this, whole, contenders] { admit(whole, contenders); });
  }

  /// Measures, stores and prints.
  Status finish();

 private:
  /// Tries each contender on a whole data set. If some run out of time, all are also measured on
  /// its first instances, so that every ratio is taken on the same ones.
  template <Puzzle P>
  void admit(const Workload<P>& whole, const std::vector<Contender<P>>& contenders) {
    std::vector<Contender<P>> sampled;
    std::optional<std::uint64_t> fewest;
    for (const Contender<P>& contender : contenders) {
      const std::optional<Failure> failure = admit(contender(whole));
      if (failure && (!failure->out_of_time || failure->solved == 0)) continue;
      if (failure) fewest = std::min(failure->solved, fewest.value_or(failure->solved));
      sampled.push_back(contender);
    }
    if (!fewest) return;
    const std::uint64_t size = sample_size(P::name, whole.name(), whole.usual_sample(), *fewest);
    if (size >= whole.instances().size()) return;
    const Workload<P> sample = whole.first(size);
    session_.add(sample.info());
    for (const Contender<P>& contender : sampled) admit(contender(sample));
  }

  std::optional<Failure> admit(std::vector<Job> jobs);
  [[nodiscard]] std::uint64_t sample_size(std::string_view puzzle, const std::string& dataset,
                                          std::uint64_t usual, std::uint64_t fewest_solved) const;
  [[nodiscard]] std::string unique_name(std::string_view puzzle, const std::string& name);

  const MeasureOptions& options_;
  RunStore store_;
  std::optional<Progress> progress_;
  Session session_;
  std::set<std::pair<std::string, std::string>> names_;
  std::vector<std::function<void()>> plans_;
};

}  // namespace puzzlebench
