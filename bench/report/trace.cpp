#include "puzzlebench/bench/report/trace.hpp"

#include <cmath>

#include "puzzlebench/bench/runs/recording.hpp"
#include "puzzlebench/generators/json/json.hpp"

namespace puzzlebench {
namespace {

/// Whole nanoseconds, so that rounding makes no two spans overlap.
double microseconds(double seconds) { return std::round(seconds * 1e9) / 1e3; }

Json naming(std::string_view what, int process, int thread, const std::string& name) {
  return {
      {"name", what}, {"ph", "M"}, {"pid", process}, {"tid", thread}, {"args", {{"name", name}}}};
}

Json complete_event(const TaskSpan& span, int process, int thread) {
  return {{"name", span.name},
          {"cat", "task"},
          {"ph", "X"},
          {"pid", process},
          {"tid", thread},
          {"ts", microseconds(span.start)},
          {"dur", microseconds(span.end - span.start)},
          {"args", {{"case", span.first_case}, {"work", span.work}, {"tasks", span.tasks}}}};
}

}  // namespace

std::string to_trace(const Run& run) {
  std::string events;
  const auto add = [&](const Json& event) {
    events.append(events.empty() ? "\n" : ",\n").append(one_line(event));
  };
  // As in Linux, no two threads have one number, and a process has that of its first thread.
  int process = 1;
  for (const Series& series : run.series) {
    if (!series.recording || series.recording->spans.empty()) continue;
    const Recording& recording = *series.recording;
    add(naming("process_name", process, process, series.key.name()));
    for (int worker = 0; worker < recording.workers; ++worker) {
      add(naming("thread_name", process, process + worker, "worker " + std::to_string(worker)));
    }
    for (const TaskSpan& span : recording.spans) {
      add(complete_event(span, process, process + span.worker));
    }
    process += recording.workers;
  }
  return R"({"displayTimeUnit":"ns","traceEvents":[)" + events + "\n]}\n";
}

}  // namespace puzzlebench
