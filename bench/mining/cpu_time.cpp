#include "puzzlebench/bench/mining/cpu_time.hpp"

#include "puzzlebench/bench/machine/load.hpp"
#include "puzzlebench/bench/machine/placement.hpp"
#include "puzzlebench/bench/measure/program_solver.hpp"

namespace puzzlebench {

TimedSolver timed_variant(const AnyPuzzle& puzzle, const VariantInfo& variant, Seconds limit) {
  const auto solve = [&puzzle, variant, limit](const Instances& one, std::size_t /*slot*/) {
    constexpr Seconds kShortest{1e-4};  // A quicker search is repeated: the clock costs about 1 µs.
    const Workers alone;
    const std::unique_ptr<Solving> solving = puzzle.prepare(variant, one);
    Plan plan = Scheduling{}.plan();
    plan.time_limit = limit;
    const Seconds start = thread_cpu_time();
    Seconds spent{};
    double passes = 0;
    for (; spent < kShortest; ++passes) {
      solving->run(alone, plan);
      spent = thread_cpu_time() - start;
    }
    PassResult result{.results = solving->results(),
                      .timing = Timing{.cpu_seconds = spent.count() / passes}};
    if (!result.results.front().finished()) result.failure = out_of_time(limit, 0);
    return result;
  };
  return {std::string(variant.name), solve};
}

// Our threads sleep while their programs run, so the system would not keep them on different cores.
TimedSolver timed_program(const AnyPuzzle& puzzle, const OutsideProgram& program, Seconds limit) {
  const std::vector<int> cpus = cpus_for_program({}, static_cast<int>(program.launchers.size()));
  const auto solve = [&puzzle, &program, limit, cpus](const Instances& one, std::size_t slot) {
    const CoreAllocation core =
        cpus.size() == 1 ? callers_core(slot) : CoreAllocation{1, {cpus[slot % cpus.size()]}, slot};
    return program_pass(puzzle, program, one, core)->time(1, limit, {});
  };
  return {program.name, solve};
}

}  // namespace puzzlebench
