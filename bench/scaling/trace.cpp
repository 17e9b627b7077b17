#include "puzzlebench/bench/scaling/trace.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <mutex>
#include <numeric>
#include <utility>

namespace puzzlebench::scaling {
namespace {

// A chart can show about this many spans and roots, and a run file holds many traces.
constexpr std::size_t kMostSpans = 768;
constexpr std::size_t kLeastSpansPerWorker = 8;
constexpr std::size_t kMostRoots = 256;

/// Splitting adds up to a fiftieth to a search's work, which is no sign of a late bound.
constexpr std::uint64_t kSplitCostDivisor = 50;

/// How much a timeline loses if two neighbours are joined.
double loss_in_joining(const TaskSpan& first, const TaskSpan& second) {
  constexpr double kPenaltyForLostName = 4;
  return (second.end - first.start) * (first.name == second.name ? 1 : kPenaltyForLostName);
}

/// Joins the third of the neighbours that lose least, so that joining is seldom needed.
void join_shortest(std::vector<TaskSpan>& spans) {
  std::vector<double> losses(spans.size() - 1);
  std::transform(spans.begin(), spans.end() - 1, spans.begin() + 1, losses.begin(),
                 loss_in_joining);
  const auto third = losses.begin() + std::ssize(losses) / 3;
  std::ranges::nth_element(losses, third);

  auto last = spans.begin();
  for (TaskSpan& span : std::span(spans).subspan(1)) {
    if (loss_in_joining(*last, span) > *third) {
      std::swap(*++last, span);
      continue;
    }
    if (last->name != span.name) last->name = "several";
    last->end = span.end;
    last->work += span.work;
    last->tasks += span.tasks;
  }
  spans.erase(last + 1, spans.end());
}

/// What a worker's time and work are charged to.
struct Activity {
  std::string name;
  std::uint64_t first_case = 1;
  bool in_loop = false;
  std::uint64_t* root_work = nullptr;  ///< The total of the root task that it descends from.
};

/// Collects each worker's spans in bounded memory. A worker touches only its own lane.
class Timeline {
 public:
  explicit Timeline(const Workers& workers)
      : workers_(workers),
        lanes_(workers.threads()),
        capacity_(std::max(kLeastSpansPerWorker, kMostSpans / lanes_.size())) {
    for (Lane& lane : lanes_) lane.spans.reserve(capacity_);
    start_ = Clock::now();
  }

  /// The calling worker's activity. It is null while that worker waits.
  [[nodiscard]] const Activity* activity() { return lane().activity; }
  void add_work(std::uint64_t work) { lane().work += work; }

  /// Interrupts the calling worker's activity with another, for the length of `body`.
  void run_as(const Activity* inner, FunctionRef<void()> body) {
    const Activity* const outer = activity();
    switch_to(inner);
    try {
      body();
    } catch (...) {
      lane().activity = outer;  // Other tasks may still run, and `inner` is about to end.
      throw;
    }
    switch_to(outer);
  }

  [[nodiscard]] std::vector<TaskSpan> spans() const {
    std::vector<TaskSpan> spans;
    for (const Lane& lane : lanes_) std::ranges::copy(lane.spans, std::back_inserter(spans));
    return spans;
  }

 private:
  struct alignas(64) Lane {  // Each has cache lines of its own.
    std::vector<TaskSpan> spans;
    const Activity* activity = nullptr;
    double since = 0;
    std::uint64_t work = 0;
  };

  [[nodiscard]] Lane& lane() { return lanes_[workers_.current()]; }
  [[nodiscard]] double now() const { return Seconds(Clock::now() - start_).count(); }

  void switch_to(const Activity* next) {
    Lane& own = lane();
    if (const Activity* const ended = std::exchange(own.activity, next)) {
      const double end = now();
      append_span(own.spans, capacity_,
                  {ended->name, workers_.current(), own.since, end, std::exchange(own.work, 0),
                   ended->first_case});
    }
    if (next != nullptr) own.since = now();
  }

  const Workers& workers_;
  std::vector<Lane> lanes_;
  std::size_t capacity_;
  Clock::time_point start_;
};

/// Puts the tasks of one search on a timeline, and adds up the work of each root task.
class TracingRunner final : public ForwardingRunner {
 public:
  /// Unless the schedule `splits` searches, the whole search is one span.
  TracingRunner(TaskRunner& inner, Timeline& timeline, bool splits)
      : ForwardingRunner(inner), timeline_(timeline), splits_(splits) {}

  void count_work(std::uint64_t work) override {
    timeline_.add_work(work);
    const Activity* const activity = timeline_.activity();
    if (activity != nullptr && activity->root_work != nullptr)
      std::atomic_ref(*activity->root_work) += work;
  }

  void run(std::size_t count, Task task) override {
    if (!splits_) return ForwardingRunner::run(count, task);
    run_traced(count, task, [](std::size_t index, Activity& activity) {
      if (!activity.in_loop) activity.name = fmt::format("part {}", index + 1);
    });
  }

