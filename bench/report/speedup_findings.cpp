// Serial against parallel, in a sentence for each featured solver.

#include <fmt/format.h>

#include <algorithm>

#include "puzzlebench/bench/report/batches.hpp"
#include "puzzlebench/bench/report/findings.hpp"
#include "puzzlebench/bench/terminal/figures.hpp"

namespace puzzlebench::reporting {
namespace {

/// The speedups of one way to split, with one for each batch.
struct Gains {
  std::string split;  ///< "across instances", "over 12 first-drop columns".
  std::vector<Estimate> speedups{};

  [[nodiscard]] std::vector<double> values() const {
    std::vector<double> values(speedups.size());
    std::ranges::transform(speedups, values.begin(), &Estimate::value);
    return values;
  }

  /// What follows a figure. A program splits its work in only one way, which needs no name.
  [[nodiscard]] std::string how(const Batch& batch) const {
    return batch.is_program() ? "" : ' ' + split;
  }

  [[nodiscard]] std::string figure() const {
    return speedups.size() == 1 ? brief_factor(speedups.front()) : range_text(values(), times);
  }
};

/// Of the best options for each. Where a search was split into its root tasks, that stands for the
/// finer splits too.
std::vector<Gains> gains_in(std::span<const Batch> batches, int threads) {
  Texts names;
  std::vector<Gains> gains;
  for (const Batch& batch : batches) {
    std::map<std::size_t, Estimate> best;
    bool has_root_split = false;
    for (const Split& split : batch.splits) {
      const Row* const row = split.on(threads);
      if (row == nullptr) continue;
      const bool roots = splits_into_roots(*row->series);
      if (has_root_split && !roots && row->series->key.split() == "search") continue;
      has_root_split = has_root_split || roots;
      const std::size_t index = enlist(names, (roots ? "over " : "") + split_name(*row->series));
      if (index == gains.size()) gains.push_back({names.back()});
      const Estimate& speedup = scaling_of(*row).speedup;
      if (speedup.value > best[index].value) best[index] = speedup;
    }
    for (const auto& [index, speedup] : best) gains[index].speedups.push_back(speedup);
  }
  return gains;
}

/// The end of a sentence about these batches, if any of them is a sample.
std::string samples_in(std::span<const Batch> batches) {
  const auto samples = std::ranges::count_if(batches, &Batch::is_sample);
  if (samples == 0) return {};
  if (batches.size() == 1) return ", " + batches.front().sample_text();
  return samples == std::ssize(batches) ? ", on samples" : ", partly on samples";
}

/// Of a program that had more than one core, on every data set and at every number of threads.
bool never_uses_second_core(std::span<const Batch> batches) {
  bool had_cores = false;
  for (const Batch& batch : batches) {
    for (const Row* row : batch.splits.front().rows) {
      if (row->series->key.threads == 1) continue;
      if (!scaling_of(*row).uses_one_core) return false;
      had_cores = true;
    }
  }
  return had_cores;
}

std::string headline_of(std::span<const Batch> first_solver, std::span<const Gains> all,
                        int threads) {
  const Batch& batch = first_solver.front();
  if (never_uses_second_core(first_solver))
    return fmt::format("“{}” never used a second core", batch.solver);
  const std::vector<Gains> own = gains_in(first_solver, threads);
  if (batch.is_program() && !own.empty()) {
    return fmt::format("{} give “{}” {} its serial throughput", counted(threads, "thread"),
                       batch.solver, range_text(own.front().values(), times));
  }
  return fmt::format("{} give {} the serial throughput {}", counted(threads, "thread"),
                     range_text(all.front().values(), times), all.front().split);
}

}  // namespace

std::string speedup_sentence(std::span<const Batch> batches, int threads) {
  if (never_uses_second_core(batches)) {
    return fmt::format(
        "{} never used a second core: its CPU time stayed within its wall-clock time. A program "
        "learns how many it has from {{threads}} in its command, or from OMP_NUM_THREADS, and "
        "needs enough work in each file to share out.",
        batches.front().solver);
  }
  Texts clauses;
  for (const Gains& gains : gains_in(batches, threads)) {
    clauses.push_back(gains.figure() + (clauses.empty() ? " its serial throughput" : "") +
                      gains.how(batches.front()));
  }
  if (clauses.empty()) return {};
  return fmt::format("On {}, {} has {}{}.", counted(threads, "thread"), batches.front().solver,
                     listed(clauses), samples_in(batches));
}

std::optional<Answer> speedup_answer(const Study& study) {
  constexpr std::size_t kMostHighlights = 3;
  Answer answer;
  std::vector<Batch> featured;
  const std::vector<std::vector<Batch>> solvers = featured_by_solver(study);
  for (const std::vector<Batch>& batches : solvers) {
    featured.insert(featured.end(), batches.begin(), batches.end());
    if (std::string sentence = speedup_sentence(batches, study.threads); !sentence.empty())
      answer.findings.push_back(std::move(sentence));
    for (const Gains& gains : gains_in(batches, study.threads)) {
      if (answer.highlights.size() == kMostHighlights) break;
      answer.highlights.push_back(
          {times(geometric_mean(gains.values()).value),
           fmt::format("{}{}{}", batches.front().solver, gains.how(batches.front()),
                       gains.speedups.size() > 1 ? ", on average" : samples_in(batches))});
    }
  }
  const std::vector<Gains> all = gains_in(featured, study.threads);
  if (all.empty()) return std::nullopt;
  answer.headline = headline_of(solvers.front(), all, study.threads);
  // It is about our schedules, and would read as if it were about the program.
  if (!solvers.front().front().is_program()) answer.advice = advice_on_schedules(study);
  return answer;
}

}  // namespace puzzlebench::reporting
