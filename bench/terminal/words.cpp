#include "puzzlebench/bench/terminal/words.hpp"

#include <algorithm>
#include <boost/algorithm/string/split.hpp>
#include <cstdlib>
#include <utility>

#include "puzzlebench/core/support/error.hpp"

namespace puzzlebench {

Words split_at(std::string_view text, std::string_view separators) {
  Words parts;
  boost::split(parts, text,
               [&](char letter) { return separators.find(letter) != std::string_view::npos; });
  std::erase(parts, "");
  return parts;
}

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
    const bool plain = !word.empty() && word.find_first_not_of(kPlain) == std::string::npos;
    line += plain ? word : '\'' + replace_all(word, "'", R"('\'')") + '\'';
  }
  return line;
}

std::string replace_all(std::string text, std::string_view from, std::string_view to) {
  for (std::size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size())
    text.replace(at, from.size(), to);
  return text;
}

Words files_named_by(std::span<const std::string> command) {
  Words files(command.begin(), command.end());
  for (const std::string& word : command) {
    std::ranges::move(split_at(word, " \t\n=;&|<>()'\""), std::back_inserter(files));
  }
  const char* const path = std::getenv("PATH");  // NOLINT(concurrency-mt-unsafe): we set none.
  if (path != nullptr && !command.empty()) {
    for (const std::string& folder : split_at(path, ":"))
      files.push_back(folder + "/" + command[0]);
  }
  std::erase(files, "-");  // A program does not share our standard input.
  return files;
}

}  // namespace puzzlebench
