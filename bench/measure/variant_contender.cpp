#include "puzzlebench/bench/measure/variant_contender.hpp"

#include <algorithm>
#include <atomic>
#include <thread>
#include <utility>

#include "puzzlebench/bench/measure/paired.hpp"
#include "puzzlebench/bench/measure/record.hpp"
#include "puzzlebench/bench/terminal/interrupt.hpp"
#include "puzzlebench/core/schedule/profile.hpp"

namespace puzzlebench {
namespace {

/// Threads fall asleep while other contenders have their turns, which they never do in a long
/// pass. So they meet before the stopwatch starts.
void wake(const Workers& workers) {
  const Clock::time_point enough = from_now(Seconds(1e-3));
  std::atomic<int> arrived = 0;
  workers.for_each(workers.threads(), [&](std::size_t /*index*/) {
    ++arrived;
    while (arrived < workers.threads() && Clock::now() < enough) std::this_thread::yield();
  });
}

/// Solves one batch by a plan, or several at once, each serially on a thread of its own.
class VariantPass final : public Pass {
 public:
  VariantPass(std::vector<std::unique_ptr<Solving>> batches, const Workers& workers,
              const Plan& plan)
      : batches_(std::move(batches)), workers_(workers), plan_(plan) {}

  void get_ready() override {
    if (!alone()) wake(workers_);
  }

  // Watching the clock costs time, and instances that have been solved once need no watching.
  void run(Seconds limit) override {
    plan_.deadline = solved_ ? kNever : from_now(limit);
    if (batches_.size() == 1) {
      batches_[0]->run(alone() ? caller_ : workers_, plan_);
    } else {
      run_copies();
    }
    solved_ = solved_ || Clock::now() < plan_.deadline;
  }

  [[nodiscard]] PassResult result() const override {
    PassResult all{.balance = balance_of(paces_)};
    for (const auto& batch : batches_) {
      std::ranges::copy(batch->results(), std::back_inserter(all.results));
    }
    return all;
  }

 private:
  void run_copies() {
    paces_.assign(workers_.threads(), {});
    const Clock::time_point start = Clock::now();
    workers_.for_each(batches_.size(), [&](std::size_t index) {
      batches_[index]->run(caller_, plan_);
      ThreadPace& pace = paces_[workers_.current()];
      pace = {pace.copies + 1, Seconds(Clock::now() - start).count()};
    });
  }

  [[nodiscard]] bool alone() const {
    return plan_.schedule == Schedule::serial && batches_.size() == 1;
  }

  std::vector<std::unique_ptr<Solving>> batches_;
  const Workers& workers_;
  Workers caller_;
  Plan plan_;
  bool solved_ = false;
  std::vector<ThreadPace> paces_;
};

Instances copies_of(const AnyPuzzle& puzzle, const Instances& instances, std::size_t copies) {
  return copies == 1 ? instances : puzzle.join(std::vector(copies, instances));
}

Prepare passes_of(const AnyPuzzle& puzzle, const VariantInfo& variant, const Plan& plan,
                  std::size_t copies, std::size_t batches) {
  return [=, &puzzle](const Instances& instances, const Workers& workers) {
    std::vector<std::unique_ptr<Solving>> solving(batches);
    for (auto& batch : solving)
      batch = puzzle.prepare(variant, copies_of(puzzle, instances, copies));
    return std::make_unique<VariantPass>(std::move(solving), workers, plan);
  };
}

TaskProfile profile_of(Solving& solving, const Workers& workers, Plan plan, Seconds limit) {
  Profile profile(workers, plan.schedule);
  plan.profile = &profile;
  plan.deadline = from_now(limit);
  wake(workers);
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
  const std::size_t copies = arrangement.weak ? arrangement.threads : 1;
  const Key key{dataset.puzzle, dataset.name, std::string(variant.name), arrangement.name(),
                arrangement.threads};
  Contender contender{.series = {key, dataset.instances * copies, std::string(variant.work_unit)},
                      .prepare = passes_of(puzzle, variant, arrangement.plan(), copies, 1),
                      .fewest = fewest_instances(variant.sweeps, arrangement),
                      .fewest_if_slow = fewest_instances(false, arrangement)};
  if (arrangement.threads > 1) {
    contender.control = passes_of(puzzle, variant, Arrangement{}.plan(), 1, arrangement.threads);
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
