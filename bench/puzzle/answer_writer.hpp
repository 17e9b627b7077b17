#pragma once

#include <set>
#include <span>
#include <string>

#include "puzzlebench/bench/puzzle/any_puzzle.hpp"
#include "puzzlebench/bench/puzzle/team.hpp"
#include "puzzlebench/bench/terminal/output.hpp"
#include "puzzlebench/bench/terminal/terminal.hpp"

namespace puzzlebench {

/// Solves the instances of files in constant memory, and writes their answers in order as they
/// come.
class AnswerWriter {
 public:
  struct Setup {
    const AnyPuzzle& puzzle;
    const VariantInfo& variant;
    Team& team;
    Plan plan;
    Notation notation;
    Output& output;
    std::set<std::uint64_t> cases{};  ///< If there are any, only these are solved. They start at 1.
  };

  explicit AnswerWriter(Setup setup) : setup_(std::move(setup)) {}

  /// The shard is a slice of the instances of all the files, which keep their numbers. It is found
  /// by counting them first, so with more than one shard no file may be a pipe. A name that no file
  /// has may be that of one of the puzzle's data sets.
  void solve(std::span<const std::string> files, Shard shard);

  [[nodiscard]] std::uint64_t solved() const { return solved_; }
  [[nodiscard]] std::uint64_t unproven() const { return unproven_; }

  /// The solutions that do not attain their answers.
  struct FalseSolutions {
    std::uint64_t count = 0;
    std::uint64_t first_case = 0;

    void add(const FalseSolutions& later) {
      if (count == 0) first_case = later.first_case;
      count += later.count;
    }
  };
  [[nodiscard]] FalseSolutions false_solutions() const { return false_solutions_; }

 private:
  struct Answers;

  [[nodiscard]] Source open(const std::string& file);
  [[nodiscard]] std::uint64_t count_instances(std::span<const std::string> files);
  void add_answers(const Instances& instances, std::uint64_t first_case, Answers& answers) const;
  [[nodiscard]] bool checks_solutions() const;
  void solve_rest(InstanceReader& reader, std::uint64_t earlier, bool prompt);
  void emit(const Answers& answers, bool prompt);

  Setup setup_;
  Progress progress_;
  Clock::time_point flushed_ = Clock::now();
  std::string dataset_text_;  // Of the latest data set to be opened.
  std::uint64_t read_ = 0;    // Without those that were skipped.
  std::uint64_t solved_ = 0;
  std::uint64_t unproven_ = 0;
  FalseSolutions false_solutions_;
};

}  // namespace puzzlebench
