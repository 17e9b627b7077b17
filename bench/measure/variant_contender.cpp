#include "puzzlebench/bench/measure/variant_contender.hpp"

#include <algorithm>
#include <utility>

namespace puzzlebench {
namespace {

/// Two full sweeps of vector lanes.
constexpr std::uint64_t kFewestToSweep = 256;

/// Solves some instances by a plan.
class VariantPass final : public Pass {
 public:
  VariantPass(std::unique_ptr<Solving> solving, const Workers& workers, const Plan& plan)
      : solving_(std::move(solving)), workers_(workers), plan_(plan) {}

  // Watching the clock costs time, and instances that have been solved once need no watching.
  void run(Seconds limit) override {
    plan_.deadline = solved_ ? kNever : from_now(limit);
    solving_->run(workers_, plan_);
    solved_ = solved_ || Clock::now() < plan_.deadline;
  }

  [[nodiscard]] PassResult result() const override { return {solving_->results()}; }

 private:
  std::unique_ptr<Solving> solving_;
  const Workers& workers_;
  Plan plan_;
  bool solved_ = false;
};

/// Every thread solves its own copy of the instances, and shares nothing with the others.
class IndependentCopies final : public Pass {
 public:
  IndependentCopies(const AnyPuzzle& puzzle, const VariantInfo& variant, const Instances& instances,
                    const Workers& workers)
      : workers_(workers) {
    copies_.reserve(workers.threads());
    for (int thread = 0; thread < workers.threads(); ++thread)
      copies_.push_back({{puzzle.prepare(variant, instances), alone_, Arrangement{}.plan()}});
  }

  void run(Seconds limit) override {
    const Clock::time_point start = Clock::now();
    workers_.for_each(copies_.size(), [&](std::size_t index) {
      copies_[index].pass.run(limit);
      copies_[index].time += Clock::now() - start;
    });
    ++runs_;
  }

  // The hardware's throughput is the sum of the threads' own, however uneven their cores are. So
  // the time is the harmonic mean of theirs, unless they had to take turns on the cores.
  [[nodiscard]] PassResult result() const override {
    PassResult all;
    double copies_per_second = 0;
    for (const Copy& copy : copies_) {
      std::ranges::copy(copy.pass.result().results, std::back_inserter(all.results));
      copies_per_second += runs_ / copy.time.count();
    }
    if (workers_.threads() <= usable_cores()) all.timing = {workers_.threads() / copies_per_second};
    return all;
  }

 private:
  struct Copy {
    VariantPass pass;
    Seconds time{};  // Of all runs, each from the common start.
  };

  const Workers& workers_;
  Workers alone_;
  std::vector<Copy> copies_;
  double runs_ = 0;
};

}  // namespace

Instances instances_of_pass(const AnyPuzzle& puzzle, const Instances& batch,
                            const Arrangement& arrangement) {
  return arrangement.weak ? puzzle.join(std::vector(arrangement.copies(), batch)) : batch;
}

Contender variant_contender(const AnyPuzzle& puzzle, const VariantInfo& variant,
                            const DatasetInfo& dataset, const Arrangement& arrangement) {
  const Key key{dataset.puzzle, dataset.name, std::string(variant.name), arrangement.name(),
                arrangement.threads};
  Contender contender{
      .series = {key, dataset.instances * arrangement.copies(), std::string(variant.work_unit)},
      .arrangement = arrangement,
      .fewest = variant.sweeps ? kFewestToSweep : 1};
  contender.prepare = [=, &puzzle](const Instances& instances, const Workers& workers) {
    return std::make_unique<VariantPass>(
        puzzle.prepare(variant, instances_of_pass(puzzle, instances, arrangement)), workers,
        arrangement.plan());
  };
  if (arrangement.threads > 1) {
    contender.control = [=, &puzzle](const Instances& instances, const Workers& workers) {
      return std::make_unique<IndependentCopies>(puzzle, variant, instances, workers);
    };
  }
  return contender;
}

Solver variant_solver(const AnyPuzzle& puzzle, const VariantInfo& variant,
                      const DatasetInfo& dataset, const std::vector<Arrangement>& arrangements) {
  Solver solver{variant_contender(puzzle, variant, dataset, {})};
  for (const Arrangement& one : arrangements) {
    if (one.split_depth == 0 || variant.takes_split_depth)
      solver.parallel.push_back(variant_contender(puzzle, variant, dataset, one));
  }
  return solver;
}

}  // namespace puzzlebench
