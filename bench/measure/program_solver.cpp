#include "puzzlebench/bench/measure/program_solver.hpp"

#include <algorithm>
#include <utility>

#include "puzzlebench/bench/machine/placement.hpp"
#include "puzzlebench/bench/process/verdict.hpp"

namespace puzzlebench {
namespace {

class ProgramPass final : public Pass {
 public:
  ProgramPass(const AnyPuzzle& puzzle, const OutsideProgram& program, const Instances& instances,
              CoreAllocation cores)
      : program_(program), cores_(std::move(cores)), numbered_(puzzle.numbered()) {
    for (std::size_t first = 0; first < instances.size(); first += program.cases_per_file) {
      const std::size_t cases = std::min(program.cases_per_file, instances.size() - first);
      files_.push_back({puzzle.to_text(instances.slice(first, cases)), cases});
    }
  }

  // A program may answer differently in each launch, so the answers of every iteration are kept.
  PassResult time(std::uint64_t iterations, Seconds limit, const Stopwatch& /*ours*/) override {
    PassResult result{.timing = {.iterations = iterations}};
    for (std::uint64_t done = 0; done < iterations && !result.failure; ++done)
      result.failure = launch_on_each_file(limit, result);
    result.timing.seconds /= to_double(iterations);
    result.timing.cpu_seconds /= to_double(iterations);
    return result;
  }

 private:
  struct File {
    std::string text;
    std::size_t cases = 0;
  };

  std::optional<Failure> launch_on_each_file(Seconds limit, PassResult& total) const {
    Seconds left = limit;
    for (std::size_t solved = 0; const File& file : files_) {
      const Execution execution = program_.run(file.text, left, cores_);
      left -= execution.ending.time;
      total.timing.seconds += execution.ending.time.count();
      total.timing.cpu_seconds += execution.ending.cpu_time.count();
      total.peak_bytes = std::max(total.peak_bytes, execution.ending.peak_bytes);

      const RunVerdict ruling = rule_on(execution, program_.limits, file.cases, numbered_);
      if (ruling.verdict == Verdict::time_limit) return out_of_time(limit, solved);
      if (ruling.verdict != Verdict::accepted) {
        const std::string verdict(name_in(kVerdicts, ruling.verdict));
        return Failure{.message = verdict + ": " + ruling.reason + '\n' + execution.error_tail,
                       .verdict = verdict};
      }
      for (const int answer : ruling.answers) total.results.push_back({answer, true});
      solved += file.cases;
    }
    return std::nullopt;
  }

  const OutsideProgram& program_;
  CoreAllocation cores_;
  bool numbered_;
  std::vector<File> files_;
};

/// The control: a single-threaded copy of the program on each core, all at once.
class ProgramCopies final : public Pass {
 public:
  ProgramCopies(const AnyPuzzle& puzzle, const OutsideProgram& program, const Instances& instances,
                const CoreAllocation& cores, const Workers& workers)
      : workers_(workers) {
    copies_.reserve(cores.threads);
    for (std::size_t slot = 0; std::cmp_less(slot, cores.threads); ++slot) {
      copies_.emplace_back(puzzle, program, instances,
                           CoreAllocation{1, {cores.cpus[slot % cores.cpus.size()]}, slot});
    }
  }

  PassResult time(std::uint64_t iterations, Seconds limit, const Stopwatch& stopwatch) override {
    std::vector<PassResult> each(copies_.size());
    workers_.for_each(copies_.size(), [&](std::size_t slot) {
      each[slot] = copies_[slot].time(iterations, limit, stopwatch);
    });
    return join_copies(each);
  }

 private:
  const Workers& workers_;
  std::vector<ProgramPass> copies_;
};

}  // namespace

std::unique_ptr<Pass> program_pass(const AnyPuzzle& puzzle, const OutsideProgram& program,
                                   const Instances& instances, CoreAllocation cores) {
  return std::make_unique<ProgramPass>(puzzle, program, instances, std::move(cores));
}

Solver program_solver(const AnyPuzzle& puzzle, const OutsideProgram& program,
                      const DatasetInfo& dataset, std::span<const int> thread_counts,
                      const Topology& topology) {
  // A block prepares all its passes at once, so the programs in it are timed on the same core.
  const Configuration on_one_core{
      .series = {.key = {dataset.puzzle, dataset.name, program.name},
                 .instances = dataset.instances,
                 .launches = units_in(dataset.instances, program.cases_per_file),
                 .verdict = program.verdict},
      .prepare = [&](const Instances& instances, const Workers& /*workers*/) {
        return program_pass(puzzle, program, instances, callers_core());
      }};
  Solver solver{.configurations = {on_one_core},
                .cases_per_file = program.cases_per_file,
                .needs_full_files = program.needs_full_files || dataset.is_test,
                .startup = program.startup.count()};
  if (!program.failure.empty())
    solver.serial().failure = {.message = program.failure, .verdict = program.verdict};

  for (const int threads : thread_counts) {
    Configuration& one = solver.configurations.emplace_back(on_one_core);
    one.series.key.scheduling.by_program = true;
    one.series.key.threads = threads;
    if (threads == 1) continue;
    const CoreAllocation cores{threads, cpus_for_program(topology, threads)};
    one.prepare = [&, cores](const Instances& instances, const Workers& /*workers*/) {
      return program_pass(puzzle, program, instances, cores);
    };
    one.control = [&, cores](const Instances& instances, const Workers& workers) {
      return std::make_unique<ProgramCopies>(puzzle, program, instances, cores, workers);
    };
  }
  return solver;
}

}  // namespace puzzlebench
