#include "puzzlebench/bench/measure/variant_contender.hpp"

#include <algorithm>
#include <utility>

#include "puzzlebench/bench/measure/finish_line.hpp"
#include "puzzlebench/bench/measure/record.hpp"
#include "puzzlebench/bench/terminal/interrupt.hpp"
#include "puzzlebench/core/schedule/profile.hpp"

namespace puzzlebench {
namespace {

/// Watching the clock costs time, and instances that have been solved once need no watching.
class FirstRunLimit {
 public:
  void run(Plan plan, Seconds limit, FunctionRef<void(const Plan&)> solve) {
    plan.deadline = solved_ ? kNever : from_now(limit);
    solve(plan);
    solved_ = solved_ || Clock::now() < plan.deadline;
  }

 private:
  bool solved_ = false;
};

/// Where threads take turns on a core, one that ends early leaves no core waiting.
bool have_own_cores(int threads) { return threads <= usable_cores(); }

/// Solves a slice by a plan.
class VariantPass final : public Pass {
 public:
  /// The wait for the last instance counts by `fraction`: see share_without_wait.
  VariantPass(std::unique_ptr<Solving> solving, const Workers& team, const Plan& plan,
              double fraction)
      : solving_(std::move(solving)),
        workers_(plan.schedule == Schedule::serial ? caller_ : team),
        plan_(plan),
        fraction_(fraction) {
    if (fraction < 1) plan_.observer = &finish_line_;
  }

  void get_ready() override { workers_.gather(); }

  void run(Seconds limit) override {
    if (plan_.observer != nullptr) finish_line_.start();
    limit_.run(plan_, limit, [&](const Plan& plan) { solving_->run(workers_, plan); });
  }

  [[nodiscard]] PassResult result() const override {
    return {.results = solving_->results(),
            .counted = share_without_wait(finish_line_.paces(), fraction_)};
  }

 private:
  std::unique_ptr<Solving> solving_;
  Workers caller_;
  const Workers& workers_;
  Plan plan_;
  double fraction_;
  FinishLine finish_line_{workers_};
  FirstRunLimit limit_;
};

/// What the machine offers: every thread solves the whole slice by itself.
class MachinePass final : public Pass {
 public:
  MachinePass(const AnyPuzzle& puzzle, const VariantInfo& variant, const Instances& slice,
              const Workers& workers)
      : workers_(workers), copies_(workers.threads()) {
    for (auto& copy : copies_) copy = puzzle.prepare(variant, slice);
  }

  void get_ready() override { workers_.gather(); }

  void run(Seconds limit) override {
    finish_line_.start();
    limit_.run(Arrangement{}.plan(), limit, [&](const Plan& plan) {
      workers_.for_each(copies_.size(), [&](std::size_t index) {
        copies_[index]->run(Workers(), plan);
        finish_line_.cross();
      });
    });
  }

  [[nodiscard]] PassResult result() const override {
    PassResult all;
    for (const auto& copy : copies_)
      std::ranges::copy(copy->results(), std::back_inserter(all.results));
    if (have_own_cores(workers_.threads())) all.counted = share_at_joint_pace(finish_line_.paces());
    return all;
  }

