#pragma once

#include <functional>
#include <optional>
#include <utility>
#include <vector>

#include "puzzlebench/bench/puzzle/any_puzzle.hpp"
#include "puzzlebench/bench/scaling/task_graph.hpp"

namespace puzzlebench {

/// A variant on a data set, under a plan.
struct Subject {
  const AnyPuzzle& puzzle;
  const VariantInfo& variant;
  Instances instances;
  Plan plan;

  /// Solves some of its instances. The results are empty unless every search finished.
  [[nodiscard]] std::vector<Result> solve(const Instances& some, const Workers& workers,
                                          Observer& observer) const;
};

/// Makes an observer of a function.
class Observing final : public Observer {
 public:
  using Body = FunctionRef<void(TaskRunner&)>;
  using Function = std::function<void(BatchUnit, TaskRunner&, Body)>;

  explicit Observing(Function function) : function_(std::move(function)) {}
  void observe(BatchUnit unit, TaskRunner& runner, Body body) override {
    function_(unit, runner, body);
  }

 private:
  Function function_;
};

/// Solves a data set serially, in a fixed random order and ever larger slices, for as long as it is
/// asked to go on.
class Survey {
 public:
  struct Cost {
    std::size_t place = 0;  ///< In the data set.
    std::uint64_t work = 0;
    bool swept = true;  ///< If not, it had a search of its own.
  };

  struct Slice {
    Instances instances;
    std::vector<Cost> costs;
  };

  explicit Survey(Subject subject);

  /// Nothing, once the data set or the plan's time is at an end.
  std::optional<Slice> next();

  [[nodiscard]] const std::vector<Cost>& costs() const { return costs_; }

  /// What those instances took, by the wall clock.
  [[nodiscard]] Seconds time() const { return time_; }

  /// In the variant's unit of work. Empty tasks are timed beside each slice, so that the machine's
  /// changes of speed cancel.
  [[nodiscard]] Overheads overheads() const;

 private:
  [[nodiscard]] Seconds time_empty_task() const;

  Subject subject_;
  Workers one_thread_{1};
  std::vector<std::size_t> order_;
  std::vector<Cost> costs_;
  Seconds time_{};
  double work_ = 0;
  double time_in_tasks_ = 0;  ///< As the number of empty tasks that would fit in it.
};

}  // namespace puzzlebench
