#pragma once

#include <string>
#include <vector>

namespace puzzlebench {

/// Rows of plain text, for any format to lay out and escape.
struct Table {
  std::string title;
  std::vector<std::string> heads;
  std::size_t text_columns = 1;  ///< The columns after these hold figures, and align right.
  std::vector<std::vector<std::string>> rows{};
  std::string remark{};  ///< This says how to read the table.
};

/// Returns a table of the `name` and `summary` of each item.
[[nodiscard]] Table summary_table(std::string title, const auto& items) {
  Table table{.title = std::move(title), .text_columns = 2};
  for (const auto& item : items)
    table.rows.push_back({std::string(item.name), std::string(item.summary)});
  return table;
}

/// Lays out the title, the aligned columns and the remark for a terminal.
[[nodiscard]] std::string to_text(const Table& table);

/// Breaks a paragraph into lines for a terminal. Those after the first start with `indent`.
[[nodiscard]] std::string wrapped(std::string_view text, std::string_view indent = "");

}  // namespace puzzlebench
