// The tables that answer the question.

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "puzzlebench/bench/report/tables.hpp"
#include "puzzlebench/bench/terminal/figures.hpp"
#include "puzzlebench/bench/terminal/lists.hpp"

namespace puzzlebench::reporting {
namespace {

std::string rank_cell(const auto& all, const Ranked& one) {
  if (one.rank == 0) return {};
  const bool shared = std::ranges::count(all, one.rank, &Ranked::rank) > 1;
  return fmt::format("{}{}{}", one.rank, shared ? "=" : "", one.is_doubtful() ? "?" : "");
}

std::string duration_cell(double seconds) { return seconds > 0 ? duration(seconds) : ""; }

std::string ratio_cell(const std::optional<Estimate>& ratio, bool to_itself) {
  if (!ratio) return {};
  return to_itself ? "1x" : brief_factor(*ratio);
}

/// What a ranking's ratios are: speed against the baseline that the user chose, or else time
/// against the fastest.
std::string ratio_head(const Study& study) {
  return study.run->baseline_requested ? "speed vs " + study.sections.front().dataset->baseline
                                       : "vs fastest";
}

/// Whether a failure gets a row. One that is wrong on one thread is only listed by failures_in().
bool has_row(const Series& failed) { return !failed.key.serial() || !failed.wrong(); }

Table variants_table(const Section& section) {
  const std::string& baseline = section.dataset->baseline;
  Table table{section.title(), {"on one thread", "instances/s", "vs " + baseline}};
  for (const Row& row : section.rows) {
    const Key& key = row.series->key;
    if (!key.serial()) continue;
    table.rows.push_back({key.solver, abbreviated(row.throughput.value),
                          ratio_cell(row.versus_reference, key.solver == baseline)});
  }
  for (const Series* series : section.failures) {
    if (has_row(*series))
      table.rows.push_back(
          {series->key.solver + configuration_suffix(series->key), verdict_of(*series)});
  }
  return table;
}

Texts ranking_row(const Study& study, const Section& section, const Place& place) {
  const Series& series = *place.series;
  const std::string& solver = series.key.solver;
  const std::string time = duration(place.seconds.value);
  const std::string ratio =
      study.run->baseline_requested
          ? ratio_cell(section.serial_row(solver)->versus_reference,
                       solver == section.dataset->baseline)
          : ratio_cell(place.versus_best, &place == section.ranking.data() && place.rank == 1);
  return Texts{rank_cell(section.ranking + section.lost_in_startup, place), solver} +
         (place.lost_in_startup ? Texts{kLostInStartup, "≤ " + time, ""}
                                : Texts{verdict_of(series), time, ratio}) +
         Texts{series.is_program() ? duration_cell(cpu_seconds_of(series)) : "",
               series.cut.unit > 1 ? grouped(series.cut.unit) : "",
               duration_cell(startup_of(series)), memory_text(series.peak_bytes)};
}

Table ranking_table(const Study& study, const Section& section) {
  Table table{section.title(),
              {"rank", "solver", "verdict", "per instance", ratio_head(study), "CPU", "file size",
               "start-up", "memory"},
              3};
  for (const Place& place : section.ranking)
    table.rows.push_back(ranking_row(study, section, place));
  for (const Place& place : section.lost_in_startup)
    table.rows.push_back(ranking_row(study, section, place));
  for (const Series* series : section.failures) {
    if (has_row(*series)) table.rows.push_back({"", series->key.solver, verdict_of(*series)});
  }
  return table;
}

/// "a; b and c on 2 threads", for "a", "b on 2 threads" and "c on 2 threads".
std::string left_out_text(const Texts& labels) {
  std::map<std::string, Texts> by_threads;
  for (const std::string& label : labels) {
    const std::size_t end = std::min(label.rfind(" on "), label.size());
    by_threads[label.substr(end)].push_back(label.substr(0, end));
  }
  std::string text;
  for (const auto& [threads, solvers] : by_threads) {
    text.append(text.empty() ? "" : "; ").append(listed(solvers)).append(threads);
  }
  return text;
}

}  // namespace

Table summary_table(const Study& study, const Section& section) {
  Table table = study.run->ranks ? ranking_table(study, section) : variants_table(section);
  for (Texts& row : table.rows) row.resize(table.heads.size());
  if (const Texts& names = section.dataset->left_out; !names.empty())
    table.title += fmt::format(" (too slow for it: {})", left_out_text(names));
  return table;
}

Table throughput_table(const Study& study) {
  Texts solvers;
  for (const Series& series : study.run->series) enlist(solvers, series.key.solver);
  Table table{"Instances a second on one thread",
              Texts{"data set"} + solvers + Texts{"best vs baseline"}};
  for (const Section& section : study.sections) {
    Texts& cells = table.rows.emplace_back(Texts{name_of(*section.dataset)});
    for (const std::string& solver : solvers) {
      const Row* const row = section.serial_row(solver);
      cells.push_back(row != nullptr ? abbreviated(row->throughput.value)
                                     : absence_of(section, solver));
    }
    const Place* const fastest = fastest_of(section);
    const Row* const row =
        fastest != nullptr ? section.serial_row(fastest->series->key.solver) : nullptr;
    if (row != nullptr && row->versus_reference)
      cells.push_back(brief_factor(*row->versus_reference));
  }
  return without_empty_columns(table);
}

Table standings_table(const Study& study) {
  constexpr std::size_t kMostColumns = 4;
  const bool tests = study.run->compares_tests();
  const std::span shown(study.sections.data(),
                        tests || study.sections.size() > kMostColumns ? 0 : study.sections.size());
  Table table{"Over " + counted(study.sections.size(), tests ? "test" : "data set"),
              {"rank", "solver", "verdict", ratio_head(study), "memory"},
              3};
  for (const Section& section : shown) table.heads.push_back(section.dataset->name);
  const std::vector<Standing> standings = standings_of(study);
  for (const Standing& standing : standings) {
    const std::string ratio =
        study.run->baseline_requested
            ? ratio_cell(standing.versus_baseline,
                         standing.solver == study.sections.front().dataset->baseline)
            : ratio_cell(standing.versus_best, &standing == standings.data());
    Texts& row = table.rows.emplace_back(Texts{rank_cell(standings, standing), standing.solver,
                                               standing.verdict, standing.rank > 0 ? ratio : "",
                                               memory_text(standing.peak_bytes)});
    for (const Section& section : shown) {
      const Place* const place = place_of(section, standing.solver);
      row.push_back(place != nullptr ? duration(place->seconds.value) : "");
    }
  }
  table.remark = "The ratio is a geometric mean.";
  if (!shown.empty()) table.remark += " Times are for an instance.";
  return without_empty_columns(table);
}

std::string summary_legend(const Study& study) {
  std::string text = "± gives a 95% interval, and ×÷ a wide one.";
  if (study.run->ranks) text += " Solvers that cannot be told apart share a rank, marked =.";
  if (std::ranges::any_of(study.run->series, &Series::is_program)) {
    text += study.run->subtracts_startup()
                ? " A program's start-up is taken out of its time, but not out of its CPU time."
                : " A program's time is that of its whole process. Start-up is what an empty "
                  "program in its language takes, and is not subtracted.";
  }
  if (!study.splits.empty()) text += ' ' + speedup_legend(study);
  const auto doubtful = [&](const Section& section) {
    if (study.run->compares_tests()) return false;
    if (study.run->ranks) return std::ranges::any_of(section.ranking, &Ranked::is_doubtful);
    return std::ranges::any_of(
        section.rows, [](const Row& row) { return row.scaling && row.scaling->inconclusive; });
  };
  if (std::ranges::any_of(study.sections, doubtful) ||
      (study.run->ranks && std::ranges::any_of(standings_of(study), &Ranked::is_doubtful))) {
    text += study.run->ranks ? " ? marks a rank that more repetitions could change."
                             : " ? marks a speedup whose wide interval includes 1.";
  }
  return text;
}

}  // namespace puzzlebench::reporting
