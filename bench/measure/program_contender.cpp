#include "puzzlebench/bench/measure/program_contender.hpp"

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

  void run(Seconds limit) override {
    result_ = {};
    Timing total;
    for (const File& file : files_) {
      const Execution execution = program_.run(file.text, limit - Seconds(total.seconds), cores_);
      total.seconds += execution.ending.time.count();
      total.cpu_seconds += execution.ending.cpu_time.count();
      result_.peak_bytes = std::max(result_.peak_bytes, execution.ending.peak_bytes);
      read_output(execution, file.cases, limit);
      if (result_.failure) break;
    }
    result_.timing = total;
  }

  [[nodiscard]] PassResult result() const override { return result_; }

 private:
  struct File {
    std::string text;
    std::size_t cases = 0;
  };

  void read_output(const Execution& execution, std::size_t cases, Seconds limit) {
    const RunVerdict ruling = rule_on(execution, program_.limits, cases, numbered_);
    const std::string verdict(name_in(kVerdicts, ruling.verdict));
    if (ruling.verdict == Verdict::time_limit) {
      result_.failure = out_of_time(limit, result_.results.size());
    } else if (ruling.verdict != Verdict::accepted) {
      result_.failure = {.message = verdict + ": " + ruling.reason + '\n' + execution.error_tail,
                         .verdict = verdict};
    }
    for (const int answer : ruling.answers) result_.results.push_back({answer, true});
  }

  const OutsideProgram& program_;
  CoreAllocation cores_;
  bool numbered_;
  std::vector<File> files_;
  PassResult result_;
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

  void run(Seconds limit) override {
    workers_.for_each(copies_.size(), [&](std::size_t slot) { copies_[slot].run(limit); });
  }

  // As for a variant, the time is the harmonic mean of the copies' times.
  [[nodiscard]] PassResult result() const override {
    PassResult all;
    double copies_per_second = 0;
    for (const ProgramPass& copy : copies_) {
      PassResult result = copy.result();
      if (result.failure) return result;
      std::ranges::copy(result.results, std::back_inserter(all.results));
      copies_per_second += 1 / result.timing.value_or(Timing{}).seconds;
    }
    all.timing = {static_cast<double>(copies_.size()) / copies_per_second};
    return all;
  }

 private:
  const Workers& workers_;
  std::vector<ProgramPass> copies_;
};

Contender contender_without_passes(const OutsideProgram& program, const DatasetInfo& dataset) {
  return {.series = {.key = {dataset.puzzle, dataset.name, program.name},
                     .instances = dataset.instances,
                     .launches = units_in(dataset.instances, program.cases_per_file),
                     .verdict = program.verdict},
          .cases_per_file = program.cases_per_file,
          .needs_full_files = program.needs_full_files || dataset.is_test,
          .startup = program.startup.count()};
}

}  // namespace

std::unique_ptr<Pass> program_pass(const AnyPuzzle& puzzle, const OutsideProgram& program,
                                   const Instances& instances, CoreAllocation cores) {
  return std::make_unique<ProgramPass>(puzzle, program, instances, std::move(cores));
}

Solver program_solver(const AnyPuzzle& puzzle, const OutsideProgram& program,
                      const DatasetInfo& dataset, std::span<const int> thread_counts,
                      const Topology& topology) {
  Solver solver{contender_without_passes(program, dataset)};
  // A block prepares all its passes at once, so the programs in it are timed on the same core.
  solver.serial.prepare = [&](const Instances& instances, const Workers& /*workers*/) {
    return program_pass(puzzle, program, instances, callers_core());
  };
  if (!program.failure.empty())
    solver.serial.series.failure = {.message = program.failure, .verdict = program.verdict};

  for (const int threads : thread_counts) {
    Contender& one = solver.parallel.emplace_back(contender_without_passes(program, dataset));
    one.series.key.schedule = kProgramSchedule;
    one.series.key.threads = one.arrangement.threads = threads;
    one.prepare = solver.serial.prepare;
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
