#pragma once

// A submission for bricks that starts no process, and whose runs take the time that it says.

#include <functional>
#include <string>
#include <vector>

#include "puzzlebench/bench/catalog.hpp"
#include "puzzlebench/bench/judge/judgement.hpp"
#include "puzzlebench/core/bricks/bricks.hpp"

namespace puzzlebench::judge_tests {

inline const AnyPuzzle& puzzle_named(std::string_view name) {
  static const Catalog catalog;
  return find_puzzle(catalog.puzzles(), name);
}

inline const AnyPuzzle& bricks_game() { return puzzle_named("bricks"); }

/// It has one shot and two full rows, so its effort is 2 * width^2. With a power of 1, its answer
/// is 2 * width - 1. With a power of 0 it has no bricks, and is doubtful.
inline bricks::Board flat_board(int width, std::uint8_t power = 1) {
  bricks::Board board{.shots = 1, .width = width, .height = 2};
  for (int at = 0; at < 2 * width; ++at) board.cells[at / width][at % width] = power;
  return board;
}

inline TestFile file_of(const std::string& purpose, const std::vector<int>& widths,
                        std::uint8_t power = 1) {
  std::vector<bricks::Board> boards;
  boards.reserve(widths.size());
  for (const int width : widths) boards.push_back(flat_board(width, power));
  return test_of(bricks_game(), purpose, Instances(boards));
}

inline bool has_width(const TestFile& test, int width) {
  return std::ranges::count(test.cases.as<bricks::Board>(), width, &bricks::Board::width) > 0;
}

/// What the fake does on one test. It starts as a quick, right run.
struct FakeRun {
  const TestFile& test;
  Limits limits;
  std::vector<int> answers = test.answers;
  std::string extra_output{};  ///< It prints this before the answers.
  Seconds time{1e-5 * bricks_game().effort(test.cases)};
  Ending ending{.read_input = true};
  std::string errors{};
};

using Behaviour = std::function<void(FakeRun& run)>;

class FakeTester final : public Tester {
 public:
  explicit FakeTester(Behaviour behaviour, const Language* language = nullptr)
      : Tester(bricks_game(), {{}, language, limits_for(language, bricks_game().judge_limits())},
               {}, one_thread()),
        behaviour_(std::move(behaviour)) {}

  Judgement judge(const TestPlan& plan, Seconds shrink_time = Seconds(0)) {
    Judgement judgement = run_tests(*this, plan);
    find_counterexample(*this, plan, shrink_time, judgement);
    return judgement;
  }

 private:
  static const Workers& one_thread() {
    static const Workers workers;
    return workers;
  }

  Execution execute(const TestFile& test, Limits limits, std::size_t /*slot*/) override {
    FakeRun run{test, limits};
    behaviour_(run);
    if (run.time > limits.time) run.ending.kind = Ending::Kind::out_of_time;
    run.ending.time = run.ending.cpu_time = std::min(run.time, limits.time);
    return {run.ending, run.extra_output + puzzle().answers_text(run.answers), run.errors};
  }

  Behaviour behaviour_;
};

}  // namespace puzzlebench::judge_tests
