// Topologies that hwloc makes up, and where threads go on them.

#include <cstdlib>
#include <filesystem>
#include <set>

#include "puzzlebench/bench/machine/machine.hpp"
#include "puzzlebench/bench/machine/placement.hpp"
#include "puzzlebench/bench/measure/arrangements.hpp"
#include "puzzlebench/core/tests/support.hpp"

namespace puzzlebench::testing {
namespace {

using Cpus = std::vector<int>;

Topology topology_with(const char* variable, const std::string& value, const Cpus& forbidden = {}) {
  cpu_set_t allowed{};
  for (int cpu = 0; cpu < CPU_SETSIZE; ++cpu) CPU_SET(cpu, &allowed);
  for (const int cpu : forbidden) CPU_CLR(cpu, &allowed);
  ::setenv(variable, value.c_str(), 1);  // NOLINT(concurrency-mt-unsafe)
  Topology topology = read_topology(allowed);
  ::unsetenv(variable);  // NOLINT(concurrency-mt-unsafe)
  return topology;
}

/// CPUs 0 to 5 are the first socket's three cores, and neighbours share a core.
Topology two_sockets(const Cpus& forbidden = {}) {
  return topology_with("HWLOC_SYNTHETIC", "package:2 core:3 pu:2", forbidden);
}

/// CPUs 0 and 1 are efficiency cores. 2 to 5 are two fast cores with hyperthreads.
Topology two_kinds() {
  const std::filesystem::path here = std::filesystem::path(__FILE__).parent_path();
  return topology_with("HWLOC_XMLFILE", here / "topologies/two-kinds.xml");
}

TEST(Topologies, CountSocketsCoresAndHyperthreads) {
  const Topology topology = two_sockets();
  EXPECT_EQ(topology.cpus.size(), 12);
  EXPECT_EQ(topology.count(&LogicalCpu::socket), 2);
  EXPECT_EQ(topology.hyperthreads_after(), 6);
  EXPECT_FALSE(topology.needs_hyperthreads(6));
  EXPECT_TRUE(topology.needs_hyperthreads(7));
  EXPECT_FALSE(topology.of_this_machine);
}

TEST(Topologies, HoldOnlyTheAffinityMask) {
  const Topology topology = two_sockets({0, 2, 4, 6, 7, 8, 9, 10, 11});
  EXPECT_EQ(topology.hyperthreads_after(), std::nullopt);
  EXPECT_THAT(place_threads(topology, 3), ElementsAre(Cpus{1}, Cpus{3}, Cpus{5}));
}

TEST(Topologies, AddThePhysicalCoresToTheDefaultThreadCounts) {
  std::vector<int> counts;
  for (const Arrangement& one :
       arrangements_of({.splits = {"auto"}}, {.usable_cores = 12, .topology = two_sockets()}))
    counts.push_back(one.threads);
  EXPECT_THAT(counts, ElementsAre(2, 4, 6, 8, 12));
}

TEST(Placements, FillOneSocketThenTheNextAndThenHyperthreads) {
  const Topology topology = two_sockets();
  EXPECT_THAT(place_threads(topology, 1), ElementsAre(Cpus{0, 2, 4}));
  EXPECT_THAT(place_threads(topology, 2), ElementsAre(Cpus{0, 4}, Cpus{2}));
  EXPECT_THAT(place_threads(topology, 4), ElementsAre(Cpus{0}, Cpus{2}, Cpus{4}, Cpus{6, 8, 10}));
  EXPECT_EQ(place_threads(topology, 7).back(), (Cpus{1, 3, 5}));
  EXPECT_THAT(place_threads(topology, 13), IsEmpty());
}

TEST(Placements, TakeFastCoresBeforeEfficiencyCores) {
  const Topology topology = two_kinds();
  EXPECT_EQ(topology.count(&LogicalCpu::kind), 2);
  EXPECT_THAT(place_threads(topology, 1), ElementsAre(Cpus{2, 4}));
  EXPECT_THAT(place_threads(topology, 3), ElementsAre(Cpus{2}, Cpus{4}, Cpus{0, 1}));
  EXPECT_EQ(place_threads(topology, 5).back(), (Cpus{3, 5}));
}

TEST(Placements, NeverLetTwoThreadsShareACoreWhileThereAreEnough) {
  for (const Topology& topology : {two_sockets(), two_sockets({0, 3, 10, 11}), two_kinds()}) {
    for (int threads = 1; threads <= topology.count(&LogicalCpu::core); ++threads) {
      std::set<int> cores;
      for (const Cpus& cpus : place_threads(topology, threads)) {
        for (const int id : cpus) {
          const int core = std::ranges::find(topology.cpus, id, &LogicalCpu::id)->core;
          EXPECT_TRUE(cores.insert(core).second) << threads << " threads, core " << core;
        }
      }
      EXPECT_GE(cores.size(), threads);
    }
  }
}

TEST(Machines, AreDatedInUtc) {
  EXPECT_THAT(describe_machine().date,
              ::testing::MatchesRegex("[0-9]{4}-[0-9]{2}-[0-9]{2}T[0-9:]{8}\\+00:00"));
}

Cpus cpus_of_this_thread() {
  const cpu_set_t mask = allowed_cores();
  Cpus cpus;
  for (int cpu = 0; cpu < CPU_SETSIZE; ++cpu) {
    if (CPU_ISSET(cpu, &mask)) cpus.push_back(cpu);
  }
  return cpus;
}

TEST(Placements, BindATeamOnlyWhileItWorks) {
  const Cpus before = cpus_of_this_thread();
  if (before.size() < 2) GTEST_SKIP() << "there is only one core";
  const Topology topology = read_topology();
  const std::vector<Cpus> planned = place_threads(topology, 2);
  Placement placement({.topology = topology});
  const Workers& team = placement.team(2);
  team.for_each(1000, [&](std::size_t /*task*/) {
    EXPECT_THAT(cpus_of_this_thread(),
                ::testing::UnorderedElementsAreArray(planned[team.current()]));
  });
  EXPECT_EQ(cpus_of_this_thread(), before);
  placement.run_serially(1, [] {});
  EXPECT_EQ(cpus_of_this_thread(), before);
}

}  // namespace
}  // namespace puzzlebench::testing
