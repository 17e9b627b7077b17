#pragma once

#include <string>
#include <vector>

#include "puzzlebench/bench/measure/job.hpp"
#include "puzzlebench/bench/measure/workload.hpp"

namespace puzzlebench {

/// A way to spread a variant over threads.
struct Arrangement {
  Schedule schedule = Schedule::serial;
  int threads = 1;
  Chunking chunking{};
  bool weak = false;  ///< A copy of the instances for each thread.

  [[nodiscard]] std::string name() const {
    std::string name(name_in(kSchedules, schedule));
    if (chunking.partitioner != Chunking{}.partitioner) {
      name.append("+partitioner=").append(name_in(kPartitioners, chunking.partitioner));
    }
    if (chunking.grain != Chunking{}.grain) name += "+grain=" + std::to_string(chunking.grain);
    return weak ? name.append(kWeakSuffix) : name;
  }

  [[nodiscard]] std::size_t copies() const { return weak ? threads : 1; }
};

/// A variant, its threads and its instances, ready for passes. Only one may live at a time, since
/// oneTBB holds every arena to the smallest limit on threads that is in force.
template <Puzzle P>
class VariantPasses {
 public:
  VariantPasses(const Variant<P>& variant, const Workload<P>& workload, Arrangement arrangement)
      : variant_(variant),
        workload_(workload),
        plan_{.schedule = arrangement.schedule, .chunking = arrangement.chunking},
        workers_(arrangement.schedule == Schedule::serial ? Workers()
                                                          : Workers(arrangement.threads)),
        instances_(workload.instances()) {
    if (arrangement.copies() > 1) {
      for (std::size_t copy = 0; copy < arrangement.copies(); ++copy) {
        copies_.insert(copies_.end(), instances_.begin(), instances_.end());
      }
      instances_ = copies_;
    }
    outcomes_.resize(instances_.size());
  }

  Trial trial(Seconds limit) {
    Profile profile(workers_, plan_.schedule);
    Plan plan = plan_;
    plan.profile = &profile;
    plan.deadline = from_now(limit);
    const Clock::time_point start = Clock::now();
    solve_all<P>(variant_, instances_, outcomes_, workers_, plan);
    Trial trial{Clock::now() - start, check(limit)};
    if (trial.failure) return trial;

    TaskProfile& tasks = trial.profile.emplace(
        TaskProfile{{}, trial.time.count(), profile.critical_path().count(), profile.tasks()});
    for (const Seconds busy : profile.busy()) tasks.busy.push_back(busy.count());
    if (plan.schedule == Schedule::serial) trial.instance_times = time_each(from_now(4 * limit));
    return trial;
  }

  Measurement measure(Timer time, Seconds limit) {
    Repetition repetition{
        time([&] { solve_all<P>(variant_, instances_, outcomes_, workers_, plan_); })};
    if (const std::optional<Failure> failure = check(limit)) return *failure;
    for (const OutcomeOf<P>& outcome : outcomes_) repetition.work += outcome.work;
    return repetition;
  }

 private:
  [[nodiscard]] std::optional<Failure> check(Seconds limit) const {
    const std::string name(variant_.name);
    std::uint64_t solved = 0;
    for (std::size_t index = 0; index < outcomes_.size(); ++index) {
      if (!outcomes_[index].proven) continue;
      ++solved;
      const std::size_t original = index % workload_.instances().size();
      if (auto failure = workload_.check(original, outcomes_[index].answer, name)) return failure;
    }
    if (solved < outcomes_.size()) return out_of_time(limit, solved);
    return std::nullopt;
  }

  /// A quick instance keeps the least of a few times, or the worst would only show an interrupt.
  [[nodiscard]] std::optional<InstanceTimes> time_each(Clock::time_point deadline) const {
    constexpr int kRounds = 3;
    constexpr double kQuick = 1e-3;
    std::vector<double> seconds;
    const auto time_one = [&](std::size_t index) {
      const Clock::time_point start = Clock::now();
      (void)solve<P>(variant_, instances_[index], Detail::answer);
      return Seconds(Clock::now() - start).count();
    };
    while (seconds.size() < instances_.size() && Clock::now() < deadline) {
      seconds.push_back(time_one(seconds.size()));
    }
    for (int round = 1; round < kRounds && Clock::now() < deadline; ++round) {
      for (std::size_t index = 0; index < seconds.size(); ++index) {
        if (seconds[index] < kQuick) seconds[index] = std::min(seconds[index], time_one(index));
      }
    }
    return summarise(seconds);
  }

  const Variant<P>& variant_;
  const Workload<P>& workload_;
  Plan plan_;
  Workers workers_;
  std::span<const InstanceOf<P>> instances_;
  std::vector<InstanceOf<P>> copies_;
  std::vector<OutcomeOf<P>> outcomes_;
};

template <Puzzle P>
[[nodiscard]] Job variant_job(const Variant<P>& variant, const Workload<P>& workload,
                              Arrangement arrangement) {
  const Key key{std::string(P::name), workload.name(), std::string(variant.name),
                arrangement.name(), arrangement.threads};
  return {
      {key, workload.instances().size() * arrangement.copies(), std::string(variant.work_unit)},
      [=](Seconds limit) { return VariantPasses<P>(variant, workload, arrangement).trial(limit); },
      [=](Timer time, Seconds limit) {
        return VariantPasses<P>(variant, workload, arrangement).measure(time, limit);
      }};
}

}  // namespace puzzlebench
