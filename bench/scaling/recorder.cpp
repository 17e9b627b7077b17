#include "puzzlebench/bench/scaling/recorder.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <numeric>
#include <utility>

namespace puzzlebench {
namespace {

constexpr std::size_t kSpansInTeam = 768;
constexpr std::size_t kLeastInLane = 8;

/// How much a picture loses if the two are joined. Different roots lose their names too.
double loss_in_joining(const TaskSpan& first, const TaskSpan& second) {
  return (second.end - first.start) * (first.name == second.name ? 1 : 4);
}

void join_spans(TaskSpan& first, const TaskSpan& second) {
  if (first.name != second.name) first.name = "several";
  first.end = second.end;
  first.work += second.work;
  first.tasks += second.tasks;
}

std::string unit_name(BatchUnit unit) {
  if (unit.count == 1) return fmt::format("case {}", unit.first + 1);
  return fmt::format("cases {} to {}", unit.first + 1, unit.first + unit.count);
}

}  // namespace

void Lane::add(TaskSpan span) {
  if (spans_.size() == capacity_) join_shortest();
  spans_.push_back(std::move(span));
}

void Lane::join_shortest() {
  std::vector<double> losses;
  losses.reserve(spans_.size());
  for (std::size_t at = 1; at < spans_.size(); ++at) {
    losses.push_back(loss_in_joining(spans_[at - 1], spans_[at]));
  }
  const auto third = losses.begin() + std::ssize(losses) / 3;
  std::nth_element(losses.begin(), third, losses.end());

  std::size_t last = 0;
  for (std::size_t at = 1; at < spans_.size(); ++at) {
    if (loss_in_joining(spans_[last], spans_[at]) <= *third) {
      join_spans(spans_[last], spans_[at]);
    } else {
      std::swap(spans_[++last], spans_[at]);
    }
  }
  spans_.resize(last + 1);
}

class Recorder::Runner final : public ForwardingRunner {
 public:
  Runner(Recorder& recorder, TaskRunner& inner) : ForwardingRunner(inner), recorder_(recorder) {}

  void count_work(std::uint64_t work) override {
    Worker& worker = recorder_.caller();
    worker.work += work;
    if (worker.activity != nullptr && worker.activity->root_work != nullptr) {
      std::atomic_ref(*worker.activity->root_work) += work;
    }
  }

  void run(std::size_t count, Task task) override {
    run_each(count, task, [](std::size_t index, Activity& activity) {
      if (!activity.in_loop) activity.name = fmt::format("part {}", index + 1);
    });
  }

  void run_roots(std::size_t count, Task task, RootName name) override {
    if (!splits() || recorder_.caller().activity->in_loop || !root_work_.empty()) {
      return run(count, task);
    }
    root_work_.resize(count);
    run_each(count, task, [&](std::size_t index, Activity& activity) {
      activity.name = name(index);
      activity.root_work = &root_work_[index];
    });
  }

  [[nodiscard]] std::vector<std::uint64_t>& root_work() { return root_work_; }

 private:
  [[nodiscard]] bool splits() const { return recorder_.schedule_ != Schedule::instances; }

  /// A task's activity is its parent's, but for what `describe` changes.
  void run_each(std::size_t count, Task task, FunctionRef<void(std::size_t, Activity&)> describe) {
    if (!splits()) return ForwardingRunner::run(count, task);
    const Activity& parent = *recorder_.caller().activity;
    const auto recorded = [&](std::size_t index) {
      Activity activity = parent;
      describe(index, activity);
      activity.in_loop = true;
      recorder_.run_as(&activity, [&] { task(index); });
    };
    recorder_.run_as(nullptr, [&] { ForwardingRunner::run(count, recorded); });
  }

  Recorder& recorder_;
  std::vector<std::uint64_t> root_work_;
};

Recorder::Recorder(const Workers& workers, Schedule schedule,
                   std::vector<std::uint64_t> serial_work)
    : workers_(workers), schedule_(schedule), serial_work_(std::move(serial_work)) {
  const auto threads = static_cast<std::size_t>(workers.threads());
  while (team_.size() < threads) {
    team_.push_back({Lane(std::max(kLeastInLane, kSpansInTeam / threads))});
  }
  start_ = Clock::now();
}

void Recorder::observe(BatchUnit unit, TaskRunner& runner, FunctionRef<void(TaskRunner&)> body) {
  Runner recording(*this, runner);
  const Activity activity{unit_name(unit), unit.first + 1};
  run_as(&activity, [&] { body(recording); });

  std::vector<std::uint64_t>& tasks = recording.root_work();
  const std::uint64_t work = std::reduce(tasks.begin(), tasks.end());
  if (work == 0) return;
  const std::uint64_t serial = serial_work_.empty() ? work : serial_work_[unit.first];
  // Cutting adds a little work of its own, which is no sign of a late bound.
  const std::pair waste_and_work(work > serial + serial / 50 ? work - serial : 0, work);
  const std::scoped_lock lock(mutex_);
  if (waste_and_work <= its_waste_and_work_) return;
  its_waste_and_work_ = waste_and_work;
  chosen_ = {unit.first, std::move(tasks)};
}

void Recorder::run_as(const Activity* activity, FunctionRef<void()> body) {
  const Activity* const outer = caller().activity;
  switch_to(activity);
  try {
    body();
  } catch (...) {
    caller().activity = outer;  // Other tasks may still run, and `activity` is about to end.
    throw;
  }
  switch_to(outer);
}

void Recorder::switch_to(const Activity* activity) {
  Worker& worker = caller();
  if (const Activity* const ended = std::exchange(worker.activity, activity)) {
    const Seconds end = Clock::now() - start_;
    worker.lane.add({.name = ended->name,
                     .worker = workers_.current(),
                     .start = Seconds(worker.since - start_).count(),
                     .end = end.count(),
                     .work = std::exchange(worker.work, 0),
                     .first_case = ended->first_case});
  }
  if (activity != nullptr) worker.since = Clock::now();
}

std::vector<TaskSpan> Recorder::spans() const {
  std::vector<TaskSpan> spans;
  for (const Worker& worker : team_) {
    spans.insert(spans.end(), worker.lane.spans().begin(), worker.lane.spans().end());
  }
  return spans;
}

}  // namespace puzzlebench
