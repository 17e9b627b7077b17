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
  std::string remark{};  ///< How to read it.
};

/// Aligned columns for a terminal, after the title and before the remark.
[[nodiscard]] std::string to_text(const Table& table);

/// Breaks a paragraph into lines for a terminal. Those after the first start with `indent`.
[[nodiscard]] std::string wrapped(std::string_view text, std::string_view indent = "");

}  // namespace puzzlebench
