#include "puzzlebench/bench/measure/regression.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "puzzlebench/bench/measure/analysis.hpp"

namespace puzzlebench {
namespace {

using Kind = Change::Kind;

constexpr double kAlpha = 0.05;

std::vector<std::string> differences(const Run& before, const Run& after) {
  std::vector<std::string> warnings;
  const auto check = [&](std::string_view what, std::string_view part, const auto& old,
                         const auto& now) {
    if (old != now)
      warnings.push_back(fmt::format("The {} differ in {}: {} against {}.", what, part, old, now));
  };
  const Machine& old = before.machine;
  const Machine& now = after.machine;
  check("machines", "CPU", old.cpu, now.cpu);
  check("machines", "usable cores", old.usable_cores, now.usable_cores);
  check("machines", "instruction set", old.target, now.target);
  check("builds", "compiler", old.compiler, now.compiler);
  check("builds", "flags", old.flags, now.flags);
  for (const DatasetInfo& dataset : before.datasets) {
    const DatasetInfo* const other = after.dataset(dataset.puzzle, dataset.name);
    if (other != nullptr && other->sha256 != dataset.sha256) {
      warnings.push_back(fmt::format(
          "The data set {} differs between the runs, so its benchmarks are not compared.",
          dataset.name));
    }
  }
  return warnings;
}

/// Running out of time is a single observation, so it must miss the old time by a wide margin.
bool is_far_out_of_time(const Series& before, const Series& after, double threshold) {
  if (!after.failure || !after.failure->out_of_time) return false;
  const double slowest =
      std::ranges::max(seconds_per_instance(before)) * static_cast<double>(before.instances);
  return after.failure->seconds > 2 * (1 + threshold) * slowest;
}

/// All that can be said of one benchmark before the tests are corrected for their number.
Change examine(const Series& before, const Series& after, double threshold) {
  Change change{&before, &after, Kind::unmeasured};
  if (!before.measured()) return change;
  if (is_far_out_of_time(before, after, threshold)) change.kind = Kind::slower;
  if (!after.measured()) return change;
  change.time_ratio = ratio(seconds_per_instance(after), seconds_per_instance(before));
  const bool few =
      std::min(before.repetitions.size(), after.repetitions.size()) < kEnoughRepetitions;
  change.kind = few ? Kind::too_few : Kind::same;
  return change;
}

std::vector<double> scaled(std::vector<double> seconds, double factor) {
  for (double& time : seconds) time *= factor;
  return seconds;
}

/// Tests against the threshold and not against no change. A machine drifts between runs by more
/// than the repetitions of either show, and that margin absorbs most of it.
void test(std::vector<Change>& changes, double threshold) {
  std::vector<std::pair<Change*, double>> tested;
  std::vector<double> p_slower;
  std::vector<double> p_faster;
  for (Change& change : changes) {
    if (change.kind != Kind::same || !change.time_ratio) continue;
    const std::vector<double> before = seconds_per_instance(*change.before);
    const std::vector<double> after = seconds_per_instance(*change.after);
    tested.emplace_back(&change, change.time_ratio->value);
    p_slower.push_back(p_larger(after, scaled(before, 1 + threshold)));
    p_faster.push_back(p_larger(before, scaled(after, 1 + threshold)));
  }
  const std::vector<bool> slower = holm(p_slower, kAlpha);
  const std::vector<bool> faster = holm(p_faster, kAlpha);
  for (std::size_t at = 0; at < tested.size(); ++at) {
    const auto [change, factor] = tested[at];
    if (factor > 1 + threshold) change->kind = slower[at] ? Kind::slower : Kind::unclear;
    if (1 / factor > 1 + threshold) change->kind = faster[at] ? Kind::faster : Kind::unclear;
  }
}

}  // namespace

std::size_t Difference::count(Kind kind) const {
  return std::ranges::count(changes, kind, &Change::kind);
}

Difference compare_runs(const Run& before, const Run& after, double threshold) {
  Difference difference{.warnings = differences(before, after)};
  for (const Series& old : before.series) {
    const Key& key = old.key;
    const Series* const now = after.find(key);
    if (now == nullptr) {
      difference.only_before.push_back(key.name());
    } else if (before.dataset(key.puzzle, key.dataset)->sha256 !=
               after.dataset(key.puzzle, key.dataset)->sha256) {
      difference.changes.push_back({&old, now, Kind::other_data});
    } else {
      difference.changes.push_back(examine(old, *now, threshold));
    }
  }
  for (const Series& now : after.series) {
    if (before.find(now.key) == nullptr) difference.only_after.push_back(now.key.name());
  }
  if (const auto wrong = std::ranges::find_if(after.series, &Series::wrong);
      wrong != after.series.end()) {
    difference.warnings.push_back(wrong->key.name() + " gave a wrong answer in the new run.");
  }
  test(difference.changes, threshold);
  return difference;
}

}  // namespace puzzlebench
