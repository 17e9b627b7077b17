#include "puzzlebench/bench/machine/placement.hpp"

#include <algorithm>
#include <memory>
#include <tuple>

namespace puzzlebench {

std::vector<std::vector<int>> place_threads(const Topology& topology, int threads) {
  const std::vector<LogicalCpu>& cpus = topology.cpus;
  if (threads > std::ssize(cpus)) return {};
  const auto group = [](const LogicalCpu& cpu) {
    return std::tuple(cpu.sibling, cpu.kind, cpu.socket);
  };
  std::vector<std::vector<int>> placement(threads);
  for (int thread = 0; thread < threads; ++thread) placement[thread] = {cpus[thread].id};

  const auto [first, end] = std::ranges::equal_range(cpus, group(cpus[threads - 1]), {}, group);
  const std::span in_last_group = std::span(placement).subspan(first - cpus.begin());
  for (std::size_t turn = 0; const LogicalCpu& spare : std::span(cpus.begin() + threads, end))
    in_last_group[turn++ % in_last_group.size()].push_back(spare.id);
  return placement;
}

std::vector<int> cpus_for_program(const Topology& topology, int threads) {
  std::vector<int> cpus;
  if (topology.of_this_machine) {
    for (const LogicalCpu& cpu : topology.cpus) cpus.push_back(cpu.id);
  } else {
    const cpu_set_t allowed = allowed_cores();
    for (int cpu = 0; cpu < CPU_SETSIZE; ++cpu) {
      if (CPU_ISSET(cpu, &allowed)) cpus.push_back(cpu);
    }
  }
  cpus.resize(std::min<std::size_t>(cpus.size(), threads));
  return cpus;
}

const Workers& Placement::team(int threads) {
  const auto on_entry = [this, placement = place_threads(machine_.topology, threads)](int thread) {
    if (!placement.empty()) bind(placement[thread]);
  };
  const ThreadHooks hooks{on_entry, [this] { release(); }};
  return teams_.try_emplace(threads, threads, hooks).first->second;
}

void Placement::run_serially(std::size_t round, FunctionRef<void()> body) const {
  const auto release_at_end = [](const Placement* placement) { placement->release(); };
  const std::unique_ptr<const Placement, decltype(release_at_end)> guard(this);
  if (!machine_.topology.cpus.empty()) {
    const std::vector<int> cpus = place_threads(machine_.topology, 1).front();
    bind({&cpus[round % cpus.size()], 1});  // This moves the thread to the round's core.
    bind(cpus);                             // This lets it leave that core if it is busy.
  }
  body();
}

void Placement::bind(std::span<const int> cpus) const {
  if (machine_.topology.of_this_machine) allow_cores(mask_of(cpus));
}

void Placement::release() const {
  if (machine_.topology.of_this_machine) allow_cores(allowed_);
}

}  // namespace puzzlebench
