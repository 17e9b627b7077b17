#include "puzzlebench/bench/measure/program_contender.hpp"

#include "puzzlebench/bench/process/verdict.hpp"

namespace puzzlebench {
namespace {

/// One launch on one file.
class ProgramPass : public Pass {
 public:
  ProgramPass(const AnyPuzzle& puzzle, const OutsideProgram& program, const Instances& file)
      : program_(program),
        input_(puzzle.to_text(file)),
        cases_(file.size()),
        numbered_(puzzle.numbered()),
        limits_(program.limits) {}

  void run(Seconds limit) override {
    limits_.time = limit;
    execution_ = program_.run(input_, limit);
  }

  [[nodiscard]] PassResult result() const override {
    PassResult result = usage();
    const auto ruling = rule_on(execution_, limits_, cases_, numbered_);
    const std::string verdict(name_in(kVerdicts, ruling.verdict));
    if (ruling.verdict == Verdict::time_limit) {
      result.failure = out_of_time(limits_.time, 0);
    } else if (ruling.verdict != Verdict::accepted) {
      result.failure = {.message = verdict + ": " + ruling.reason + '\n' + execution_.error_tail,
                        .verdict = verdict};
    }
    for (const int answer : ruling.answers) result.results.push_back({answer, true});
    return result;
  }

 protected:
  [[nodiscard]] PassResult usage() const {
    const Ending& ending = execution_.ending;
    return {.timing = Timing{ending.time.count(), ending.cpu_time.count()},
            .peak_bytes = ending.peak_bytes};
  }

 private:
  const OutsideProgram& program_;
  std::string input_;
  std::size_t cases_;
  bool numbered_;
  Limits limits_;
  Execution execution_;
};

/// A launch on an instance that leaves nothing to solve. Only its time matters.
class StartupPass final : public ProgramPass {
 public:
  StartupPass(const AnyPuzzle& puzzle, const OutsideProgram& program)
      : ProgramPass(puzzle, program, puzzle.has_judge() ? puzzle.trivial() : Instances()) {}

  [[nodiscard]] PassResult result() const override { return usage(); }
};

}  // namespace

Contender program_contender(const AnyPuzzle& puzzle, const OutsideProgram& program,
                            const DatasetInfo& dataset) {
  const std::uint64_t per_file = puzzle.has_judge() ? puzzle.judge_limits().cases_per_file : 1;
  Series series{.key = {dataset.puzzle, dataset.name, program.name},
                .instances = dataset.instances,
                .launches = (dataset.instances - 1) / per_file + 1,
                .verdict = program.verdict};
  if (!program.failure.empty()) {
    series.failure = {.message = program.failure, .verdict = program.verdict};
  }
  return {.series = std::move(series),
          .prepare =
              [&](const Instances& file, const Workers& /*workers*/) {
                return std::make_unique<ProgramPass>(puzzle, program, file);
              },
          .control =
              [&](const Instances& /*file*/, const Workers& /*workers*/) {
                return std::make_unique<StartupPass>(puzzle, program);
              },
          .most = per_file};
}

}  // namespace puzzlebench
