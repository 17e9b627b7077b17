#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "puzzlebench/bench/measure/slicing.hpp"
#include "puzzlebench/bench/puzzle/any_puzzle.hpp"
#include "puzzlebench/bench/runs/run.hpp"

namespace puzzlebench {

/// Some instances of a data set, and where they stand in it.
struct Selection {
  Instances instances;
  std::vector<std::size_t> places;

  [[nodiscard]] Selection slice(Segment piece) const;
};

/// A data set, in a seeded random order, with the answers that every solver must give.
class Workload {
 public:
  Workload(const AnyPuzzle& puzzle, Instances instances);

  [[nodiscard]] std::size_t size() const { return instances_.size(); }
  [[nodiscard]] const Instances& instances() const { return instances_; }

  /// The instances in a piece of the random order. Among themselves they keep the data set's.
  [[nodiscard]] Selection select(Segment piece) const;

  /// Has the second opinion answer what it can in a glance, and the quickest variant the rest
  /// within `limit`. What is still open is put to them again when a solver answers it.
  void find_answers(Seconds glance, Seconds limit);

  /// Checks proven results, for one or more copies of the instances. An answer that no other solver
  /// has given fails too, unless it is the quickest variant's.
  [[nodiscard]] std::optional<Failure> check(const Selection& selection,
                                             std::span<const Result> results,
                                             std::string_view solver);

  [[nodiscard]] AnswerCounts answer_counts() const;

  /// On how many instances two solvers have agreed.
  [[nodiscard]] std::uint64_t confirmed() const;

 private:
  struct Known {
    const VariantInfo* source = nullptr;  // Null while the answer is open.
    int answer = 0;
    bool confirmed = false;
  };

  void ask(const VariantInfo& referee, const Selection& selection, const Workers& workers,
           Seconds limit);
  [[nodiscard]] bool can_judge(std::size_t place, std::string_view solver) const;
  void appeal(std::size_t place, int answer, std::string_view solver);
  void ask_referees(const Selection& selection, std::string_view solver);

  const AnyPuzzle& puzzle_;
  const VariantInfo& quickest_;
  const VariantInfo& second_opinion_;
  Instances instances_;
  std::vector<std::size_t> order_;
  std::vector<Known> key_;
  Seconds limit_{};
};

}  // namespace puzzlebench
