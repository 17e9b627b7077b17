#pragma once

#include <sstream>
#include <string>
#include <vector>

namespace puzzlebench {

/// Concatenates two lists.
template <class Item>
[[nodiscard]] std::vector<Item> operator+(std::vector<Item> first,
                                          const std::vector<Item>& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

/// Returns the lines of a text, without their LF or CRLF.
[[nodiscard]] inline std::vector<std::string> lines_of(const std::string& text) {
  std::vector<std::string> lines;
  std::istringstream stream(text);
  for (std::string line; std::getline(stream, line);) {
    if (line.ends_with('\r')) line.pop_back();
    lines.push_back(line);
  }
  return lines;
}

}  // namespace puzzlebench
