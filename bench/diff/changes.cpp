#include "puzzlebench/bench/diff/changes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "puzzlebench/bench/measure/analysis.hpp"

namespace puzzlebench {
namespace {

using Kind = Change::Kind;

std::vector<std::string> unlike_conditions(const Machine& old, const Machine& now) {
  std::vector<std::string> warnings;
  const auto check = [&](std::string_view what, const auto& before, const auto& after) {
    if (before != after)
      warnings.push_back(fmt::format("The {}: {} against {}.", what, before, after));
  };
  check("machines differ in CPU", old.cpu, now.cpu);
  check("machines differ in usable cores", old.usable_cores, now.usable_cores);
  check("builds differ in instruction set", old.target, now.target);
  check("builds differ in compiler", old.compiler, now.compiler);
  check("builds differ in flags", old.flags, now.flags);
  return warnings;
}

/// Running out of time is a single observation, so it must miss the old pace by a wide margin.
bool is_far_out_of_time(const Series& before, const Series& after, const Criteria& criteria) {
  constexpr std::uint64_t kEnoughForAPace = 8;
  if (!after.failure || !after.failure->out_of_time) return false;
  if (criteria.together) return !before.failure;  // The new build had several times as long.
  const Failure& late = *after.failure;
  const double margin = 2 * (1 + criteria.threshold);
  const double pace = late.seconds / static_cast<double>(late.solved + 1);
  if (const auto& earlier = before.failure) {
    return earlier->out_of_time && earlier->solved >= kEnoughForAPace &&
           pace > margin * earlier->seconds / static_cast<double>(earlier->solved);
  }
  if (!before.measured()) return false;
  const double slowest = std::ranges::max(seconds_per_instance(before));
  return late.seconds > margin * slowest * static_cast<double>(before.instances) ||
         (late.solved >= kEnoughForAPace && pace > margin * slowest);
}

std::optional<double> work_ratio(const Series& before, const Series& after, bool together) {
  if (!before.key.serial() || before.work_unit != after.work_unit) return std::nullopt;
  double old = work_per_instance(before);
  double now = work_per_instance(after);
  if (!together && (before.sample() != 0 || after.sample() != 0)) {
    old = now = 0;  // Their samples may differ, but their single instances start alike.
    for (std::size_t at = 0; at < std::min(before.cases.size(), after.cases.size()); ++at) {
      old += static_cast<double>(before.cases[at].work);
      now += static_cast<double>(after.cases[at].work);
    }
  }
  return old > 0 && now > 0 ? std::optional(now / old) : std::nullopt;
}

/// All that can be said of one benchmark before the tests are corrected for their number.
Change examine(const Series& before, const Series& after, const Run& old, const Run& now,
               const Criteria& criteria) {
  Change change{&before, &after};
  if (after.wrong()) change.kind = Kind::wrong;
  const Key& key = before.key;
  if (old.dataset(key.puzzle, key.dataset)->sha256 !=
      now.dataset(key.puzzle, key.dataset)->sha256) {
    if (!after.wrong()) change.kind = Kind::other_data;
    return change;
  }
  if (is_far_out_of_time(before, after, criteria)) change.kind = Kind::slower;
  if (!before.measured() || !after.measured()) return change;
  if (before.batch_sample() != after.batch_sample()) {
    change.kind = Kind::other_data;
    return change;
  }

  const Estimate first = Estimator{old.paired()}.mean(times_of(before));
  const Estimate second = Estimator{now.paired()}.mean(times_of(after));
  change.seconds_before = first.value;
  change.seconds_after = second.value;
  change.time_ratio = criteria.together ? paired_ratio(times_of(after), times_of(before))
                                        : product(second, first.inverse());
  change.work_ratio = work_ratio(before, after, criteria.together);
  if (criteria.metric == Metric::time) {
    const std::size_t fewest = std::min(before.repetitions.size(), after.repetitions.size());
    change.kind = fewest < kEnoughRepetitions ? Kind::too_few : Kind::same;
  } else if (const std::optional<double> growth = change.work_ratio) {
    change.kind = *growth > 1 + criteria.threshold ? Kind::slower : Kind::same;
    if (1 / *growth > 1 + criteria.threshold) change.kind = Kind::faster;
  }
  return change;
}

/// The one-sided p-value against "the ratio is at most `limit`".
double p_above(const Estimate& ratio, double limit) {
  if (ratio.error == 0) return ratio.value > limit ? 0 : 1;
  return student_tail(std::log(ratio.value / limit) / ratio.error, ratio.degrees);
}

void test_times(std::vector<Change>& changes, double limit) {
  constexpr double kAlpha = 0.05;
  std::vector<Change*> tested;
  std::vector<double> p_slower;
  std::vector<double> p_faster;
  for (Change& change : changes) {
    if (change.kind != Kind::same || !change.time_ratio) continue;
    tested.push_back(&change);
    p_slower.push_back(p_above(*change.time_ratio, limit));
    p_faster.push_back(p_above(change.time_ratio->inverse(), limit));
    if (change.time_ratio->high > limit || change.time_ratio->value < 1 / limit) {
      change.kind = Kind::unclear;
    }
  }
  const std::vector<bool> slower = holm(p_slower, kAlpha);
  const std::vector<bool> faster = holm(p_faster, kAlpha);
  for (std::size_t at = 0; at < tested.size(); ++at) {
    if (slower[at]) tested[at]->kind = Kind::slower;
    if (faster[at]) tested[at]->kind = Kind::faster;
  }
}

std::optional<Estimate> mean_ratio(const std::vector<Change>& changes, Metric metric) {
  std::optional<Estimate> all;
  double count = 0;
  for (const Change& change : changes) {
    if (!change.time_ratio || (metric == Metric::work && !change.work_ratio)) continue;
    const Estimate ratio = metric == Metric::work
                               ? with_interval(change.work_ratio.value_or(1), 0, 0)
                               : *change.time_ratio;
    all = all ? product(*all, ratio) : ratio;
    ++count;
  }
  if (!all) return std::nullopt;
  return with_interval(std::pow(all->value, 1 / count), all->error / count, all->degrees);
}

}  // namespace

std::size_t Difference::count(Kind kind) const {
  return std::ranges::count(changes, kind, &Change::kind);
}

bool Difference::compared_anything() const {
  return count(Kind::other_data) + count(Kind::unmeasured) < changes.size();
}

Difference compare_runs(const Run& before, const Run& after, const Criteria& criteria) {
  Difference difference{.criteria = criteria,
                        .warnings = unlike_conditions(before.machine, after.machine)};
  for (const Series& old : before.series) {
    if (const Series* const now = after.find(old.key)) {
      difference.changes.push_back(examine(old, *now, before, after, criteria));
    } else {
      difference.only_before.push_back(old.key.name());
    }
    if (old.wrong()) difference.warnings.push_back(old.key.name() + " was wrong in the old one.");
  }
  for (const Series& now : after.series) {
    if (before.find(now.key) == nullptr) difference.only_after.push_back(now.key.name());
    if (now.failure && now.wrong())
      difference.wrong.push_back(now.key.name() + ": " + now.failure->message);
  }
  if (criteria.metric == Metric::time) test_times(difference.changes, 1 + criteria.threshold);
  difference.mean_ratio = mean_ratio(difference.changes, criteria.metric);
  return difference;
}

}  // namespace puzzlebench
