// The keys of a run file's `context`.

#include "puzzlebench/bench/runs/field_formats.hpp"
#include "puzzlebench/bench/runs/run_fields.hpp"
#include "puzzlebench/bench/runs/run_file.hpp"

namespace puzzlebench::run_fields {
namespace {

void cache(JsonArchive& json, Cache& cache) {
  json.field("type", cache.type, kText);
  json.field("level", cache.level, Whole{0, 100});
  json.field("size", cache.bytes, kCount);
  json.field("num_sharing", cache.sharing, kCpuIndex);
}

void logical_cpu(JsonArchive& json, LogicalCpu& cpu) {
  json.row("a CPU, its core, socket, kind and sibling number", 5);
  for (int* number : {&cpu.id, &cpu.core, &cpu.socket, &cpu.kind, &cpu.sibling})
    json.cell(*number, kCpuIndex);
}

void topology(JsonArchive& json, Topology& topology) {
  json.derived("sockets", topology.count(&LogicalCpu::socket));
  json.derived("physical_cores", topology.count(&LogicalCpu::core));
  json.derived("core_kinds", topology.count(&LogicalCpu::kind));
  json.field("of_this_machine", topology.of_this_machine, kBoolean);
  json.field("cpus", topology.cpus, logical_cpu);
}

void answer_count(JsonArchive& json, std::pair<int, std::uint64_t>& answer) {
  json.row("an answer and its count", 2, 2);
  json.cell(answer.first, kAnswer);
  json.cell(answer.second, kInstances);
}

void sweep_point(JsonArchive& json, SweepPoint& point) {
  json.field("family", point.family, kText);
  json.field("parameter", point.parameter, kText);
  json.field("value", point.value, Number{});
}

void dataset(JsonArchive& json, DatasetInfo& dataset) {
  const auto features = [&](JsonArchive& row, auto& instance) {
    const std::string expected = "an instance's number, and a value for each of feature_names";
    row.row(expected, 2, 2);
    row.cell(instance.first, kInstances);
    row.cell(instance.second, Number{});
    row.require(instance.second.size() == dataset.feature_names.size(), "expected " + expected);
  };
  json.field("puzzle", dataset.puzzle, kText);
  json.field("name", dataset.name, kText);
  json.field("sha256", dataset.sha256, kText);
  json.field("instances", dataset.instances, kInstances);
  json.field("sample_of", dataset.sample_of, kText);
  json.field("answers", dataset.answers, answer_count);
  json.field("baseline", dataset.baseline, kText);
  json.optional("confirmed", dataset.confirmed, kCount);
  json.optional("left_out", dataset.left_out, kText);
  json.optional("shard", dataset.shard, kPositive);
  json.optional("sweep", dataset.sweep, sweep_point);
  json.optional("source", dataset.source, kText);
  json.optional("generated_by", dataset.generated_by, kText);
  json.optional("is_test", dataset.is_test, kBoolean);
  json.optional("feature_names", dataset.feature_names, kText);
  json.optional("features", dataset.features, features);
}

void shard(JsonArchive& json, ShardInfo& shard) {
  json.field("index", shard.index, kPositive);
  json.field("count", shard.count, Whole{shard.index});
  json.field("machine", shard.machine, machine);
}

void program(JsonArchive& json, ProgramInfo& program) {
  json.field("name", program.name, kText);
  json.field("sha256", program.sha256, kText);
  json.field("suite_verdict", program.verdict, kText);
}

}  // namespace

void machine(JsonArchive& json, Machine& machine) {
  json.field("date", machine.date, kText);
  json.optional("host_name", machine.host, kText);
  json.derived("executable", "puzzlebench");
  json.field("num_cpus", machine.cpus, kThreads);
  json.field("mhz_per_cpu", machine.mhz, Truncated{{0, 1e9}});
  json.optional("cpu_scaling_enabled", machine.frequency_scaling, kBoolean);
  json.optional("caches", machine.caches, cache);
  json.field("library_build_type", machine.optimised, EitherWord{"release", "debug"});
  json.field("version", machine.version, kText);
  json.field("commit", machine.commit, kText);
  json.field("compiler", machine.compiler, kText);
  json.field("flags", machine.flags, kText);
  json.field("program_sha256", machine.program_sha256, kText);
  json.field("cpu", machine.cpu, kText);
  json.field("instruction_set", machine.target, kText);
  json.field("usable_cores", machine.usable_cores, kThreads);
  json.field("other_load", machine.other_load, kFraction);
  json.optional("topology", machine.topology, topology, !machine.topology.cpus.empty());
  json.optional("cpu_quota", machine.cpu_quota, Number{0});
}

void context(JsonArchive& json, Run& run) {
  machine(json, run.machine);
  json.field("format_version", run.format, Whole{1, kRunFormat});
  json.field("command", run.command, kText);
  json.field("mode", run.from_compare, EitherWord{"compare", "bench"});
  json.field("repetitions", run.repetitions, Whole{0, kMaxRunEntries});
  json.optional("precision", run.precision, kFraction);
  json.optional("precision_requested", run.precision_requested, kBoolean);
  json.optional("baseline_requested", run.baseline_requested, kBoolean);
  json.optional("every_instance", run.every_instance, kBoolean);
  json.optional("spent_seconds", run.spent, kSeconds);
  json.field("complete", run.complete, kBoolean);
  json.field("datasets", run.datasets, dataset);
  json.optional("shards", run.shards, shard, !run.shards.empty());
  json.optional("programs", run.programs, program, !run.programs.empty());
}

}  // namespace puzzlebench::run_fields
