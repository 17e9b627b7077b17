// What each solver that failed did wrong.

#include <fmt/format.h>

#include <algorithm>

#include "puzzlebench/bench/report/tables.hpp"
#include "puzzlebench/bench/runs/failures.hpp"
#include "puzzlebench/bench/terminal/lists.hpp"
#include "puzzlebench/core/text/unicode.hpp"

namespace puzzlebench::reporting {
namespace {

/// "kim: crash on bricks-judge: exited with status 3", and then the rest of the message.
Exhibit exhibit_of(const Series& series, std::string message) {
  const Key& key = series.key;
  const std::string verdict = verdict_of(series);
  if (message.starts_with(verdict + ": ")) message.erase(0, verdict.size() + 2);
  const bool before_timing = series.verdict == verdict;  // In its build, or on the suite.
  const Texts lines =
      lines_of(fmt::format("{}{}: {}{}: {}", key.solver, configuration_suffix(key), verdict,
                           before_timing ? "" : " on " + key.dataset, message));
  Exhibit exhibit{lines.front(), ""};
  for (const std::string& line : std::span(lines).subspan(1))
    exhibit.text += printable(line) + '\n';
  return exhibit;
}

}  // namespace

std::vector<Exhibit> failures_in(const Run& run) {
  std::vector<const Series*> failed;
  for (const Series& series : run.series) {
    if (series.wrong()) failed.push_back(&series);
  }
  std::ranges::stable_partition(failed,
                                [&](const Series* one) { return !is_disqualified(*one, run); });
  Texts solvers;
  std::vector<Exhibit> exhibits;
  for (const Series* series : failed) {
    if (enlist(solvers, series->key.puzzle + '/' + series->key.solver) == exhibits.size())
      exhibits.push_back(exhibit_of(*series, series->failure.value_or(Failure{}).message));
  }
  return exhibits;
}

}  // namespace puzzlebench::reporting
