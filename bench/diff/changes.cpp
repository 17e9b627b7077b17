#include "puzzlebench/bench/diff/changes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "puzzlebench/bench/measure/batch_size.hpp"
#include "puzzlebench/bench/measure/old_formats.hpp"
#include "puzzlebench/bench/report/wording.hpp"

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

/// How much worse a figure must be, where it is too rough for a test.
double wide_margin(const Criteria& criteria) { return 2 * (1 + criteria.threshold); }

/// Running out of time is a single observation, so it must miss the old pace by a wide margin.
bool is_far_out_of_time(const Series& before, const Series& after, const Criteria& criteria) {
  constexpr std::uint64_t kEnoughForAPace = 8;  // Fewer instances may all be hard ones.
  if (!after.failure || !after.failure->out_of_time) return false;
  if (criteria.together) return !before.failure;  // The new build had several times as long.
  const Failure& late = *after.failure;
  const double margin = wide_margin(criteria);
  const double pace = late.seconds / static_cast<double>(late.solved + 1);
  if (const auto& earlier = before.failure) {
    return earlier->out_of_time && earlier->solved >= kEnoughForAPace &&
           pace > margin * earlier->seconds / static_cast<double>(earlier->solved);
  }
  if (!before.measured()) return false;
  const double slowest = std::ranges::max(times_of(before).values);
  return late.seconds > margin * slowest * static_cast<double>(before.instances) ||
         (late.solved >= kEnoughForAPace && pace > margin * slowest);
}

/// A slower solver gets a smaller batch, on which its times cannot be set against the old ones. Its
/// speedup can, roughly, unless the batch is too small for the threads.
bool has_lost_its_speedup(const Series& before, const Series& after, const Criteria& criteria) {
  const auto fills_threads = [](const Series& series) {
    return series.key.scheduling.schedule == Schedule::search ||
           series.instances >= kInstancesPerThread * series.key.threads;
  };
  const std::optional<Speedups> old = speedups_of(before);
  const std::optional<Speedups> now = speedups_of(after);
  return criteria.metric == Metric::time && old && now && fills_threads(after) &&
         old->speedup.low > wide_margin(criteria) * now->speedup.high;
}

/// The work of two runs on the same instances, in the same slices.
struct WorkPair {
  std::uint64_t instances = 0;
  double before = 0;
  double after = 0;
};

/// Runs that were measured apart differ in their slices, but have the same first single instances
/// and the same batches in their pilot runs. This takes whichever covers most.
WorkPair repeatable_work(const Series& before, const Series& after) {
  WorkPair pair{std::min(before.cases.size(), after.cases.size())};
  for (std::size_t at = 0; at < pair.instances; ++at) {
    if (!before.cases[at].seconds || !after.cases[at].seconds) continue;  // It was cut off.
    pair.before += static_cast<double>(before.cases[at].work);
    pair.after += static_cast<double>(after.cases[at].work);
  }
  for (const BatchWork& old : before.batch_work) {
    const auto now = std::ranges::find(after.batch_work, old.instances, &BatchWork::instances);
    if (now != after.batch_work.end() && old.instances >= pair.instances)
      pair = {old.instances, static_cast<double>(old.work), static_cast<double>(now->work)};
  }
  return pair;
}

/// Paired builds have the same slices. Runs without single instances must have solved all of them.
WorkPair work_in_both(const Series& before, const Series& after, bool together) {
  if (!before.key.serial() || before.work_unit != after.work_unit) return {};
  if (!together && !before.cases.empty() && !after.cases.empty())
    return repeatable_work(before, after);
  if (!together && (before.sample() > 0 || after.sample() > 0)) return {};
  const auto total = [](const Series& series) {
    return std::round(work_per_instance(series) * static_cast<double>(series.instances));
  };
  return {before.sample() > 0 ? before.sample() : before.instances, total(before), total(after)};
}

