// Each solver's time on each test of a suite, from which a setter can choose a time limit.

#include <algorithm>

#include "puzzlebench/bench/report/tables.hpp"
#include "puzzlebench/bench/terminal/figures.hpp"
#include "puzzlebench/core/support/clock.hpp"

namespace puzzlebench::reporting {
namespace {

struct TestTime {
  const Section* test = nullptr;
  double seconds = 0;  // Infinite if it has no time.
  std::string text;
};

TestTime time_on(const Section& test, const std::string& solver) {
  const Place* const place = place_of(test, solver);
  if (place == nullptr) return {&test, kUnlimited.count(), absence_of(test, solver)};
  const double seconds = place->seconds.value * static_cast<double>(test.dataset->instances);
  return {&test, seconds,
          (place->series->sample() > 0 ? "~" : "") + duration(seconds) +
              (place->series->launches > 1 ? "*" : "")};
}

}  // namespace

Table tests_table(const Study& study) {
  Table table{"Time for each test", {"test", "instances"}};
  for (const Section& test : study.sections)
    table.rows.push_back({test.dataset->name, grouped(test.dataset->instances)});
  Texts slowest_time{"slowest time", ""};
  Texts slowest_test{"slowest test", ""};
  bool sampled = false;
  bool cut = false;
  for (const Standing& standing : standings_of(study)) {
    table.heads.push_back(standing.solver);
    std::vector<TestTime> times;
    for (const Section& test : study.sections) {
      const TestTime& time = times.emplace_back(time_on(test, standing.solver));
      table.rows[times.size() - 1].push_back(time.text);
      sampled = sampled || time.text.starts_with('~');
      cut = cut || time.text.ends_with('*');
    }
    const TestTime slowest = std::ranges::max(times, {}, &TestTime::seconds);
    slowest_time.push_back(slowest.text);
    slowest_test.push_back(slowest.test->dataset->name);
  }
  if (slowest_time.size() == 2) return {};  // Every solver has failed.
  table.rows.insert(table.rows.end(), {slowest_time, slowest_test});
  table.remark = "Times are for the whole file, on one core.";
  if (sampled) table.remark += " ~ marks one that is estimated from a sample of its instances.";
  if (cut)
    table.remark +=
        " * marks the sum over several runs, as the test is longer than the judge's files. With "
        "--cases-per-file it goes whole.";
  return table;
}

}  // namespace puzzlebench::reporting
