#include "puzzlebench/bench/machine/machine.hpp"

#include <benchmark/benchmark.h>
#include <fmt/chrono.h>

#include <algorithm>
#include <ctime>
#include <fstream>

#include "puzzlebench/bench/machine/load.hpp"
#include "puzzlebench/bench/runs/build_info.hpp"
#include "puzzlebench/core/schedule/quota.hpp"
#include "puzzlebench/core/schedule/workers.hpp"
#include "puzzlebench/core/simd/target.hpp"
#include "puzzlebench/core/text/source.hpp"
#include "puzzlebench/generators/datasets/checksum.hpp"

namespace puzzlebench {
namespace {

constexpr std::size_t kMaxProgramBytes = std::size_t{1} << 31;

std::string cpu_name() {
  std::ifstream info("/proc/cpuinfo");
  for (std::string line; std::getline(info, line);) {
    const std::size_t colon = line.find(": ");
    if (line.starts_with("model name") && colon != std::string::npos) return line.substr(colon + 2);
  }
  return "unknown";
}

std::vector<Cache> caches_of(const benchmark::CPUInfo& info) {
  std::vector<Cache> caches;
  caches.reserve(info.caches.size());
  for (const auto& cache : info.caches) {
    caches.push_back(
        {cache.type, cache.level, static_cast<std::uint64_t>(cache.size), cache.num_sharing});
  }
  return caches;
}

}  // namespace

Machine describe_machine() {
  const BuildInfo build = build_info();
  const benchmark::CPUInfo& info = benchmark::CPUInfo::Get();
  return {.date = fmt::format("{:%FT%T}+00:00", fmt::gmtime(std::time(nullptr))),
          .version = std::string(build.version),
          .commit = std::string(build.commit),
          .compiler = std::string(build.compiler),
          .flags = std::string(build.flags),
          .program_sha256 = sha256(read_whole(open_source("/proc/self/exe"), kMaxProgramBytes)),
          .optimised = build.optimised,
          .cpu = cpu_name(),
          .target = std::string(name_of(active_target())),
          .cpus = std::max(info.num_cpus, 1),
          .usable_cores = usable_cores(),
          .mhz = info.cycles_per_second / 1e6,
          .other_load = sample_other_load(),
          .host = benchmark::SystemInfo::Get().name,
          .frequency_scaling = info.scaling == benchmark::CPUInfo::ENABLED,
          .caches = caches_of(info),
          .topology = read_topology(),
          .cpu_quota = cores_in_quota()};
}

}  // namespace puzzlebench