  void run_roots(std::size_t count, Task task, RootName name) override {
    if (!splits_ || timeline_.activity()->in_loop || !root_work.empty()) return run(count, task);
    root_work.resize(count);
    run_traced(count, task, [&](std::size_t index, Activity& activity) {
      activity.name = name(index);
      activity.root_work = &root_work[index];
    });
  }

  std::vector<std::uint64_t> root_work;

 private:
  /// A task inherits its parent's activity, apart from what `amend` changes.
  void run_traced(std::size_t count, Task task, FunctionRef<void(std::size_t, Activity&)> amend) {
    const Activity& parent = *timeline_.activity();
    const auto traced = [&](std::size_t index) {
      Activity activity = parent;
      amend(index, activity);
      activity.in_loop = true;
      timeline_.run_as(&activity, [&] { task(index); });
    };
    timeline_.run_as(nullptr, [&] { ForwardingRunner::run(count, traced); });
  }

  Timeline& timeline_;
  bool splits_;
};

/// Runs a search's tasks in order, and sets each root's work beside what it did in parallel.
class InOrderRunner final : public ForwardingRunner {
 public:
  InOrderRunner(TaskRunner& inner, std::span<const std::uint64_t> parallel_work,
                std::vector<RootCost>& roots)
      : ForwardingRunner(inner), parallel_work_(parallel_work), roots_(roots) {}

  [[nodiscard]] bool has_idle_worker() const override { return false; }
  void count_work(std::uint64_t work) override { work_ += work; }

  void run(std::size_t count, Task task) override {
    for (std::size_t index = 0; index < count; ++index) task(index);
  }

  // Below depth 1, consecutive tasks have the same root.
  void run_roots(std::size_t count, Task task, RootName name) override {
    if (!roots_.empty() || count != parallel_work_.size()) return run(count, task);
    for (std::size_t index = 0; index < count; ++index) {
      const std::string root = name(index);
      if (roots_.empty() || (root != roots_.back().name && roots_.size() <= kMostRoots))
        roots_.push_back({roots_.size() < kMostRoots ? root : "other roots"});
      const std::uint64_t before = work_;
      task(index);
      roots_.back().work += parallel_work_[index];
      roots_.back().serial_work += work_ - before;
    }
  }

 private:
  std::span<const std::uint64_t> parallel_work_;
  std::vector<RootCost>& roots_;
  std::uint64_t work_ = 0;
};

/// The search whose roots are shown. It has the most search overhead, or else the most work.
struct CostliestSearch {
  std::pair<std::uint64_t, std::uint64_t> overhead_and_work{};
  std::size_t index = 0;
  std::vector<std::uint64_t> root_work{};
};

std::string name_of(BatchUnit unit) {
  if (unit.count == 1) return fmt::format("case {}", unit.first + 1);
  return fmt::format("cases {} to {}", unit.first + 1, unit.first + unit.count);
}

}  // namespace

void append_span(std::vector<TaskSpan>& spans, std::size_t capacity, TaskSpan span) {
  if (spans.size() == capacity) join_shortest(spans);
  spans.push_back(std::move(span));
}

Recording trace(const Subject& subject, const Workers& workers) {
  const Schedule schedule = subject.plan.schedule;
  std::vector<Result> serial;
  if (schedule == Schedule::search && subject.instances.size() > 1)
    serial = subject.puzzle.solve(subject.variant, subject.instances, Workers(), subject.plan);

  workers.gather();
  Timeline timeline(workers);
  CostliestSearch costliest;
  std::mutex mutex;
  const auto trace_unit = [&](BatchUnit unit, TaskRunner& runner, SolveUnit solve) {
    TracingRunner tracing(runner, timeline, schedule != Schedule::instances);
    const Activity activity{name_of(unit), unit.first + 1};
    timeline.run_as(&activity, [&] { solve(tracing); });

    const std::uint64_t work = std::reduce(tracing.root_work.begin(), tracing.root_work.end());
    const std::uint64_t needed = serial.empty() ? work : serial[unit.first].work;
    const std::pair cost(work > needed + needed / kSplitCostDivisor ? work - needed : 0, work);
    const std::scoped_lock lock(mutex);
    if (cost > costliest.overhead_and_work)
      costliest = {cost, unit.first, std::move(tracing.root_work)};
  };
  Recording recording{.workers = workers.threads()};
  if (subject.solve(subject.instances, workers, trace_unit).empty()) return recording;
  recording.instances = subject.instances.size();
  recording.spans = timeline.spans();
  if (costliest.root_work.empty()) return recording;

  const auto count_roots = [&](BatchUnit /*unit*/, TaskRunner& runner, SolveUnit solve) {
    InOrderRunner in_order(runner, costliest.root_work, recording.roots);
    solve(in_order);
  };
  if (subject.solve(subject.instances[costliest.index], workers, count_roots).empty())
    recording.roots.clear();
  recording.roots_case = costliest.index + 1;
  return recording;
}

}  // namespace puzzlebench::scaling
