#include <fmt/format.h>

#include <algorithm>

#include "puzzlebench/bench/report/report.hpp"
#include "puzzlebench/bench/terminal/figures.hpp"
#include "puzzlebench/bench/terminal/lists.hpp"

namespace puzzlebench {
namespace {

using Cells = std::vector<std::string>;

Cells configuration(const Series& series) {
  return {series.key.solver, series.key.schedule, std::to_string(series.key.threads)};
}

std::string busy_text(const std::vector<double>& busy) {
  constexpr std::size_t kListed = 4;
  if (busy.size() > kListed) {
    const auto [least, most] = std::ranges::minmax(busy);
    return percent(least) + " to " + percent(most);
  }
  std::string text;
  for (const double share : busy) text += (text.empty() ? "" : " ") + percent(share);
  return text;
}

/// Gives every row a cell for each head, and drops the columns that have nothing in them.
Table without_empty_columns(Table table) {
  for (Cells& row : table.rows) row.resize(table.heads.size());
  for (std::size_t column = table.heads.size(); column-- > table.text_columns;) {
    if (!std::ranges::all_of(table.rows, [&](const Cells& row) { return row[column].empty(); }))
      continue;
    table.heads.erase(table.heads.begin() + static_cast<std::ptrdiff_t>(column));
    for (Cells& row : table.rows) row.erase(row.begin() + static_cast<std::ptrdiff_t>(column));
  }
  return table;
}

std::string failure_cell(const Series& series) { return series.wrong() ? "WRONG" : "out of time"; }

std::string out_of_time_remark(const Section& section) {
  std::string text;
  for (const Series* series : section.failures) {
    if (!series->failure || series->wrong()) continue;
    text += fmt::format("{} {} solved {} in {}", text.empty() ? "Out of time:" : ";",
                        series->key.solver, grouped(series->failure->solved),
                        duration(series->failure->seconds));
  }
  return text.empty() ? text : text + '.';
}

Cells instance_times(const Series& series) {
  const auto& times = series.instance_times;
  if (!times) return Cells(3);
  const std::string part =
      times->timed < series.instances ? " of the first " + grouped(times->timed) : "";
  // Nothing may be left of a program's time once its start-up is taken out.
  const auto time = [](double seconds) { return seconds > 0 ? duration(seconds) : "lost"; };
  return {time(times->median), time(times->p99),
          fmt::format("{} (#{}{})", time(times->worst), times->worst_case, part)};
}

}  // namespace

std::string factor_text(const Estimate& factor) {
  const std::string value = rounded(factor.value) + 'x';
  return factor.has_interval
             ? fmt::format("{} ({} to {})", value, rounded(factor.low), rounded(factor.high))
             : value;
}

std::string failure_text(const Series& series) {
  return series.failure ? series.failure->message.substr(0, series.failure->message.find('\n'))
                        : "";
}

Table throughput_table(const Section& section) {
  Table table{
      section.title(),
      {"variant", "schedule", "threads", "instances/s", "speedup", "efficiency", "vs reference"},
      2};
  for (const auto& [series, throughput, scaling, versus_reference] : section.rows) {
    table.rows.push_back(configuration(*series) +
                         Cells{abbreviated(throughput.value),
                               scaling ? factor_text(scaling->speedup) : "",
                               scaling ? percent(scaling->efficiency) : "",
                               versus_reference ? rounded(versus_reference->value) + 'x' : ""});
  }
  for (const Series* series : section.failures)
    table.rows.push_back(configuration(*series) + Cells{failure_cell(*series)});
  table.remark = out_of_time_remark(section);
  return without_empty_columns(table);
}

Table scaling_table(const Section& section) {
  Table table{section.title() + ": scaling",
              {"variant", "schedule", "threads", "serial fraction", "extra work", "busy", "ceiling",
               "limited by"},
              2};
  for (const Row& row : section.rows) {
    if (!row.scaling || row.series->key.threads == 1) continue;
    const Scaling& scaling = *row.scaling;
    table.rows.push_back(
        configuration(*row.series) +
        Cells{scaling.serial_fraction ? fmt::format("{:.3f}", *scaling.serial_fraction) : "",
              scaling.extra_work ? fmt::format("{:+.1f}%", 100 * *scaling.extra_work) : "",
              busy_text(scaling.busy), scaling.ceiling ? rounded(*scaling.ceiling) + 'x' : "",
              scaling.limited_by});
  }
  return without_empty_columns(table);
}

Table ranking_table(const Section& section) {
  Table table{section.title(),
              {"rank", "solver", "per instance", "against the fastest", "median", "p99", "worst",
               "start-up", "work per instance"},
              2};
  for (const Place& place : section.ranking) {
    const Series& series = *place.series;
    const bool shared = std::ranges::count(section.ranking, place.rank, &Place::rank) > 1;
    const std::string bound = place.lost_in_startup ? "≤ " : "";
    const double work = static_cast<double>(series.repetitions.front().work) /
                        static_cast<double>(series.instances);
    table.rows.push_back(
        Cells{std::to_string(place.rank) + (shared ? "=" : ""), series.key.solver,
              bound + duration(place.seconds.value),
              &place == section.ranking.data() ? "1x" : bound + factor_text(place.versus_best)} +
        instance_times(series) +
        Cells{series.launches > 0 ? duration(place.startup) : "",
              series.launches > 0 ? "" : abbreviated(work) + ' ' + series.work_unit});
  }
  for (const Series* series : section.failures)
    table.rows.push_back({"", series->key.solver, failure_cell(*series)});
  table.remark = out_of_time_remark(section);
  return without_empty_columns(table);
}

}  // namespace puzzlebench
