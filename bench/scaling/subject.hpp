#pragma once

#include <algorithm>
#include <vector>

#include "puzzlebench/bench/puzzle/any_puzzle.hpp"

namespace puzzlebench::scaling {

/// Solves one unit of a batch, and starts its tasks through the runner that it is given.
using SolveUnit = FunctionRef<void(TaskRunner&)>;

/// All of this folder observes tasks in one way. A hook is called for each unit of a batch, on any
/// thread. It wraps the schedule's runner in one of its own, and solves the unit with that.
using UnitHook = FunctionRef<void(BatchUnit, TaskRunner&, SolveUnit)>;

class HookObserver final : public Observer {
 public:
  explicit HookObserver(UnitHook hook) : hook_(hook) {}
  void observe(BatchUnit unit, TaskRunner& runner, SolveUnit solve) override {
    hook_(unit, runner, solve);
  }

 private:
  UnitHook hook_;
};

/// What is observed: a variant on a data set, under a plan.
struct Subject {
  const AnyPuzzle& puzzle;
  const VariantInfo& variant;
  Instances instances;
  Plan plan;

  /// Solves some of the instances. The results are empty unless every search finished.
  [[nodiscard]] std::vector<Result> solve(const Instances& some, const Workers& workers,
                                          UnitHook hook) const {
    HookObserver observer(hook);
    Plan observed = plan;
    observed.observer = &observer;
    std::vector<Result> results = puzzle.solve(variant, some, workers, observed);
    if (!std::ranges::all_of(results, &Result::finished)) results.clear();
    return results;
  }
};

}  // namespace puzzlebench::scaling
