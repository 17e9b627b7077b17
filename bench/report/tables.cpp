#include "puzzlebench/bench/report/tables.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "puzzlebench/bench/terminal/figures.hpp"
#include "puzzlebench/bench/terminal/lists.hpp"

namespace puzzlebench::reporting {
namespace {

Texts configuration(const Series& series) {
  return {series.key.solver, series.key.schedule, std::to_string(series.key.threads)};
}

std::string cell(const std::optional<Estimate>& factor) {
  return factor ? factor_text(*factor) : "";
}

Table efficiency_table(const Section& section) {
  Table table{"Speedups",
              {"variant", "schedule", "threads", "sample", "instances/s", "speedup", "efficiency",
               "hardware limit"},
              2};
  for (const Row& row : section.rows) {
    if (!row.scaling) continue;
    const Scaling& scaling = *row.scaling;
    const std::uint64_t sample = row.series->batch_sample();
    table.rows.push_back(
        configuration(*row.series) +
        Texts{sample > 0 ? grouped(sample) : "", abbreviated(row.throughput.value),
              factor_text(scaling.speedup), percent(scaling.efficiency),
              scaling.machine_speedup ? times(scaling.machine_speedup->value) : ""});
  }
  return table;
}

Table scaling_table(const Section& section) {
  Table table{"What limits them",
              {"variant", "schedule", "threads", "serial part", "overhead", "busy", "projected 8",
               "projected 64", "bottleneck"},
              2};
  for (const Row& row : section.rows) {
    if (!row.scaling || row.series->key.threads == 1) continue;
    const Scaling& scaling = *row.scaling;
    const auto projection = [&](int cores) {
      const std::optional<double> speedup = projection_at(section, row.series->key, cores);
      return speedup ? times(*speedup) : "";
    };
    table.rows.push_back(
        configuration(*row.series) +
        Texts{scaling.serial_fraction ? fmt::format("{:.3f}", *scaling.serial_fraction) : "",
              scaling.extra_work ? fmt::format("{:+.1f}%", 100 * *scaling.extra_work) : "",
              scaling.busy.empty() ? "" : range_text(scaling.busy, percent), projection(8),
              projection(64), scaling.limited_by});
  }
  return table;
}

Texts instance_cells(const InstanceTimes& times) {
  constexpr std::uint64_t kEnoughForP99 = 100;
  // Where a run subtracts start-up, nothing may be left of a program's time.
  const auto time = [](double seconds) { return seconds > 0 ? duration(seconds) : "unknown"; };
  return {grouped(times.timed), time(times.median),
          times.timed < kEnoughForP99 ? "" : time(times.p99),
          time(times.worst) + (times.worst > 0 ? fmt::format(" (#{})", times.worst_case) : "")};
}

Table serial_table(const Section& section) {
  Table table{"On one thread",
              {"solver", "vs " + section.dataset->baseline, "sample", "work per instance",
               "timed alone", "median", "p99", "worst"}};
  for (const Row& row : section.rows) {
    const Series& series = *row.series;
    if (!series.key.serial()) continue;
    const double work = work_per_instance(series);
    const bool known = place_of(section, series.key.solver) != nullptr;
    table.rows.push_back(
        Texts{series.key.solver, known ? cell(row.versus_reference) : "",
              series.sample() > 0 ? grouped(series.sample()) : "",
              work > 0 ? abbreviated(work) + ' ' + series.work_unit : ""} +
        (series.instance_times ? instance_cells(*series.instance_times) : Texts{}));
  }
  for (const Series* series : section.failures) {
    if (!series->failure || series->wrong()) continue;
    table.remark +=
        fmt::format("{}{} solved {} in {}.", table.remark.empty() ? "" : " ", series->key.solver,
                    grouped(series->failure->solved), duration(series->failure->seconds));
  }
  return table;
}

std::string topology_text(const Topology& topology) {
  if (topology.cpus.empty()) return {};
  const int kinds = topology.count(&LogicalCpu::kind);
  return fmt::format("{}{} in {}{}", counted(topology.count(&LogicalCpu::core), "physical core"),
                     kinds > 1 ? fmt::format(" of {} kinds", kinds) : "",
                     counted(topology.count(&LogicalCpu::socket), "socket"),
                     topology.of_this_machine ? "" : " (simulated)");
}

}  // namespace

Table without_empty_columns(Table table) {
  for (Texts& row : table.rows) row.resize(table.heads.size());
  for (std::size_t column = table.heads.size(); column-- > table.text_columns;) {
    if (!std::ranges::all_of(table.rows, [&](const Texts& row) { return row[column].empty(); }))
      continue;
    table.heads.erase(table.heads.begin() + static_cast<std::ptrdiff_t>(column));
    for (Texts& row : table.rows) row.erase(row.begin() + static_cast<std::ptrdiff_t>(column));
  }
  return table;
}

std::vector<Table> detail_tables(const Section& section) {
  std::vector<Table> tables;
  for (const Table& table :
       {serial_table(section), efficiency_table(section), scaling_table(section)}) {
    if (!table.rows.empty()) tables.push_back(without_empty_columns(table));
  }
  return tables;
}

std::vector<Table> titled_detail_tables(const Section& section) {
  std::vector<Table> tables = detail_tables(section);
  for (Table& table : tables) table.title += ": " + section.title();
  return tables;
}

Table machine_table(const Run& run) {
  if (run.shards.size() > 1) {
    Table table{"Which machine measured what", {"shard", "host", "CPU", "cores", "data sets"}, 5};
    for (const auto& [index, count, machine] : run.shards) {
      Texts names;
      for (const DatasetInfo& dataset : run.datasets) {
        if (dataset.shard == index) names.push_back(name_of(dataset));
      }
      table.rows.push_back(
          {fmt::format("{}/{}", index, count), machine.host, machine.cpu + ", " + machine.target,
           std::to_string(machine.usable_cores), fmt::format("{}", fmt::join(names, ", "))});
    }
    return table;
  }
  const Machine& machine = run.machine;
  return without_empty_columns(
      {"Machine",
       {"CPU", "instruction set", "usable CPUs", "topology", "CPU quota", "host"},
       3,
       {{machine.cpu, machine.target, fmt::format("{} of {}", machine.usable_cores, machine.cpus),
         topology_text(machine.topology),
         machine.cpu_quota ? fmt::format("{:g} cores", *machine.cpu_quota) : "", machine.host}}});
}

Table datasets_table(const Run& run) {
  constexpr std::size_t kDigits = 16;
  Table table{
      "Data sets", {"puzzle", "name", "SHA-256 starts", "instances", "answers confirmed"}, 3};
  for (const DatasetInfo& dataset : run.datasets) {
    table.rows.push_back({dataset.puzzle, dataset.name, dataset.sha256.substr(0, kDigits),
                          grouped(dataset.instances),
                          run.paired() ? grouped(dataset.confirmed) : ""});
  }
  return without_empty_columns(table);
}

std::string detail_legend(const Study& study) {
  std::string text =
      "Brackets hold 95% intervals. A sample is drawn at random where a solver is too slow for the "
      "whole data set. Median, p99 and worst come from solving instances alone, which is slower "
      "for a variant that puts several in one vector.";
  if (study.splits.empty()) return text;
  return text +
         " The serial part is Karp and Flatt's serial fraction. Overhead is the search overhead: "
         "work beyond the serial pass's. Busy is the workers' share of the time spent in "
         "tasks. A projection to 8 or 64 cores is for the whole data set, and replays the tasks "
         "of a random sample on simulated cores: it is not a measurement.";
}

}  // namespace puzzlebench::reporting
