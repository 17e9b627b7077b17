// For each pair of solvers, a decision stump: the one threshold on one feature that best separates
// the instances that each of them wins.

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "puzzlebench/bench/report/instance_matrix.hpp"
#include "puzzlebench/bench/report/instances.hpp"
#include "puzzlebench/bench/terminal/figures.hpp"

namespace puzzlebench::reporting {
namespace {

/// A winner must lead by this many standard deviations of a sign test, on each side of the
/// threshold. Thousands of thresholds are tried, so the usual 2 would often be met by chance.
constexpr double kLeastEvidence = 4;

/// How often the first of two solvers was the faster.
struct WinCount {
  double wins = 0;
  double instances = 0;

  [[nodiscard]] double share() const { return wins / instances; }

  /// The sign test's statistic. It is negative if the second solver wins more often.
  [[nodiscard]] double evidence() const { return (2 * wins - instances) / std::sqrt(instances); }
};

struct Stump {
  double evidence = 0;  // On the side of the threshold that has less.
  std::string sentence{};
};

/// The best threshold at and above which `one` wins, and below which `other` does.
Stump best_stump(const InstanceMatrix& matrix, std::size_t one, std::size_t other,
                 std::size_t feature) {
  std::vector<std::pair<double, bool>> outcomes;  // The feature's value, and whether `one` won.
  WinCount above;
  for (const TimedInstance& instance : matrix.instances) {
    const double own = instance.seconds[one];
    const double rival = instance.seconds[other];
    if (instance.features.empty() || std::isinf(own) || std::isinf(rival)) continue;
    outcomes.emplace_back(instance.features[feature], own < rival);
    above = {above.wins + (own < rival ? 1 : 0), above.instances + 1};
  }
  std::ranges::sort(outcomes);

  Stump best;
  WinCount below;
  for (std::size_t at = 1; at < outcomes.size(); ++at) {
    const double won = outcomes[at - 1].second ? 1 : 0;
    below = {below.wins + won, below.instances + 1};
    above = {above.wins - won, above.instances - 1};
    const double threshold = outcomes[at].first;
    const double evidence = std::min(above.evidence(), -below.evidence());
    if (threshold == outcomes[at - 1].first || evidence <= best.evidence) continue;
    best = {evidence,
            fmt::format("{} is faster than {} on {} of the instances with {} ≥ {:g}, and slower on "
                        "{} of the rest.",
                        matrix.solvers[one], matrix.solvers[other], percent(above.share()),
                        matrix.feature_names[feature], threshold, percent(1 - below.share()))};
  }
  return best;
}

}  // namespace

Texts instance_findings(const Study& study) {
  constexpr std::size_t kMostSolvers = 8;  // The fastest. A class would have hundreds of pairs.
  constexpr std::size_t kMostFindings = 3;
  const InstanceMatrix matrix = instance_matrix(*study.run, study.sections);
  Texts findings;
  for (std::size_t slower = 1; slower < std::min(matrix.solvers.size(), kMostSolvers); ++slower) {
    for (std::size_t faster = 0; faster < slower; ++faster) {
      Stump best;
      for (std::size_t feature = 0; feature < matrix.feature_names.size(); ++feature) {
        best = std::ranges::max({best, best_stump(matrix, faster, slower, feature),
                                 best_stump(matrix, slower, faster, feature)},
                                {}, &Stump::evidence);
      }
      if (best.evidence >= kLeastEvidence) findings.push_back(best.sentence);
    }
  }
  findings.resize(std::min(findings.size(), kMostFindings));
  return findings;
}

}  // namespace puzzlebench::reporting