/// All that can be said of one benchmark before the tests are corrected for their number.
Change examine(const Series& before, const Series& after, const Run& old, const Run& now,
               const Criteria& criteria) {
  Change change{&before, &after};
  if (after.wrong()) change.kind = after.answered_wrongly() ? Kind::wrong : Kind::failed;
  const Key& key = before.key;
  if (old.dataset(key.puzzle, key.dataset)->sha256 !=
      now.dataset(key.puzzle, key.dataset)->sha256) {
    if (!after.wrong()) change.kind = Kind::other_data;
    return change;
  }
  if (is_far_out_of_time(before, after, criteria)) change.kind = Kind::slower;
  if (!before.measured() || !after.measured()) return change;
  if (before.batch_sample() != after.batch_sample()) {
    change.kind = has_lost_its_speedup(before, after, criteria) ? Kind::slower : Kind::other_data;
    return change;
  }

  const Estimate first = mean_in(old, times_of(before));
  const Estimate second = mean_in(now, times_of(after));
  change.seconds_before = first.value;
  change.seconds_after = second.value;
  change.time_ratio = criteria.together ? paired_ratio(times_of(after), times_of(before))
                                        : product(second, first.inverse());
  if (const WorkPair work = work_in_both(before, after, criteria.together);
      work.before > 0 && work.after > 0) {
    change.work_ratio = work.after / work.before;
    change.work_instances = work.instances;
  }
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
  constexpr double kAlpha = 0.05;  // The chance of any false alarm, as for a 95% interval.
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
  std::vector<Estimate> ratios;
  for (const Change& change : changes) {
    if (metric == Metric::time && change.time_ratio) ratios.push_back(*change.time_ratio);
    if (metric == Metric::work && change.work_ratio) ratios.push_back({*change.work_ratio});
  }
  return ratios.empty() ? std::nullopt : std::optional(geometric_mean(ratios));
}

/// Whether --strict expects this series of the old run to be compared. With paired builds, that
/// includes a variant that only the old build has, although it was never timed.
bool is_expected(const Series& old, Metric metric) {
  const bool counts_work = old.key.serial() && !old.is_program();
  return !old.failure && (metric == Metric::time || counts_work);
}

bool was_compared(Kind kind) {
  return kind != Kind::too_few && kind != Kind::other_data && kind != Kind::unmeasured;
}

}  // namespace

std::size_t Difference::count(Kind kind) const {
  return std::ranges::count(changes, kind, &Change::kind);
}

bool Difference::compared_anything() const {
  return count(Kind::other_data) + count(Kind::unmeasured) < changes.size();
}

std::vector<std::string> Difference::failure_messages() const {
  std::vector<std::string> messages;
  messages.reserve(failures.size());
  for (const Series* series : failures)
    messages.push_back(series->key.name() + ": " + series->failure.value_or(Failure{}).message);
  return messages;
}

Difference compare_runs(const Run& before, const Run& after, const Criteria& criteria) {
  Difference difference{.criteria = criteria,
                        .warnings = unlike_conditions(before.machine, after.machine)};
  for (const Series& old : before.series) {
    Kind kind = Kind::unmeasured;
    if (const Series* const now = after.find(old.key)) {
      kind = difference.changes.emplace_back(examine(old, *now, before, after, criteria)).kind;
    } else {
      difference.only_before.push_back(old.key.name());
    }
    if (is_expected(old, criteria.metric) && !was_compared(kind))
      difference.uncompared.push_back(old.key.name());
    if (old.wrong()) {
      difference.warnings.push_back(
          fmt::format("{} failed in the old one: {}.", old.key.name(), reporting::verdict_of(old)));
    }
  }
  for (const Series& now : after.series) {
    if (before.find(now.key) == nullptr) difference.only_after.push_back(now.key.name());
    if (now.wrong()) difference.failures.push_back(&now);
  }
  if (criteria.metric == Metric::time) test_times(difference.changes, 1 + criteria.threshold);
  difference.mean_ratio = mean_ratio(difference.changes, criteria.metric);
  return difference;
}

}  // namespace puzzlebench
