// How to read a report, and where its run comes from.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "puzzlebench/bench/measure/old_formats.hpp"
#include "puzzlebench/bench/report/contents.hpp"

namespace puzzlebench::reporting {
namespace {

constexpr const char* kRankKey =
    " In a rank, '=' marks a tie, and '?' means that more repetitions could change it.";
constexpr const char* kSpeedupKey =
    " Across instances, a thread solves whole instances; within a search, the threads divide each "
    "instance. The hardware's limit is the speedup of independent copies of the solver.";
constexpr const char* kSerialDetailsKey =
    "A sample is drawn at random where a solver is too slow for the whole data set. Median, p99 "
    "and worst come from solving instances alone, which is slower for a variant that puts several "
    "in one vector.";
constexpr const char* kSpeedupDetailsKey =
    "The serial fraction is Karp and Flatt's: the part of the work that would have to be serial "
    "for Amdahl's law to give this speedup. Overhead is search overhead: work beyond the serial "
    "pass's. Busy is the time that workers spent in tasks, and a wide range shows load imbalance. "
    "A projection replays recorded tasks on simulated cores, and is not a measurement.";

std::string summary_key(const RunView& view) {
  const Run& run = *view.run;
  const Topology& topology = run.machine.topology;
  std::string key = "± and brackets give 95% intervals.";
  if (run.from_compare || view.datasets.size() == 1) key += kRankKey;
  if (std::ranges::any_of(run.series, &Series::is_program)) key += ' ' + program_time_note(run);
  if (view.thread_counts.empty()) return key;
  key += kSpeedupKey;
  if (view.thread_counts.size() > 1)
    key += fmt::format(" Tasks and the last columns are for {}.", counted(view.threads, "thread"));
  if (topology.needs_hyperthreads(view.thread_counts.back())) {
    key += fmt::format(" * marks hyperthreads, which begin after {}.",
                       counted(topology.count(&LogicalCpu::core), "physical core"));
  }
  return key;
}

std::string topology_text(const Topology& topology) {
  if (topology.cpus.empty()) return {};
  const int kinds = topology.count(&LogicalCpu::kind);
  return fmt::format("{}{} in {}{}", counted(topology.count(&LogicalCpu::core), "physical core"),
                     kinds > 1 ? fmt::format(" of {} kinds", kinds) : "",
                     counted(topology.count(&LogicalCpu::socket), "socket"),
                     topology.of_this_machine ? "" : " (simulated)");
}

std::vector<Table> origin_tables(const Run& run) {
  constexpr std::size_t kChecksumDigits = 16;  // These are enough to tell data sets apart.
  const Machine& machine = run.machine;
  Table hardware{"Machine", {}, 3};
  if (run.shards.size() < 2) {
    add_row(hardware, {{"CPU", machine.cpu},
                       {"instruction set", machine.target},
                       {"usable CPUs", fmt::format("{} of {}", machine.usable_cores, machine.cpus)},
                       {"topology", topology_text(machine.topology)},
                       {"CPU quota in cores", if_known(machine.cpu_quota, plain_number)},
                       {"host", machine.host}});
  }
  const Table build{
      "Build",
      {"date", "version", "commit", "compiler"},
      4,
      {{machine.date, machine.version, machine.commit, machine.compiler + ' ' + machine.flags}}};
  Table datasets{"Data sets", {}, 3};
  for (const DatasetInfo& dataset : run.datasets) {
    add_row(datasets,
            {{"puzzle", dataset.puzzle},
             {"name", dataset.name},
             {"SHA-256 starts", dataset.sha256.substr(0, kChecksumDigits)},
             {"instances", grouped(dataset.instances)},
             {"answers confirmed", dataset.confirmed > 0 ? grouped(dataset.confirmed) : ""}});
  }
  return {hardware, build, datasets};
}

}  // namespace

Table shards_table(const Run& run) {
  if (run.shards.size() < 2) return {};
  Table table{"Which machine measured what", {"shard", "host", "CPU", "cores", "data sets"}, 5};
  for (const auto& [index, count, machine] : run.shards) {
    Texts names;
    for (const DatasetInfo& dataset : run.datasets) {
      if (dataset.shard == index) names.push_back(name_of(dataset));
    }
    table.rows.push_back({fmt::format("{}/{}", index, count), machine.host,
                          machine.cpu + ", " + machine.target, std::to_string(machine.usable_cores),
                          fmt::to_string(fmt::join(names, ", "))});
  }
  return table;
}

Chapter about_chapter(const RunView& view) {
  const Run& run = *view.run;
  Chapter terms{.heading = "The terms in the tables of all figures", .notes = {kSerialDetailsKey}};
  if (!view.batches.empty()) terms.notes.emplace_back(kSpeedupDetailsKey);
  const Chapter origin{.heading = "Machine, build, data sets and command",
                       .tables = origin_tables(run),
                       .listings = {{"To repeat it:", run.command + '\n'}}};
  return {.heading = "About this run",
          .tables = {shards_table(run)},
          .notes = {summary_key(view)},
          .folds = {terms, origin}};
}

}  // namespace puzzlebench::reporting
