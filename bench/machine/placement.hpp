#pragma once

#include <map>
#include <span>
#include <vector>

#include "puzzlebench/bench/runs/machine_info.hpp"
#include "puzzlebench/core/schedule/threads.hpp"
#include "puzzlebench/core/schedule/workers.hpp"

namespace puzzlebench {

/// Returns the CPUs that each thread may run on, or nothing if there are too few. No two threads
/// share a CPU, nor a physical core while there are enough. Spare cores go to the threads on the
/// same socket and kind of core, so that the system can move a thread off a busy one.
[[nodiscard]] std::vector<std::vector<int>> place_threads(const Topology& topology, int threads);

/// The affinity mask of an outside program with this many threads: the CPUs that place_threads
/// gives out first, and no spare ones.
[[nodiscard]] std::vector<int> cpus_for_program(const Topology& topology, int threads);

/// Runs the passes behind a speedup on the CPUs that place_threads gives them.
class Placement {
 public:
  explicit Placement(Machine machine) : machine_(std::move(machine)) {}
  Placement(const Placement&) = delete;
  Placement& operator=(const Placement&) = delete;

  [[nodiscard]] const Machine& machine() const { return machine_; }

  /// A team whose threads are bound while they work in it.
  [[nodiscard]] const Workers& team(int threads);

  /// Runs `body` on the calling thread. Each round starts it on another core, because the cores of
  /// a shared machine drift in speed independently, and a parallel pass meets all of them.
  void run_serially(std::size_t round, FunctionRef<void()> body) const;

 private:
  void bind(std::span<const int> cpus) const;
  void release() const;

  Machine machine_;
  cpu_set_t allowed_ = allowed_cores();
  std::map<int, Workers> teams_;
};

}  // namespace puzzlebench
