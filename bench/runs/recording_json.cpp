#include "puzzlebench/bench/runs/recording_json.hpp"

#include <cmath>
#include <limits>

namespace puzzlebench {
namespace {

constexpr double kTicksInSecond = 1e9;
constexpr std::uint64_t kMostInCell = std::numeric_limits<std::uint64_t>::max();
constexpr std::uint64_t kMostWorkers = 65536;

std::int64_t to_nanoseconds(double seconds) { return std::llround(seconds * kTicksInSecond); }

double read_time(const JsonView& nanoseconds) {
  return static_cast<double>(nanoseconds.whole(0, kMostInCell)) / kTicksInSecond;
}

std::vector<JsonView> cells_of(const JsonView& row, std::size_t count) {
  std::vector<JsonView> cells = row.items();
  if (cells.size() < count) row.fail("expected " + std::to_string(count) + " values");
  return cells;
}

TaskSpan read_span(const JsonView& row, int workers) {
  const std::vector<JsonView> cells = cells_of(row, 7);
  TaskSpan span{.name = cells[0].text(),
                .worker = static_cast<int>(cells[1].whole(0, workers - 1)),
                .start = read_time(cells[2]),
                .end = read_time(cells[3]),
                .work = cells[4].whole(0, kMostInCell),
                .first_case = cells[5].whole(1, kMostInCell),
                .tasks = cells[6].whole(1, kMostInCell)};
  if (span.end < span.start) row.fail("a task ends before it starts");
  return span;
}

RootCost read_root(const JsonView& row) {
  const std::vector<JsonView> cells = cells_of(row, 3);
  return {cells[0].text(), cells[1].whole(0, kMostInCell), cells[2].whole(0, kMostInCell)};
}

ProjectedSpeedup read_point(const JsonView& row) {
  const std::vector<JsonView> cells = cells_of(row, 2);
  return {static_cast<int>(cells[0].whole(1, kMostWorkers)), cells[1].number(1e-9, 1e12)};
}

}  // namespace

Json recording_to_json(const Recording& recording) {
  Json spans = Json::array();
  for (const TaskSpan& span : recording.spans) {
    spans.push_back(
        Json::array({span.name, span.worker, to_nanoseconds(span.start), to_nanoseconds(span.end),
                     span.work, span.first_case, span.tasks}));
  }
  Json roots = Json::array();
  for (const RootCost& root : recording.roots) {
    roots.push_back(Json::array({root.name, root.work, root.serial_work}));
  }
  Json projection = Json::array();
  for (const ProjectedSpeedup& point : recording.projection) {
    projection.push_back(Json::array({point.cores, point.speedup}));
  }
  return {{"workers", recording.workers},
          {"instances", recording.instances},
          {"spans", spans},
          {"roots_case", recording.roots_case},
          {"roots", roots},
          {"projection", projection},
          {"projected_from", recording.projected_from}};
}

Recording read_recording(const JsonView& json) {
  Recording recording{.workers = static_cast<int>(json["workers"].whole(1, kMostWorkers)),
                      .instances = json["instances"].whole(0, kMostInCell),
                      .roots_case = json["roots_case"].whole(0, kMostInCell),
                      .projected_from = json["projected_from"].whole(0, kMostInCell)};
  for (const JsonView& row : json["spans"].items()) {
    recording.spans.push_back(read_span(row, recording.workers));
  }
  for (const JsonView& row : json["roots"].items()) recording.roots.push_back(read_root(row));
  for (const JsonView& row : json["projection"].items()) {
    recording.projection.push_back(read_point(row));
  }
  return recording;
}

}  // namespace puzzlebench
