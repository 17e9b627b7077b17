// A report on a terminal. It has no charts, and its warnings go to standard error.

#include "puzzlebench/bench/report/formats.hpp"
#include "puzzlebench/bench/terminal/lists.hpp"
#include "puzzlebench/core/text/unicode.hpp"

namespace puzzlebench::reporting {
namespace {

/// Subheadings stay out of the columns, so that they do not widen the first one.
std::string text_of(const Table& table) {
  Table columns{"", table.heads, table.text_columns, table.rows};
  std::erase_if(columns.rows, [&](const auto& row) { return is_subheading(row, table); });
  const std::vector<std::string> lines = lines_of(to_text(columns));
  auto line = lines.begin();
  std::string text = wrapped(table.title) + (table.heads.empty() ? "" : *line++ + '\n');
  for (const auto& row : table.rows)
    text += is_subheading(row, table) ? wrapped(row.front(), "  ") : *line++ + '\n';
  return text + (table.remark.empty() ? "" : wrapped("  " + table.remark, "  ")) + '\n';
}

std::string text_of(const Chapter& chapter, bool details) {
  // Tables have titles of their own.
  std::string text =
      chapter.tables.empty() && !chapter.listings.empty() ? wrapped(chapter.heading) : "";
  for (const Table& table : chapter.tables) text += text_of(table);
  for (const Listing& listing : chapter.listings) {
    text += wrapped(listing.caption, "  ");
    for (const std::string& line : lines_of(listing.text)) text += printable(line) + '\n';
  }
  if (!chapter.listings.empty()) text += '\n';
  for (const std::string& note : chapter.notes) text += wrapped(note) + '\n';
  if (!details) return text;
  for (const Chapter& fold : chapter.folds) text += text_of(fold, details);
  return text;
}

}  // namespace

std::string to_text(const Run& run, bool details) {
  Report report = make_report({&run, 1});
  if (!details) report.chapters.back().notes.back() += " --details has the rest.";
  std::string text;
  for (const std::string& finding : report.findings) text += wrapped("* " + finding, "  ");
  text += '\n';
  for (const Chapter& chapter : report.chapters) text += text_of(chapter, details);
  text.pop_back();
  return text;
}

}  // namespace puzzlebench::reporting
