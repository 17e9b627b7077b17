#include "puzzlebench/bench/terminal/table.hpp"

#include <algorithm>

#include "puzzlebench/core/text/unicode.hpp"

namespace puzzlebench {

std::string to_text(const Table& table) {
  std::vector<std::vector<std::string>> rows = table.rows;
  if (!table.heads.empty()) rows.insert(rows.begin(), table.heads);
  std::vector<std::size_t> widths;
  for (auto& row : rows) {
    widths.resize(std::max(widths.size(), row.size()));
    for (std::size_t column = 0; column < row.size(); ++column) {
      row[column] = printable(row[column]);
      widths[column] = std::max(widths[column], display_width(row[column]));
    }
  }
  std::string text = table.title.empty() ? "" : printable(table.title) + '\n';
  for (const auto& row : rows) {
    for (std::size_t column = 0; column < row.size(); ++column) {
      const std::string gap(widths[column] - display_width(row[column]), ' ');
      text += "  " + (column < table.text_columns ? row[column] + gap : gap + row[column]);
    }
    text.erase(text.find_last_not_of(' ') + 1) += '\n';
  }
  return table.remark.empty() ? text : text + wrapped("  " + table.remark, "  ");
}

std::string wrapped(std::string_view text, std::string_view indent) {
  constexpr std::size_t kWidth = 100;  // Longer lines are hard to read.
  const std::string clean = printable(text);
  std::string lines;
  for (std::string_view rest = clean; !rest.empty();) {
    const std::size_t room = kWidth - (lines.empty() ? 0 : indent.size());
    const std::size_t fits = cut_to_width(rest, room).size();
    std::size_t end = fits == rest.size() ? fits : rest.rfind(' ', fits);
    if (end == std::string_view::npos) end = std::min(rest.find(' '), rest.size());
    lines.append(lines.empty() ? "" : indent).append(rest.substr(0, end)) += '\n';
    rest.remove_prefix(std::min(end + 1, rest.size()));
  }
  return lines;
}

}  // namespace puzzlebench
