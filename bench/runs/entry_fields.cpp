// The keys of an entry in a run file's `benchmarks`.

#include "puzzlebench/bench/runs/field_formats.hpp"
#include "puzzlebench/bench/runs/run_fields.hpp"

namespace puzzlebench::run_fields {
namespace {

void control_readings(JsonArchive& json, ControlReadings& readings) {
  json.field("instances", readings.instances, kCount);
  json.field("alone_seconds", readings.alone_seconds, kPositiveSeconds);
  json.field("together_seconds", readings.together_seconds, kPositiveSeconds);
}

/// These keys stand in the entry itself, and the first tells whether it has the others.
void controls(JsonArchive& json, std::optional<Controls>& stored) {
  Controls controls = stored.value_or(Controls{});
  if (!json.optional("serial_seconds", controls.serial_seconds, kPositiveSeconds,
                     stored.has_value()))
    return;
  json.optional("serial_cpu_seconds", controls.serial_cpu_seconds, kSeconds);
  json.field("serial_work", controls.serial_work, kCount);
  json.field("machine_seconds", controls.at_limit_seconds, kPositiveSeconds);
  json.optional("control", controls.readings, control_readings);
  stored = controls;
}

void slice_plan(JsonArchive& json, SlicePlan& plan) {
  constexpr Whole kFactor{1, 1'000'000'000};
  json.field("parts", plan.strata, kFactor);
  json.field("slices", plan.slices, kFactor);
  json.field("rounds", plan.rounds, kFactor);
  json.field("iterations", plan.iterations, kFactor);
  json.optional("unit", plan.unit, kFactor);
}

void timed_case(JsonArchive& json, Case& one) {
  json.row("a number, an answer, work and perhaps seconds", 3, 4);
  json.cell(one.number, kInstances);
  json.cell(one.answer, kAnswer);
  json.cell(one.work, kCount);
  json.cell(one.seconds, kSeconds);
}

void batch_work(JsonArchive& json, BatchWork& batch) {
  json.row("a number of instances and their work", 2, 2);
  json.cell(batch.instances, kInstances);
  json.cell(batch.work, kCount);
}

void task_span(JsonArchive& json, TaskSpan& span, std::uint64_t workers) {
  json.row("a name, a worker, a start, an end, work, a case and a number of tasks", 7);
  json.cell(span.name, kText);
  json.cell(span.worker, Whole{0, workers - 1});
  json.cell(span.start, Nanoseconds{});
  json.cell(span.end, Nanoseconds{});
  json.cell(span.work, kCount);
  json.cell(span.first_case, kPositive);
  json.cell(span.tasks, kPositive);
  json.require(span.start <= span.end, "a task ends before it starts");
}

void root_cost(JsonArchive& json, RootCost& root) {
  json.row("a name, work and serial work", 3);
  json.cell(root.name, kText);
  json.cell(root.work, kCount);
  json.cell(root.serial_work, kCount);
}

void projected_speedup(JsonArchive& json, ProjectedSpeedup& point) {
  json.row("a number of cores and a speedup", 2);
  json.cell(point.cores, kThreads);
  json.cell(point.speedup, Number{1e-9, 1e12});
}

void recording(JsonArchive& json, Recording& recording) {
  json.field("workers", recording.workers, kThreads);
  json.field("instances", recording.instances, kCount);
  json.field("spans", recording.spans,
             [&](JsonArchive& row, TaskSpan& span) { task_span(row, span, recording.workers); });
  json.field("roots_case", recording.roots_case, kCount);
  json.field("roots", recording.roots, root_cost);
  json.field("projection", recording.projection, projected_speedup);
  json.field("projected_from", recording.projected_from, kCount);
}

void task_count(JsonArchive& json, TaskCount& count) {
  json.field("fewest", count.fewest, kCount);
  json.field("most", count.most, kCount);
  json.field("name", count.name, kText);
}

void task_profile(JsonArchive& json, TaskProfile& profile) {
  json.field("busy_seconds", profile.busy, kSeconds);
  json.field("elapsed_seconds", profile.elapsed, kSeconds);
  json.field("critical_path_seconds", profile.critical_path, kSeconds);
  json.field("tasks", profile.tasks, kCount);
  json.optional("split", profile.split, task_count);
}

void instance_times(JsonArchive& json, InstanceTimes& times) {
  json.field("median", times.median, kSeconds);
  json.field("p99", times.p99, kSeconds);
  json.field("worst", times.worst, kSeconds);
  json.field("worst_case", times.worst_case, kPositive);
  json.field("timed", times.timed, kPositive);
}

}  // namespace

void timing(JsonArchive& json, Timing& timing) {
  double per_second = kNanosecondsPerSecond;
  double real = timing.seconds * per_second;
  double cpu = timing.cpu_seconds * per_second;
  json.field("iterations", timing.iterations, kPositive);
  json.field("real_time", real, Number{1e-9, 1e18});
  json.field("cpu_time", cpu, Number{0, 1e18});
  json.field("time_unit", per_second, TimeUnit{});
  if (json.reading()) timing = {real / per_second, cpu / per_second, timing.iterations};
}

void series(JsonArchive& json, Series& series) {
  json.field("instances", series.instances, kInstances);
  json.optional("launches", series.launches, kPositive, series.is_program());
  json.optional("peak_bytes", series.peak_bytes, kCount, series.is_program());
  json.optional("suite_verdict", series.verdict, kText, !series.verdict.empty());
}

void repetition(JsonArchive& json, Series& series, Repetition& repetition) {
  json.derived("items_per_second",
               static_cast<double>(series.instances) / repetition.timing.seconds);
  if (series.is_program()) {
    json.field("startup_seconds", repetition.startup, kSeconds);
  } else {
    json.field("work", repetition.work, kCount);
    json.field("label", series.work_unit, kText);
  }
  json.optional("sampled", repetition.sampled, kInstances, repetition.sampled > 0);
  controls(json, repetition.controls);
}

void failure(JsonArchive& json, Failure& failure) {
  json.field("error_message", failure.message, kText);
  json.optional("verdict", failure.verdict, kText);
  json.field("out_of_time", failure.out_of_time, kBoolean);
  json.field("limit_seconds", failure.seconds, kSeconds);
  json.field("solved", failure.solved, kCount);
}

void observations(JsonArchive& json, Series& series) {
  json.optional("cut", series.slice_plan, slice_plan);
  json.optional("cases", series.cases, timed_case, !series.cases.empty());
  json.optional("batch_work", series.batch_work, batch_work, !series.batch_work.empty());
  json.optional("recording", series.recording, recording);
  json.optional("profile", series.profile, task_profile);
  json.optional("placement", series.placement, kCpuIndex, !series.placement.empty());
  json.optional("instance_seconds", series.instance_times, instance_times);
}

}  // namespace puzzlebench::run_fields
