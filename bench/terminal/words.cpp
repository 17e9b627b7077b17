#include "puzzlebench/bench/terminal/words.hpp"

#include <utility>

#include "puzzlebench/core/support/error.hpp"

namespace puzzlebench {

Words split_words(std::string_view text) {
  Words words;
  bool in_word = false;
  char open_quote = '\0';
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char letter = text[at];
    if (open_quote == '\0' && (letter == ' ' || letter == '\t' || letter == '\n')) {
      in_word = false;
      continue;
    }
    if (!std::exchange(in_word, true)) words.emplace_back();
    const std::string_view next = text.substr(at + 1, 1);
    const bool escapes =
        letter == '\\' && !next.empty() &&
        (open_quote == '\0' || (open_quote == '"' && next.find_first_of("\"\\$`") == 0));
    if (escapes) {
      words.back() += text[++at];
    } else if (open_quote == '\0' && (letter == '\'' || letter == '"')) {
      open_quote = letter;
    } else if (letter == open_quote) {
      open_quote = '\0';
    } else {
      words.back() += letter;
    }
  }
  if (open_quote != '\0') throw Error("a quote is never closed in the command " + quote(text));
  return words;
}

std::string join_words(std::span<const std::string> words) {
  constexpr std::string_view kPlain =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=.,/:@%";
  std::string line;
  for (const std::string& word : words) {
    if (!line.empty()) line += ' ';
    if (!word.empty() && word.find_first_not_of(kPlain) == std::string::npos) {
      line += word;
      continue;
    }
    line += '\'';
    for (const char letter : word) line += letter == '\'' ? R"('\'')" : std::string(1, letter);
    line += '\'';
  }
  return line;
}

}  // namespace puzzlebench
