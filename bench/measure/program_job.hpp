#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "puzzlebench/bench/measure/job.hpp"
#include "puzzlebench/bench/measure/statistics.hpp"
#include "puzzlebench/bench/measure/workload.hpp"
#include "puzzlebench/bench/process/launcher.hpp"
#include "puzzlebench/bench/process/verdict.hpp"

namespace puzzlebench {

/// An outside program and its input files, each as large as the judge allows.
template <Puzzle P>
class ProgramPasses {
 public:
  static constexpr std::size_t kPerFile = P::judge.cases_per_file;

  ProgramPasses(const std::string& name, const Launcher& launcher, const Workload<P>& workload)
      : name_(name), launcher_(launcher), workload_(workload), size_(workload.instances().size()) {
    for (std::size_t first = 0; first < size_; first += kPerFile) {
      files_.push_back(to_text<P>(workload.instances().subspan(first, cases_from(first))));
    }
  }

  [[nodiscard]] Trial trial(Seconds limit) const {
    const Clock::time_point start = Clock::now();
    const std::vector<Execution> runs = run_files(limit);
    Trial trial{Clock::now() - start, check(runs, limit)};
    if (!trial.failure) {
      trial.instance_times = summarise(time_each(2 * limit, startup(limit)));
    } else if (trial.failure->out_of_time && trial.failure->solved == 0 && kPerFile > 1) {
      trial.failure = out_of_time(limit, time_each(limit, 0).size());  // It may manage a few.
    }
    return trial;
  }

  /// Start-up is the time of as many runs on a trivial input, taken right after the real ones.
  [[nodiscard]] Measurement measure(Timer time, Seconds limit) const {
    std::vector<Execution> runs;
    Repetition repetition{time([&] { runs = run_files(limit); })};
    if (const std::optional<Failure> failure = check(runs, limit)) return *failure;
    repetition.startup = time([&] {
                           for (std::size_t run = 0; run < files_.size(); ++run)
                             (void)launch(trivial_, limit);
                         }).seconds;
    return repetition;
  }

 private:
  [[nodiscard]] std::size_t cases_from(std::size_t first) const {
    return std::min(kPerFile, size_ - first);
  }

  /// Generous, and only there to save the machine from a runaway.
  static Limits limits_for(Seconds time) { return {time, std::uint64_t{4} << 30}; }

  [[nodiscard]] Execution launch(const std::string& input, Seconds time) const {
    return launcher_.run(input, limits_for(time));
  }

  /// Stops at the first run that does not end well.
  [[nodiscard]] std::vector<Execution> run_files(Seconds left) const {
    std::vector<Execution> runs;
    for (const std::string& file : files_) {
      const Ending& ending = runs.emplace_back(launch(file, left)).ending;
      if (ending.kind != Ending::Kind::exited || ending.code != 0) break;
      left -= ending.time;
    }
    return runs;
  }

  [[nodiscard]] std::optional<Failure> check(const std::vector<Execution>& runs,
                                             Seconds limit) const {
    for (std::size_t first = 0; const Execution& run : runs) {
      const std::size_t cases = cases_from(first);
      const Ruling ruling = rule_on(run, limits_for(limit), cases, P::numbered);
      if (ruling.verdict == Verdict::time_limit) return out_of_time(limit, first);
      if (ruling.verdict != Verdict::accepted) {
        return Failure{.message = std::string(name_in(kVerdicts, ruling.verdict)) +
                                  " in the run from instance " + std::to_string(first + 1) + ": " +
                                  ruling.reason + '\n' + run.error_tail};
      }
      for (const int answer : ruling.answers) {
        if (auto failure = workload_.check(first++, answer, name_)) return failure;
      }
    }
    return std::nullopt;
  }

  [[nodiscard]] double startup(Seconds limit) const {
    std::vector<double> seconds(3);
    for (double& time : seconds) time = launch(trivial_, limit).ending.time.count();
    return median(seconds);
  }

  /// Each instance in a run of its own, less the start-up, until the time is up.
  [[nodiscard]] std::vector<double> time_each(Seconds left, double startup) const {
    std::vector<double> seconds;
    for (const InstanceOf<P>& instance : workload_.instances()) {
      const Ending ending = launch(to_text<P>({&instance, 1}), left).ending;
      if (ending.kind != Ending::Kind::exited) break;
      seconds.push_back(std::max(0.0, ending.time.count() - startup));
      left -= ending.time;
    }
    return seconds;
  }

  const std::string& name_;
  const Launcher& launcher_;
  const Workload<P>& workload_;
  std::size_t size_;
  std::vector<std::string> files_;
  std::string trivial_ = to_text<P>({&kit<P>().trivial, 1});
};

/// The launcher must outlive the job.
template <Puzzle P>
[[nodiscard]] Job program_job(const std::string& name, const Launcher& launcher,
                              const Workload<P>& workload) {
  const std::size_t size = workload.instances().size();
  return {{.key = {std::string(P::name), workload.name(), name},
           .instances = size,
           .launches = (size - 1) / ProgramPasses<P>::kPerFile + 1},
          [=, &launcher](Seconds limit) {
            return ProgramPasses<P>(name, launcher, workload).trial(limit);
          },
          [=, &launcher](Timer time, Seconds limit) {
            return ProgramPasses<P>(name, launcher, workload).measure(time, limit);
          }};
}

}  // namespace puzzlebench
