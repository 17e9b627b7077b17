// A run on a terminal.

#include <fmt/format.h>

#include <algorithm>

#include "puzzlebench/bench/report/findings.hpp"
#include "puzzlebench/bench/report/formats.hpp"
#include "puzzlebench/bench/report/instances.hpp"
#include "puzzlebench/bench/report/sweeps.hpp"
#include "puzzlebench/bench/report/tables.hpp"
#include "puzzlebench/bench/terminal/figures.hpp"
#include "puzzlebench/bench/terminal/lists.hpp"
#include "puzzlebench/core/text/unicode.hpp"

namespace puzzlebench::reporting {
namespace {

std::string one_by_one(const std::vector<Table>& tables) {
  std::string text;
  for (const Table& table : tables) {
    if (!table.rows.empty()) text += to_text(table) + '\n';
  }
  return text;
}

std::string exhibits_text(const std::vector<Exhibit>& exhibits) {
  std::string text;
  for (const Exhibit& exhibit : exhibits) text += wrapped(exhibit.caption, "  ") + exhibit.text;
  return text.empty() ? text : text + '\n';
}

/// Tables of one kind under one line of heads, each after its title.
std::string joined(std::vector<Table> tables) {
  std::erase_if(tables, [](const Table& table) { return table.rows.empty(); });
  if (tables.empty()) return {};
  if (tables.size() == 1) return to_text(without_empty_columns(tables.front())) + '\n';
  constexpr std::size_t kBaselineColumn = 2;  // The only head in which tables can differ.
  Table joint = tables.front();
  joint.title.clear();
  for (const Table& table : std::span(tables).subspan(1)) {
    if (table.heads != joint.heads) joint.heads[kBaselineColumn] = "vs baseline";
    joint.rows = joint.rows + table.rows;
  }
  const Texts lines = lines_of(to_text(without_empty_columns(joint)));
  auto line = lines.begin();
  std::string text = *line++ + '\n';
  for (const Table& table : tables) {
    text += printable(table.title) + '\n';
    for (std::size_t row = 0; row < table.rows.size(); ++row) text += *line++ + '\n';
  }
  return text + '\n';
}

std::string all_tables(const Study& study) {
  std::vector<Table> speedups;
  std::vector<Table> serial;
  serial.reserve(study.sections.size());
  for (const Batch& batch : batches_of(study)) speedups.push_back(speedup_table(study, batch));
  for (const Section& section : study.sections) serial.push_back(summary_table(study, section));
  return joined(speedups) + joined(serial);
}

/// The speedups of the featured solvers, and a line of serial figures for each data set.
std::string brief_tables(const Study& study) {
  std::vector<Table> speedups;
  for (const Batch& batch : batches_of(study)) {
    if (batch.featured) speedups.push_back(speedup_table(study, batch));
  }
  return joined(speedups) + to_text(throughput_table(study)) + '\n';
}

std::string summary(const Study& study, bool details) {
  constexpr std::size_t kLinesForTables = 45;  // Findings and the legend take the rest of a screen.
  std::string text;
  for (const Sweep& sweep : study.sweeps()) text += one_by_one(sweep_tables(sweep, *study.run));
  if (!text.empty() && study.splits.empty()) return text;
  if (study.run->compares_tests()) return one_by_one({standings_table(study), tests_table(study)});
  if (study.run->ranks && study.sections.size() > 1) return one_by_one({standings_table(study)});
  text += one_by_one(program_tables(study, batches_of(study)));

  const std::string all = all_tables(study);
  const bool failed = std::ranges::any_of(study.run->series, [](const Series& series) {
    return series.failure && !series.key.serial();
  });
  const bool in_full =
      details || failed || study.splits.empty() || lines_of(all).size() <= kLinesForTables;
  return text + (in_full ? all : brief_tables(study));
}

std::string details_of(const Study& study) {
  std::string text;
  for (const Section& section : study.sections) {
    std::vector<Table> tables = titled_detail_tables(section);
    if (study.run->ranks && study.sections.size() > 1)
      tables.insert(tables.begin(), without_empty_columns(summary_table(study, section)));
    text += one_by_one(tables);
  }
  return text + to_text(datasets_table(*study.run)) + '\n';
}

}  // namespace

std::string to_text(const Run& run, bool details) {
  const Study study(run);
  const Answer answer = answer_of(study);
  std::string text;
  for (const std::string& finding : answer.findings) text += wrapped("* " + finding, "  ");
  if (!answer.advice.empty()) text += wrapped("* " + answer.advice, "  ");
  if (study.sections.empty()) return text;
  text += '\n' + summary(study, details);
  const Part instances = instances_part(study);
  text += one_by_one(instances.tables) + exhibits_text(instances.exhibits);
  if (const std::vector<Exhibit> failures = failures_in(run); !failures.empty())
    text += "Failures\n" + exhibits_text(failures);
  if (details) text += details_of(study);
  if (details || run.shards.size() > 1) text += to_text(machine_table(run)) + '\n';
  return text + wrapped(summary_legend(study) + ' ' +
                        (details ? detail_legend(study) : "--details has the rest."));
}

}  // namespace puzzlebench::reporting
