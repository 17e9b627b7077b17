#pragma once

// Whole sessions on a fake machine, whose clock moves only when a fake solver runs.

#include <algorithm>
#include <cmath>

#include "puzzlebench/bench/catalog.hpp"
#include "puzzlebench/bench/measure/analysis.hpp"
#include "puzzlebench/bench/measure/session.hpp"
#include "puzzlebench/core/tests/fixed_instances.hpp"
#include "puzzlebench/core/tests/support.hpp"

namespace puzzlebench::testing {

using RunOf = puzzlebench::Run;  // A test has a member of that name.

inline const AnyPuzzle& bricks_puzzle() {
  static const Catalog catalog;
  return find_puzzle(catalog.puzzles(), "bricks");
}

inline bricks::Board narrow_board() { return full_board(1, 1, 2, 2); }
inline bricks::Board wide_board() { return full_board(1, 1, 3, 2); }

/// One in twenty is wide.
inline std::vector<bricks::Board> boards(int count) {
  std::vector<bricks::Board> made(count, narrow_board());
  for (int index = 7; index < count; index += 20) made[index] = wide_board();
  return made;
}

/// What a fake solver takes.
struct Cost {
  double narrow = 0;
  double wide = narrow;
  double startup = 0;
  int error = 0;    ///< Added to its answers.
  int threads = 1;  ///< Each instance goes to the one that is free first.
};

/// If it is noisy, its speed swings by 30% within a second, and every 101st pass is interrupted for
/// 20 ms.
struct FakeMachine {
  struct Reading {
    int threads = 1;
    std::size_t instances = 0;
    double start = 0;
    Timing timing{};
  };

  double seconds = 0;
  int passes = 0;
  bool noisy = true;
  Reading latest{};
  std::vector<Reading> readings{};  ///< All that its stopwatch has timed.

  void work(double cost) {
    seconds += noisy ? cost * (1 + 0.3 * std::sin(7 * seconds)) : cost;
    if (++passes % 101 == 0 && noisy) seconds += 0.02;
  }

  Stopwatch stopwatch() {
    const auto time = [this](std::uint64_t iterations, FunctionRef<void()> pass) {
      const double start = seconds;
      for (std::uint64_t done = 0; done < iterations; ++done) pass();
      const double each = (seconds - start) / static_cast<double>(iterations);
      const Timing timing{each, each * latest.threads, iterations};
      readings.push_back({latest.threads, latest.instances, start, timing});
      return timing;
    };
    const auto now = [this] {
      return Clock::time_point(std::chrono::duration_cast<Clock::duration>(Seconds(seconds)));
    };
    return {time, now, [] {}};
  }
};

class FakePass final : public Pass {
 public:
  FakePass(FakeMachine& machine, const Cost& cost, const Instances& instances)
      : machine_(machine), threads_(cost.threads) {
    std::vector<double> ends(cost.threads, cost.startup);
    for (const bricks::Board& board : instances.as<bricks::Board>())
      *std::ranges::min_element(ends) += board.width > 2 ? cost.wide : cost.narrow;
    seconds_ = std::ranges::max(ends);
    for (const int answer : bricks_puzzle().answers(instances))
      results_.push_back({answer + cost.error, true, 1});
  }

  PassResult time(std::uint64_t iterations, Seconds limit, const Stopwatch& stopwatch) override {
    machine_.latest = {threads_, results_.size()};
    const Timing timing =
        stopwatch.time(iterations, [&] { machine_.work(std::min(seconds_, limit.count())); });
    return {seconds_ > limit.count() ? std::vector<Result>(1) : results_, timing};
  }

 private:
  FakeMachine& machine_;
  int threads_;
  double seconds_ = 0;
  std::vector<Result> results_;
};

class FakeSession : public ::testing::Test {
 protected:
  Prepare passes(Cost cost) {
    return [this, cost](const Instances& slice, const Workers& /*workers*/) {
      return std::make_unique<FakePass>(machine, cost, slice);
    };
  }

  Solver solver(const std::string& name, Cost cost) {
    return {{{{{"bricks", "set", name}, instances.size(), "steps"}, passes(cost)}}};
  }

  RunOf measure(const std::vector<Solver>& solvers) {
    const DatasetInfo dataset{"bricks", "set", "00ff", instances.size(), "", {}, "base"};
    setup.stopwatch = machine.stopwatch();
    Session session(start, {{dataset, {bricks_puzzle(), Instances(instances)}, solvers}}, setup);
    session.measure([](const Key& /*next*/, std::optional<double> /*done*/) {});
    return session.run();
  }

  FakeMachine machine;
  std::vector<bricks::Board> instances = boards(200);
  RunOf start{.machine = {.usable_cores = 2}, .from_compare = true, .precision = 0.005};
  Session::Setup setup{.seconds = Seconds(4), .time_limit = Seconds(5)};
};

}  // namespace puzzlebench::testing
