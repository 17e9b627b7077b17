#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "puzzlebench/bench/report/canvas.hpp"
#include "puzzlebench/bench/report/formats.hpp"
#include "puzzlebench/bench/terminal/lists.hpp"
#include "puzzlebench/core/text/unicode.hpp"

namespace puzzlebench::reporting {
namespace {

std::string escaped(std::string_view text) {
  std::string out;
  for (const char letter : printable(text)) {
    if (std::string_view("\\`*_[]|~#$").find(letter) != std::string_view::npos) out += '\\';
    switch (letter) {
      case '<': out += "&lt;"; break;
      case '>': out += "&gt;"; break;
      case '&': out += "&amp;"; break;
      default: out += letter;
    }
  }
  return out;
}

/// More characters have a meaning at the start of a line.
std::string escaped_line(std::string_view text) {
  std::string out = escaped(text);
  out.erase(0, out.find_first_not_of(' '));
  const std::size_t at = out.find_first_not_of("0123456789");
  if (at != std::string::npos && std::string_view("-+=.)").find(out[at]) != std::string_view::npos)
    out.insert(at, "\\");
  return out;
}

std::string row_of(const std::vector<std::string>& cells) {
  std::string row = "|";
  for (const std::string& cell : cells) row += ' ' + escaped(cell) + " |";
  return row + '\n';
}

/// An indented block, which nothing inside it can end.
std::string code_block(const std::string& text) {
  std::string block;
  for (const std::string& line : lines_of(text)) block += "    " + printable(line) + '\n';
  return block.empty() ? "" : block + '\n';
}

std::string paragraph(std::string_view text) {
  return text.empty() ? "" : escaped_line(text) + "\n\n";
}

std::string heading(std::string_view text, int level) {
  constexpr int kDeepest = 6;
  return std::string(std::min(level, kDeepest), '#') + ' ' + escaped(text) + "\n\n";
}

std::string bullets(const std::vector<std::string>& items) {
  std::string text;
  for (const std::string& item : items) text += "- " + escaped_line(item) + '\n';
  return items.empty() ? "" : text + '\n';
}

std::string as_link(std::string_view path) {
  std::string link;
  for (const unsigned char byte : path) {
    const bool plain = std::isalnum(byte) != 0 || byte == '/' || byte == '.' || byte == '-';
    link += plain ? std::string(1, static_cast<char>(byte)) : fmt::format("%{:02X}", byte);
  }
  return link;
}

std::string pictures(const std::vector<Chart>& charts, const std::string& folder) {
  if (folder.empty()) return {};
  std::string text;
  for (const Chart& chart : charts) {
    text += fmt::format("![{}]({}/{}.svg)\n\n{}", escaped(chart.name), as_link(folder), chart.name,
                        paragraph(chart.caption));
  }
  return text;
}

/// Lays out all but the chapter's heading, which is of this level.
std::string body_of(const Chapter& chapter, int level, const std::string& chart_folder) {
  const bool can_fold = !chart_folder.empty();
  std::string text = pictures(chapter.charts, chart_folder);
  for (const Table& table : chapter.tables) text += to_markdown(table, level + 1);
  for (const Listing& listing : chapter.listings)
    text += paragraph(listing.caption) + code_block(listing.text);
  for (const std::string& note : chapter.notes) text += paragraph(note);
  for (const Chapter& fold : chapter.folds) {
    const std::string body = body_of(fold, can_fold ? level : level + 1, chart_folder);
    if (body.empty()) continue;
    text += can_fold ? fmt::format("<details><summary>{}</summary>\n\n{}</details>\n\n",
                                   escape_markup(fold.heading), body)
                     : heading(fold.heading, level + 1) + body;
  }
  return text;
}

}  // namespace

std::string to_markdown(const Table& table, int level) {
  std::string text = heading(table.title, level) + row_of(table.heads) + '|';
  for (std::size_t column = 0; column < table.heads.size(); ++column) {
    text += column < table.text_columns ? "---|" : "--:|";
  }
  text += '\n';
  for (const auto& row : table.rows)
    text += is_subheading(row, table) ? "| **" + escaped(row.front()) + "** |\n" : row_of(row);
  return text + '\n' + paragraph(table.remark);
}

std::string to_markdown(const Report& report, const std::string& chart_folder) {
  std::string text =
      heading(report.title, 1) + bullets(report.findings) + pictures(report.lead, chart_folder);
  if (!report.warnings.empty()) text += heading("Warnings", 2) + bullets(report.warnings);
  std::string contents;
  std::string parts;
  for (std::size_t number = 0; const Chapter& chapter : report.chapters) {
    const std::string body = body_of(chapter, 2, chart_folder);
    if (body.empty()) continue;
    contents += fmt::format("- [{}](#part-{})\n", escaped(chapter.heading), ++number);
    parts +=
        fmt::format("<a id=\"part-{}\"></a>\n\n{}{}", number, heading(chapter.heading, 2), body);
  }
  text += heading("Contents", 2) + contents + '\n' + parts;
  text.pop_back();
  return text;
}

}  // namespace puzzlebench::reporting
