// A run on a terminal.

#include <fmt/format.h>

#include "puzzlebench/bench/report/findings.hpp"
#include "puzzlebench/bench/report/formats.hpp"
#include "puzzlebench/bench/report/sweeps.hpp"
#include "puzzlebench/bench/report/tables.hpp"
#include "puzzlebench/bench/terminal/figures.hpp"
#include "puzzlebench/bench/terminal/lists.hpp"
#include "puzzlebench/core/text/unicode.hpp"

namespace puzzlebench::reporting {
namespace {

/// The summaries of all data sets under one line of heads, each after its title.
std::string joint_summary(const Study& study, int threads) {
  std::vector<Table> tables;
  Table joint;
  for (const Section& section : study.sections) {
    const Table& table = tables.emplace_back(summary_table(study, section, threads));
    const bool alike = joint.heads.empty() || joint.heads == table.heads;
    joint = {"", table.heads, table.text_columns, joint.rows + table.rows};
    if (!alike) joint.heads[2] = "vs baseline";  // The puzzles have different ones.
  }
  if (tables.size() == 1) return to_text(without_empty_columns(tables.front()));
  const Texts lines = lines_of(to_text(without_empty_columns(joint)));
  auto line = lines.begin();
  std::string text = *line++ + '\n';
  for (const Table& table : tables) {
    text += printable(table.title) + '\n';
    for (std::size_t row = 0; row < table.rows.size(); ++row) text += *line++ + '\n';
  }
  return text;
}

/// With a row for each number of threads, if there are several and the screen has room.
std::string speedup_summary(const Study& study) {
  constexpr std::size_t kRoom = 40;
  const std::string one = joint_summary(study, study.threads);
  std::string all = joint_summary(study, 0);
  const std::size_t lines = lines_of(all).size();
  if (lines > lines_of(one).size() && lines <= kRoom) return all;
  return one + (study.splits.empty()
                    ? ""
                    : fmt::format("Speedups are on {}.\n", counted(study.threads, "thread")));
}

std::string summary(const Study& study) {
  std::string text;
  for (const Sweep& sweep : study.sweeps()) {
    for (const Table& table : sweep_tables(sweep)) text += to_text(table) + '\n';
  }
  if (!text.empty() && study.splits.empty()) return text;
  if (study.run->ranks && study.sections.size() > 1) return to_text(standings_table(study)) + '\n';
  return text + speedup_summary(study) + '\n';
}

std::string details_of(const Study& study) {
  std::string text;
  for (const Section& section : study.sections) {
    std::vector<Table> tables = detail_tables(section);
    for (Table& table : tables) table.title = table.title + ": " + section.title();
    if (study.run->ranks && study.sections.size() > 1)
      tables.insert(tables.begin(), without_empty_columns(summary_table(study, section, 0)));
    for (const Table& table : tables) text += to_text(table) + '\n';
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
  text += '\n' + summary(study);
  for (const Exhibit& exhibit : failures_in(run))
    text += wrapped(exhibit.caption) + exhibit.text + '\n';
  if (details) text += details_of(study);
  if (details || run.shards.size() > 1) text += to_text(machine_table(run)) + '\n';
  return text + wrapped(summary_legend(study) + ' ' +
                        (details ? detail_legend(study) : "--details has the rest."));
}

}  // namespace puzzlebench::reporting
