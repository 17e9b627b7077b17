#include "puzzlebench/generators/datasets/strict.hpp"

namespace puzzlebench {

std::string describe_byte(std::string_view text, std::size_t at) {
  if (at >= text.size()) return "the end of the file";
  text.remove_prefix(at);
  for (const std::string_view mark : {"\xEF\xBB\xBF", "\xFF\xFE", "\xFE\xFF"}) {
    if (text.starts_with(mark)) return "a byte-order mark";
  }
  switch (text[0]) {
    case '\n': return "the end of the line (LF)";
    case '\r': return "a carriage return (CR)";
    case '\t': return "a tab";
    case ' ': return "a space";
    default: return quote(text.substr(0, first_code_point(text).bytes));
  }
}

}  // namespace puzzlebench
