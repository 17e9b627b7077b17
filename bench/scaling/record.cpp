#include "puzzlebench/bench/scaling/record.hpp"

#include <algorithm>
#include <utility>

#include "puzzlebench/bench/scaling/projection.hpp"
#include "puzzlebench/bench/scaling/recorder.hpp"

namespace puzzlebench {
namespace {

/// Runs a search's tasks in order, and sets their work beside what they did in parallel.
class RootTally final : public ForwardingRunner {
 public:
  RootTally(TaskRunner& inner, const TaskWork& parallel, std::vector<RootCost>& roots)
      : ForwardingRunner(inner), parallel_(parallel), roots_(roots) {}

  [[nodiscard]] bool has_idle_worker() const override { return false; }

  void run(std::size_t count, Task task) override {
    for (std::size_t index = 0; index < count; ++index) task(index);
  }

  void run_roots(std::size_t count, Task task, RootName name) override {
    if (!roots_.empty() || count != parallel_.tasks.size()) return run(count, task);
    for (std::size_t index = 0; index < count; ++index) {
      const std::string root = name(index);
      if (roots_.empty() || (root != roots_.back().name && roots_.size() <= kMostRoots)) {
        roots_.push_back({roots_.size() < kMostRoots ? root : "other roots"});
      }
      const std::uint64_t before = work_;
      task(index);
      roots_.back().work += parallel_.tasks[index];
      roots_.back().serial_work += work_ - before;
    }
  }

  void count_work(std::uint64_t work) override { work_ += work; }

 private:
  static constexpr std::size_t kMostRoots = 256;

  const TaskWork& parallel_;
  std::vector<RootCost>& roots_;
  std::uint64_t work_ = 0;
};

std::vector<RootCost> cost_of_roots(const Subject& subject, const Workers& workers,
                                    const TaskWork& parallel) {
  std::vector<RootCost> roots;
  Observing tally([&](BatchUnit /*unit*/, TaskRunner& runner, Observing::Body body) {
    RootTally in_order(runner, parallel, roots);
    body(in_order);
  });
  if (subject.solve(subject.instances[parallel.instance], workers, tally).empty()) return {};
  return roots;
}

/// As many as make a readable picture, unless they would take long.
std::size_t instances_to_record(const Subject& subject, const Survey& survey, std::size_t threads) {
  constexpr Seconds kTime{0.04};
  constexpr std::size_t kSearches = 3;
  constexpr std::size_t kTasksInLane = 24;
  const bool swept = std::ranges::any_of(survey.costs(), &Survey::Cost::swept);
  const std::size_t in_task = swept ? sweep_size(subject.instances.size(), Schedule::serial, 1) : 1;
  const auto in_time =
      static_cast<std::size_t>(kTime / survey.time() * static_cast<double>(survey.costs().size()));
  const std::size_t count =
      spreads_instances(subject.plan.schedule)
          ? threads * std::clamp<std::size_t>(in_time, 1, kTasksInLane * in_task)
          : std::clamp<std::size_t>(in_time, 1, kSearches * in_task);
  return std::min(count, subject.instances.size());
}

}  // namespace

Recording record(const Subject& subject, const Workers& workers, Seconds allowed) {
  const auto& [puzzle, variant, instances, plan] = subject;
  Survey survey(subject);
  const Projection projection = project(subject, survey, from_now(allowed));
  Recording recording{.workers = workers.threads(),
                      .projection = projection.points,
                      .projected_from = projection.instances};
  if (survey.costs().empty() && !survey.next()) return recording;

  const Instances first =
      instances.slice(0, instances_to_record(subject, survey, workers.threads()));
  std::vector<std::uint64_t> serial_work;
  if (plan.schedule == Schedule::search && first.size() > 1) {
    for (const Result& result : puzzle.solve(variant, first, Workers(), plan)) {
      serial_work.push_back(result.work);
    }
  }
  workers.gather();
  Recorder recorder(workers, plan.schedule, std::move(serial_work));
  if (subject.solve(first, workers, recorder).empty()) return recording;
  recording.instances = first.size();
  recording.spans = recorder.spans();

  if (const TaskWork& chosen = recorder.chosen(); !chosen.tasks.empty()) {
    recording.roots = cost_of_roots(subject, workers, chosen);
    recording.roots_case = chosen.instance + 1;
  }
  return recording;
}

}  // namespace puzzlebench
