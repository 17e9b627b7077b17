#include "puzzlebench/bench/measure/variant_solver.hpp"

#include <utility>

namespace puzzlebench {
namespace {

class VariantPass final : public Pass {
 public:
  VariantPass(std::unique_ptr<Solving> solving, const Workers& workers, const Plan& plan)
      : solving_(std::move(solving)), workers_(workers), plan_(plan) {}

  PassResult time(std::uint64_t iterations, Seconds limit, const Stopwatch& stopwatch) override {
    const Timing timing = stopwatch.time(iterations, [&] { run(limit); });
    return {results(), timing};
  }

  // Watching the clock costs time, and instances that have been solved once need no watching.
  void run(Seconds limit) {
    plan_.deadline = solved_ ? kNever : from_now(limit);
    solving_->run(workers_, plan_);
    solved_ = solved_ || Clock::now() < plan_.deadline;
  }

  [[nodiscard]] std::vector<Result> results() const { return solving_->results(); }

 private:
  std::unique_ptr<Solving> solving_;
  const Workers& workers_;
  Plan plan_;
  bool solved_ = false;
};

/// The control: every thread solves its own copy of the instances, and shares nothing.
class VariantCopies final : public Pass {
 public:
  VariantCopies(const AnyPuzzle& puzzle, const VariantInfo& variant, const Instances& instances,
                const Workers& workers)
      : workers_(workers) {
    copies_.reserve(workers.threads());
    for (int thread = 0; thread < workers.threads(); ++thread)
      copies_.emplace_back(puzzle.prepare(variant, instances), alone_, Scheduling{}.plan());
  }

  PassResult time(std::uint64_t iterations, Seconds limit, const Stopwatch& stopwatch) override {
    std::vector<PassResult> each(copies_.size());
    const Timing together = stopwatch.time(iterations, [&] {
      const Clock::time_point start = Clock::now();
      workers_.for_each(copies_.size(), [&](std::size_t copy) {
        copies_[copy].run(limit);
        each[copy].timing.seconds += Seconds(Clock::now() - start).count() / to_double(iterations);
      });
    });
    for (std::size_t copy = 0; copy < copies_.size(); ++copy)
      each[copy].results = copies_[copy].results();
    PassResult all = join_copies(each);
    // Copies that take turns on the cores do not run at once, so only their total time counts.
    if (workers_.threads() > usable_cores()) all.timing = together;
    return all;
  }

 private:
  const Workers& workers_;
  Workers alone_;
  std::vector<VariantPass> copies_;
};

Configuration configuration_of(const AnyPuzzle& puzzle, const VariantInfo& variant,
                               const DatasetInfo& dataset, const Arrangement& arrangement) {
  const Key key{dataset.puzzle, dataset.name, std::string(variant.name), arrangement.scheduling,
                arrangement.threads};
  const auto prepare = [=, &puzzle](const Instances& batch, const Workers& workers) {
    return variant_pass(puzzle, variant, batch, key, workers);
  };
  const auto control = [=, &puzzle](const Instances& instances, const Workers& workers) {
    return std::make_unique<VariantCopies>(puzzle, variant, instances, workers);
  };
  return {{key, dataset.instances * key.copies(), std::string(variant.work_unit)},
          prepare,
          arrangement.threads > 1 ? control : Prepare()};
}

}  // namespace

Instances instances_of_pass(const AnyPuzzle& puzzle, const Instances& batch, const Key& key) {
  return key.scheduling.weak ? puzzle.join(std::vector(key.copies(), batch)) : batch;
}

std::unique_ptr<Pass> variant_pass(const AnyPuzzle& puzzle, const VariantInfo& variant,
                                   const Instances& batch, const Key& key, const Workers& workers) {
  return std::make_unique<VariantPass>(
      puzzle.prepare(variant, instances_of_pass(puzzle, batch, key)), workers,
      key.scheduling.plan());
}

Solver variant_solver(const AnyPuzzle& puzzle, const VariantInfo& variant,
                      const DatasetInfo& dataset, const std::vector<Arrangement>& arrangements) {
  Solver solver{{configuration_of(puzzle, variant, dataset, {})}, variant.sweeps};
  for (const Arrangement& one : arrangements) {
    if (one.scheduling.split_depth == 0 || variant.takes_split_depth)
      solver.configurations.push_back(configuration_of(puzzle, variant, dataset, one));
  }
  return solver;
}

}  // namespace puzzlebench