 private:
  const Workers& workers_;
  std::vector<std::unique_ptr<Solving>> copies_;
  FinishLine finish_line_{workers_};
  FirstRunLimit limit_;
};

Instances copies_of(const AnyPuzzle& puzzle, const Instances& instances, std::size_t copies) {
  return copies == 1 ? instances : puzzle.join(std::vector(copies, instances));
}

TaskProfile profile_of(Solving& solving, const Workers& workers, Plan plan, Seconds limit) {
  Profile profile(workers, plan.schedule);
  plan.profile = &profile;
  plan.deadline = from_now(limit);
  workers.gather();
  const Clock::time_point start = Clock::now();
  solving.run(workers, plan);
  TaskProfile tasks{
      {}, Seconds(Clock::now() - start).count(), profile.critical_path().count(), profile.tasks()};
  for (const Seconds busy : profile.busy()) tasks.busy.push_back(busy.count());
  return tasks;
}

/// Two full sweeps of vector lanes, and two chunks for each thread.
std::uint64_t fewest_instances(bool sweeps, const Arrangement& arrangement) {
  constexpr std::uint64_t kSweep = 128;
  if (!spreads_instances(arrangement.schedule)) return sweeps ? 2 * kSweep : 1;
  return 2 * (sweeps ? kSweep : 1) * arrangement.chunking.grain * arrangement.threads;
}

/// Only the simple partitioner's chunks, and so its wait for the last, are the same in a loop of
/// any length.
bool can_discount_wait(const Arrangement& arrangement) {
  return arrangement.schedule == Schedule::instances &&
         arrangement.chunking.partitioner == Partitioner::simple &&
         have_own_cores(arrangement.threads);
}

Prepare passes_of(const AnyPuzzle& puzzle, const VariantInfo& variant, const DatasetInfo& dataset,
                  const Arrangement& arrangement) {
  // In a longer slice, the wait is too short to be worth the looks at the clock.
  const std::uint64_t longest_watched =
      can_discount_wait(arrangement) ? 32 * fewest_instances(variant.sweeps, arrangement) : 0;
  return [=, &puzzle, all = dataset.instances](const Instances& slice, const Workers& workers) {
    const double fraction = slice.size() <= longest_watched
                                ? static_cast<double>(slice.size()) / static_cast<double>(all)
                                : 1;
    return std::make_unique<VariantPass>(
        puzzle.prepare(variant, copies_of(puzzle, slice, arrangement.copies())), workers,
        arrangement.plan(), fraction);
  };
}

}  // namespace

std::string Arrangement::name() const {
  std::string name(name_in(kSchedules, schedule));
  if (chunking.partitioner != Chunking{}.partitioner) {
    name.append("+partitioner=").append(name_in(kPartitioners, chunking.partitioner));
  }
  if (chunking.grain != Chunking{}.grain) name += "+grain=" + std::to_string(chunking.grain);
  if (split_depth != 0) name += "+depth=" + std::to_string(split_depth);
  return weak ? name.append(kWeakSuffix) : name;
}

Plan Arrangement::plan() const {
  return {.schedule = schedule,
          .chunking = chunking,
          .split_depth = split_depth,
          .cancelled = interrupted};
}

Contender variant_contender(const AnyPuzzle& puzzle, const VariantInfo& variant,
                            const DatasetInfo& dataset, const Arrangement& arrangement) {
  const std::size_t copies = arrangement.copies();
  const Key key{dataset.puzzle, dataset.name, std::string(variant.name), arrangement.name(),
                arrangement.threads};
  Contender contender{
      .series = {key, dataset.instances * copies, std::string(variant.work_unit)},
      .prepare = passes_of(puzzle, variant, dataset, arrangement),
      .fewest = fewest_instances(variant.sweeps, arrangement),
      .fewest_if_slow = fewest_instances(false, arrangement),
      .wait_counts = spreads_instances(arrangement.schedule) && !can_discount_wait(arrangement)};
  if (arrangement.threads > 1) {
    contender.control = [=, &puzzle](const Instances& slice, const Workers& workers) {
      return std::make_unique<MachinePass>(puzzle, variant, slice, workers);
    };
  }
  if (key.serial()) return contender;
  contender.observe = [=, &puzzle](const Instances& slice, const Workers& workers, Seconds limit,
                                   Series& series) {
    const auto solving = puzzle.prepare(variant, copies_of(puzzle, slice, copies));
    series.profile = profile_of(*solving, workers, arrangement.plan(), limit);
  };
  return contender;
}

void add_recording(Contender& contender, const AnyPuzzle& puzzle, const VariantInfo& variant,
                   const Instances& dataset, const Arrangement& arrangement) {
  contender.observe = [=, &puzzle, profile = contender.observe](const Instances& slice,
                                                                const Workers& workers,
                                                                Seconds limit, Series& series) {
    profile(slice, workers, limit, series);
    Plan plan = arrangement.plan();
    plan.time_limit = limit;
    series.recording = record(puzzle, variant, dataset, workers, plan);
  };
}

}  // namespace puzzlebench
