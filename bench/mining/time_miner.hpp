#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "puzzlebench/bench/mining/cpu_time.hpp"

namespace puzzlebench {

/// A time is scored in nanoseconds.
inline constexpr double kScoreOfOneSecond = 1e9;

/// A round throws this if a solver answers wrongly or crashes, or if the one that is mined runs out
/// of time.
struct SolverFailed {
  std::string solver;
  Failure failure;
  Instances instance;
};

/// An adversarial search for the instances that take a solver the most CPU time, or the most
/// relative to another solver. For its scores, see kScoreOfOneSecond and kScoreOfRatioOne.
///
/// It is a (μ + λ) evolutionary search. Times are noisy and the machine drifts, so a time is only
/// ever compared with others of the same round: each thread screens its own new instances once, and
/// then the best of those and the whole population are timed several times, in turns.
class TimeMiner final : public Mining {
 public:
  /// It ignores the plan's goal and variants. The puzzle must outlive it.
  TimeMiner(const AnyPuzzle& puzzle, const MiningPlan& plan, TimedSolver solver,
            std::optional<TimedSolver> against);

  [[nodiscard]] std::span<const std::string> warnings() const override {
    return maker_->warnings();
  }

  void run_round(std::uint64_t most, const Workers& workers, FunctionRef<bool()> stop) override;

  [[nodiscard]] std::uint64_t steps() const override { return steps_; }
  [[nodiscard]] std::optional<std::int64_t> best_score() const override;
  [[nodiscard]] Instances best() const override;

  /// The median score of the instances that came unedited from the family, each timed once.
  [[nodiscard]] std::optional<std::int64_t> typical_score() const;

 private:
  struct Candidate {
    Instances instance;
    bool unedited = false;
    std::optional<int> answer{};  // The quickest variant gives this at the first timing.

    // The two solvers' CPU seconds are infinite until the candidate has been timed.
    double own = kUnlimited.count();
    double against = kUnlimited.count();
  };
  using Candidates = std::vector<Candidate>;

  [[nodiscard]] double score_of(const Candidate& one) const;
  void keep_best(Candidates& candidates, std::size_t count) const;
  [[nodiscard]] Candidate next_candidate();
  [[nodiscard]] double cpu_seconds(const TimedSolver& solver, Candidate& one,
                                   std::size_t slot) const;
  void time_lists(std::span<Candidates> lists, const Workers& workers,
                  FunctionRef<bool()> stop) const;
  [[nodiscard]] Candidates screen(std::uint64_t most, const Workers& workers,
                                  FunctionRef<bool()> stop);

  const AnyPuzzle& puzzle_;
  std::unique_ptr<InstanceMaker> maker_;
  TimedSolver solver_;
  std::optional<TimedSolver> against_;
  std::size_t keep_;
  std::size_t population_size_;
  Random random_;
  std::uint64_t next_draw_;
  std::uint64_t steps_ = 0;
  Candidates population_;  // The best comes first, and no two are the same.
  std::vector<double> unedited_scores_;
};

}  // namespace puzzlebench
