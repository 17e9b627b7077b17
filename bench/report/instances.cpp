// What the times of single instances show, in a run with --every-instance.

#include <fmt/format.h>

#include <cmath>
#include <numeric>

#include "puzzlebench/bench/measure/unpaired.hpp"
#include "puzzlebench/bench/report/contents.hpp"
#include "puzzlebench/bench/terminal/words.hpp"

namespace puzzlebench::reporting {
namespace {

/// A threshold on one feature that separates the instances that each of two solvers wins.
struct DecisionStump {
  double evidence = 0;  ///< A sign test's standard deviations, on the side that has fewer.
  std::string sentence{};
};

/// The best threshold at and above which `one` wins, and below which `other` does.
DecisionStump best_stump(const InstanceMatrix& matrix, std::size_t one, std::size_t other,
                         std::size_t feature) {
  std::vector<std::pair<double, int>> outcomes;  // The feature's value, and 1 if `one` won.
  double wins_above = 0;
  for (const TimedInstance& instance : matrix.instances) {
    const double own = instance.seconds(one);
    const double rival = instance.seconds(other);
    if (instance.features.empty() || std::isinf(own) || std::isinf(rival)) continue;
    wins_above += outcomes.emplace_back(instance.features[feature], own < rival ? 1 : 0).second;
  }
  std::ranges::sort(outcomes);

  const auto sign_test = [](double wins, double of) { return (2 * wins - of) / std::sqrt(of); };
  DecisionStump best;
  double losses_below = 0;
  for (std::size_t at = 1; at < outcomes.size(); ++at) {
    wins_above -= outcomes[at - 1].second;
    losses_below += 1 - outcomes[at - 1].second;
    const auto below = static_cast<double>(at);
    const auto above = static_cast<double>(outcomes.size() - at);
    const double threshold = outcomes[at].first;
    const double evidence = std::min(sign_test(wins_above, above), sign_test(losses_below, below));
    if (threshold == outcomes[at - 1].first || evidence <= best.evidence) continue;
    best = {evidence,
            fmt::format("{} is faster than {} on {} of the instances with {} ≥ {:g}, and slower on "
                        "{} of the rest.",
                        matrix.solvers[one], matrix.solvers[other], percent(wins_above / above),
                        matrix.feature_names[feature], threshold, percent(losses_below / below))};
  }
  return best;
}

Table virtual_best_table(const InstanceMatrix& matrix) {
  if (matrix.solvers.size() < 2) return {};
  Table table{"Every instance, solved alone"};
  const std::vector<double> least = mapped(matrix.instances, &TimedInstance::least_seconds);
  const auto add = [&](const std::string& name, const std::vector<double>& seconds) {
    std::uint64_t finished = 0;
    std::uint64_t wins = 0;
    for (std::size_t at = 0; at < seconds.size(); ++at) {
      if (std::isinf(seconds[at])) continue;
      ++finished;
      if (seconds[at] == least[at]) ++wins;
    }
    const double total =
        finished == seconds.size() ? std::reduce(seconds.begin(), seconds.end()) : 0;
    add_row(table, {{"solver", name},
                    {"finished", grouped(finished)},
                    {"fastest on", &seconds == &least ? "" : grouped(wins)},
                    {"mean time", if_known(total / static_cast<double>(seconds.size()), duration)},
                    {"vs virtual best",
                     if_known(total / std::reduce(least.begin(), least.end()), times)}});
  };
  add("virtual best", least);
  for (std::size_t solver = 0; solver < matrix.solvers.size(); ++solver) {
    add(matrix.solvers[solver],
        mapped(matrix.instances, [&](const TimedInstance& one) { return one.seconds(solver); }));
  }
  table.remark = fmt::format(
      "The virtual best solver is computed and not run: on each instance it has the least time of "
      "any. A solver that passes --time-limit on {} instances of a data set gets no more of them.",
      kMostTimeouts);
  return table;
}

/// The instances on which a solver was run. There is at least one.
std::vector<const TimedInstance*> from_slowest(const InstanceMatrix& matrix, std::size_t solver) {
  auto tried = filtered(pointers_to(matrix.instances),
                        [&](const TimedInstance* one) { return one->cases[solver] != nullptr; });
  std::ranges::stable_sort(tried, std::greater{}, [&](auto* one) { return one->seconds(solver); });
  return tried;
}

Table slowest_table(const InstanceMatrix& matrix) {
  constexpr std::size_t kMostRows = 15;  // These two keep the table to a quarter of a screen.
  constexpr std::size_t kMostForOne = 5;
  const auto each = std::clamp<std::size_t>(kMostRows / matrix.solvers.size(), 1, kMostForOne);
  Table table{"The slowest instances",
              Texts{"solver", "data set", "case", "time", "vs median"} + matrix.feature_names, 2};
  for (std::size_t solver = 0; solver < matrix.solvers.size(); ++solver) {
    const std::vector<const TimedInstance*> all = from_slowest(matrix, solver);
    const double median = all[all.size() / 2]->seconds(solver);
    for (const TimedInstance* one : std::span(all).first(std::min(each, all.size()))) {
      const double seconds = one->seconds(solver);
      table.rows.push_back(Texts{one == all.front() ? matrix.solvers[solver] : "",
                                 one->dataset->name, std::to_string(one->number),
                                 std::isinf(seconds) ? "time limit" : duration(seconds),
                                 std::isinf(seconds) ? "" : times(seconds / median)} +
                           mapped(one->features, plain_number));
    }
  }
  return table;
}

/// A shell's line that draws the instance and its solution.
std::string command_to_show(const Run& run, const TimedInstance& instance) {
  const DatasetInfo& dataset = *instance.dataset;
  const Words command = split_words(run.command);
  const std::string program = command.empty() ? "puzzlebench" : command.front();
  const Words solve{program, "solve", dataset.puzzle};
  const std::string number = std::to_string(instance.number);
  const Words flags{"--case", number, "--show"};
  if (!dataset.source.empty()) return join_words(solve + Words{dataset.source} + flags);
  const Words generate{program, "generate", dataset.puzzle, "--count", number};
  return join_words(generate + dataset.generated_by) + " | " + join_words(solve + flags);
}

}  // namespace

Texts instance_findings(const InstanceMatrix& matrix) {
  // Thousands of thresholds are tried, so the usual 2 deviations would often be met by chance.
  constexpr double kLeastEvidence = 4;
  constexpr std::size_t kMostSolvers = 8;   // A whole class would have hundreds of pairs.
  constexpr std::size_t kMostFindings = 3;  // More would crowd out the other findings.
  Texts findings;
  for (std::size_t slower = 1; slower < std::min(matrix.solvers.size(), kMostSolvers); ++slower) {
    for (std::size_t faster = 0; faster < slower && findings.size() < kMostFindings; ++faster) {
      DecisionStump best;
      for (std::size_t feature = 0; feature < matrix.feature_names.size(); ++feature) {
        best = std::ranges::max({best, best_stump(matrix, faster, slower, feature),
                                 best_stump(matrix, slower, faster, feature)},
                                {}, &DecisionStump::evidence);
      }
      if (best.evidence >= kLeastEvidence) findings.push_back(best.sentence);
    }
  }
  return findings;
}

Chapter instances_chapter(const RunView& view) {
  const InstanceMatrix& matrix = view.matrix;
  if (matrix.instances.empty()) return {};
  // The command is for the user's own program if there is one, and otherwise for the fastest
  // solver.
  const auto program =
      std::ranges::find_first_of(matrix.solvers, view.run->programs, {}, {}, &ProgramInfo::name);
  const std::size_t solver = program != matrix.solvers.end() ? program - matrix.solvers.begin() : 0;
  return {.heading = "Instance by instance",
          .tables = {virtual_best_table(matrix), slowest_table(matrix)},
          .listings = {{"To see the slowest instance of " + matrix.solvers[solver] + ':',
                        command_to_show(*view.run, *from_slowest(matrix, solver).front()) + '\n'}}};
}

}  // namespace puzzlebench::reporting
