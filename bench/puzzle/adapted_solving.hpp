#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "puzzlebench/bench/puzzle/any_puzzle.hpp"
#include "puzzlebench/core/schedule/solve.hpp"
#include "puzzlebench/core/text/writer.hpp"

namespace puzzlebench {

/// The part of Adapter that solves a batch and prints its outcomes.
template <Puzzle P>
class AdaptedSolving final : public Solving {
 public:
  AdaptedSolving(const Variant<P>& variant, Instances instances)
      : variant_(variant),
        held_(std::move(instances)),
        instances_(held_.as<InstanceOf<P>>()),
        outcomes_(instances_.size()) {}

  void run(const Workers& workers, const Plan& plan) override {
    solve_all<P>(variant_, instances_, outcomes_, workers, plan);
    false_solutions_.clear();
  }

  [[nodiscard]] std::vector<Result> results() const override {
    std::vector<Result> results;
    results.reserve(outcomes_.size());
    for (const OutcomeOf<P>& outcome : outcomes_) {
      results.push_back({outcome.answer, outcome.proven, outcome.work, outcome.cut_off});
    }
    return results;
  }

  std::size_t append(Notation notation, std::uint64_t first_case, std::string& out) const override {
    std::vector<std::optional<int>> answers(outcomes_.size());
    std::size_t unproven = 0;
    for (std::size_t at = 0; at < outcomes_.size(); ++at) {
      if (outcomes_[at].proven) {
        answers[at] = outcomes_[at].answer;
      } else {
        ++unproven;
      }
    }
    if (notation == Notation::judge) {
      append_answers(P::numbered, first_case, answers, out);
      return unproven;
    }
    for (std::size_t at = 0; at < outcomes_.size(); ++at) {
      const OutcomeOf<P>& outcome = outcomes_[at];
      const bool attained = !std::ranges::binary_search(false_solutions_, at);
      if (notation == Notation::jsonl) {
        append_json(first_case + at, instances_[at], outcome, attained, out);
        continue;
      }
      append_answer<P>(first_case + at, answers[at], out);
      if (!attained) {
        out += "The variant's solution does not attain its answer.\n\n";
        continue;
      }
      append_drawing(instances_[at], outcome,
                     notation == Notation::drawing ? Ink::plain : Ink::colour, out);
    }
    return unproven;
  }

  std::span<const std::size_t> find_false_solutions() override {
    false_solutions_.clear();
    if constexpr (Checkable<P>) {
      for (std::size_t at = 0; const OutcomeOf<P>& outcome : outcomes_) {
        const bool found = outcome.answer != kNoSolution;
        if (found && !P::attains(instances_[at], outcome.solution, outcome.answer))
          false_solutions_.push_back(at);
        ++at;
      }
    }
    return false_solutions_;
  }

 private:
  static void append_json(std::uint64_t number, const InstanceOf<P>& instance,
                          const OutcomeOf<P>& outcome, bool attained, std::string& out) {
    const bool found = outcome.answer != kNoSolution;
    out += R"({"case":)";
    append_number(number, out);
    out += R"(,"answer":)";
    if (outcome.proven) {
      append_number(outcome.answer, out);
      if (found && attained) P::write_json_fields(instance, outcome.solution, out);
    } else {
      out += R"(null,"unproven":true,"lower_bound":)";
      append_number(outcome.lower_bound, out);
      out.append(R"(,"best":)").append(found ? std::to_string(outcome.answer) : "null");
      std::string fields;
      if (found && attained) P::write_json_fields(instance, outcome.solution, fields);
      if (!fields.empty()) out.append(R"(,"best_solution":{)").append(fields, 1) += '}';
    }
    if (!attained) out += R"(,"false_solution":true)";
    out += "}\n";
  }

  static void append_drawing(const InstanceOf<P>& instance, const OutcomeOf<P>& outcome, Ink ink,
                             std::string& out) {
    if constexpr (Drawn<P>) {
      const bool found = outcome.answer != kNoSolution;
      if (!outcome.proven) {
        out += "No answer is below " + std::to_string(outcome.lower_bound) +
               ". The best so far: " + (found ? std::to_string(outcome.answer) : "none") + ".\n";
      }
      out += found ? P::draw_solution(instance, outcome.solution, ink) : P::draw(instance);
      out += '\n';
    }
  }

  const Variant<P>& variant_;
  Instances held_;
  std::span<const InstanceOf<P>> instances_;
  std::vector<OutcomeOf<P>> outcomes_;
  std::vector<std::size_t> false_solutions_;
};

}  // namespace puzzlebench
