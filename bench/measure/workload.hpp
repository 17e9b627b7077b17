#pragma once

#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "puzzlebench/bench/measure/dispute.hpp"
#include "puzzlebench/bench/measure/slicing.hpp"
#include "puzzlebench/bench/puzzle/any_puzzle.hpp"
#include "puzzlebench/bench/runs/run.hpp"

namespace puzzlebench {

/// Some instances of a data set, with their indices in it.
struct Selection {
  Instances instances;
  std::vector<std::size_t> indices;

  [[nodiscard]] Selection slice(Segment piece) const;
};

/// A data set, in a seeded random order, with the answers that every solver must give.
class Workload {
 public:
  Workload(const AnyPuzzle& puzzle, Instances instances);

  [[nodiscard]] std::size_t size() const { return instances_.size(); }
  [[nodiscard]] const Instances& instances() const { return instances_; }

  [[nodiscard]] std::vector<Feature> features(std::size_t index) const {
    return puzzle_.features(instances_[index]);
  }

  /// The instances in a piece of the random order, sorted back into the data set's order.
  [[nodiscard]] Selection select(Segment piece) const;

  /// Finds the expected answers with the quickest variant, within `limit`. The second opinion
  /// cross-checks as many as it can within `cross_check`. Both are asked again for an answer that
  /// is still missing when a solver gives one.
  void find_answers(Seconds cross_check, Seconds limit);

  /// Checks a series' proven results, for one or more copies of the instances. An answer that no
  /// other solver has given fails too, unless it is the quickest variant's. A disagreement goes to
  /// the referees, and is no failure for as long as it is not settled.
  [[nodiscard]] std::optional<Failure> check(const Selection& selection,
                                             std::span<const Result> results, const Series& series);

  /// A copy of a checked series, with the failure that check() could not know of: a later solver
  /// may have overturned one of its answers, or one may still be disputed. A series is known by its
  /// address, so it must not have moved.
  [[nodiscard]] Series with_final_verdict(const Series& series) const;

  [[nodiscard]] AnswerCounts answer_counts() const;

  /// On how many instances two solvers have agreed.
  [[nodiscard]] std::uint64_t confirmed() const;

 private:
  /// The first answer that a referee gave to an instance.
  struct FirstAnswer {
    const VariantInfo* source = nullptr;  // Null while there is none.
    int answer = 0;
    bool confirmed = false;
  };

  /// A solver's name, and its series unless it answered as a referee.
  using Witness = std::pair<std::string, const Series*>;

  /// An instance on which some witness differs from the first answer.
  struct Dispute {
    std::set<std::pair<Witness, int>> dissents;
    std::set<const VariantInfo*> asked;
  };

  struct Referee {
    const VariantInfo* variant = nullptr;
    Seconds limit{};  // For its next dispute.
  };

  /// Returns whether the referee answered them all.
  bool ask(const VariantInfo& referee, const Selection& selection, const Workers& workers,
           Seconds limit);
  void record(const Witness& witness, const Selection& selection, std::span<const Result> results);
  [[nodiscard]] bool can_judge(std::size_t index, std::string_view solver) const;
  void fill_gaps(const Selection& selection, std::string_view solver);
  void refer(std::size_t index);
  [[nodiscard]] std::optional<Failure> final_verdict(const Series& series) const;
  [[nodiscard]] std::vector<GivenAnswer> given_at(std::size_t index) const;
  [[nodiscard]] std::optional<Failure> verdict_at(std::size_t index, int answer) const;

  const AnyPuzzle& puzzle_;
  const VariantInfo& quickest_;
  const VariantInfo& second_opinion_;
  Instances instances_;
  std::vector<std::size_t> order_;
  Seconds limit_{};
  std::vector<Referee> referees_;
  std::vector<FirstAnswer> first_answers_;
  std::map<Witness, std::vector<bool>> agreements_;  // Whether it gave each first answer.
  std::map<std::size_t, Dispute> disputes_;          // By the instance's index.
};

}  // namespace puzzlebench
