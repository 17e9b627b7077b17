#include <fmt/format.h>

#include <cctype>

#include "puzzlebench/bench/report/formats.hpp"
#include "puzzlebench/bench/terminal/lists.hpp"
#include "puzzlebench/core/text/unicode.hpp"

namespace puzzlebench {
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

/// Text at the start of a line, where more characters have a meaning.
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
  for (const std::string& line : lines_of(text)) block += "    " + line + '\n';
  return block + '\n';
}

std::string list_of(std::string_view heading, const std::vector<std::string>& items) {
  if (items.empty()) return {};
  std::string text = fmt::format("## {}\n\n", heading);
  for (const std::string& item : items) text += "- " + escaped_line(item) + '\n';
  return text + '\n';
}

std::string as_link(std::string_view path) {
  std::string link;
  for (const unsigned char byte : path) {
    const bool plain = std::isalnum(byte) != 0 || byte == '/' || byte == '.' || byte == '-';
    link += plain ? std::string(1, static_cast<char>(byte)) : fmt::format("%{:02X}", byte);
  }
  return link;
}

}  // namespace

std::string to_markdown(const Table& table, int level) {
  std::string text =
      std::string(level, '#') + ' ' + escaped(table.title) + "\n\n" + row_of(table.heads) + '|';
  for (std::size_t column = 0; column < table.heads.size(); ++column) {
    text += column < table.text_columns ? "---|" : "--:|";
  }
  text += '\n';
  for (const auto& row : table.rows) text += row_of(row);
  return text + (table.remark.empty() ? "\n" : '\n' + escaped_line(table.remark) + "\n\n");
}

std::string to_markdown(const Report& report, const ChartKeeper& keep) {
  std::string text = "# " + report.title + "\n\n" + list_of("Findings", report.findings) +
                     list_of("Warnings", report.warnings);
  if (!report.disagreements.empty()) text += "## Disagreements\n\n";
  for (const Exhibit& exhibit : report.disagreements)
    text += escaped_line(exhibit.caption) + "\n\n" + code_block(exhibit.text);
  for (const ChartGroup& group : report.charts) {
    if (!keep) break;
    text += fmt::format("## {}\n\n{}\n\n", group.heading, group.remark);
    for (const Chart& chart : group.charts)
      text += fmt::format("![{}]({})\n", escaped(chart.title), as_link(keep(chart)));
    text += '\n';
  }
  text += "## Tables\n\n";
  for (const std::string& remark : report.legend) text += remark + "\n\n";
  for (const Table& table : report.results) text += to_markdown(table, 3);
  text += to_markdown(report.machine, 2) + to_markdown(report.datasets, 2) +
          "## To repeat this run\n\n" + code_block(report.command);
  text.pop_back();
  return text;
}

}  // namespace puzzlebench
