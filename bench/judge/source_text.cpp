#include "puzzlebench/bench/judge/source_text.hpp"

#include <iconv.h>

#include <algorithm>
#include <cctype>
#include <initializer_list>

#include "puzzlebench/core/text/source.hpp"

namespace puzzlebench {
namespace {

using Syntax = Language::Syntax;
using Choices = std::initializer_list<std::string_view>;

/// How many bytes of `text` are not in this encoding. Each becomes a space in `utf8`.
std::size_t decode(std::string text, const char* encoding, std::string& utf8) {
  utf8.assign(3 * text.size(), ' ');
  iconv_t converter = ::iconv_open("UTF-8", encoding);
  char* from = text.data();
  char* to = utf8.data();
  std::size_t room = utf8.size();
  std::size_t strays = 0;
  std::size_t left = text.size();
  while (::iconv(converter, &from, &left, &to, &room) == static_cast<std::size_t>(-1) && left > 0) {
    ++from;
    --left;
    ++to;
    --room;
    ++strays;
  }
  ::iconv_close(converter);
  utf8.resize(to - utf8.data());
  return strays;
}

bool is_word_byte(char byte) {
  const auto value = static_cast<unsigned char>(byte);
  return std::isalnum(value) != 0 || byte == '_' || byte == '$' || value > 127;
}

/// Where `mark` next stands from `at`, or the end.
std::size_t find_or_end(std::string_view text, std::string_view mark, std::size_t at = 0) {
  return std::min(text.find(mark, at), text.size());
}

/// The length of the comment that `rest` starts with, if any.
std::size_t comment_length(std::string_view rest, Syntax syntax) {
  if (rest.starts_with(syntax == Syntax::python ? "#" : "//")) return find_or_end(rest, "\n");
  return syntax != Syntax::python && rest.starts_with("/*") ? find_or_end(rest, "*/", 2) + 2 : 0;
}

/// Takes the token that `rest` starts with. A plain quote that is left open ends with its line.
Token take_token(std::string_view& rest) {
  const std::string_view start = rest;
  if (std::string_view("\"'`").find(start[0]) == std::string_view::npos) {
    rest.remove_prefix(
        std::max<std::size_t>(1, std::ranges::find_if_not(start, is_word_byte) - start.begin()));
    return {start.substr(0, start.size() - rest.size())};
  }
  const std::string_view quote =
      start.substr(0, start.starts_with(std::string(3, start[0])) ? 3 : 1);
  const bool one_line = quote == "'" || quote == "\"";
  std::size_t end = quote.size();
  while (end < start.size() && !start.substr(end).starts_with(quote) &&
         (!one_line || start[end] != '\n')) {
    end += start[end] == '\\' ? 2 : 1;
  }
  rest.remove_prefix(std::min(end + quote.size(), start.size()));
  return {start.substr(quote.size(), end - quote.size()), true};
}

bool mentions(std::span<const Token> tokens, Choices choices) {
  return std::ranges::find_first_of(tokens, choices, {}, &Token::text) != tokens.end();
}

/// By its extension, or by the call that it is the first argument of.
bool names_data_file(std::span<const Token> statement, std::size_t at) {
  const std::string_view name = statement[at].text;
  if (!statement[at].quoted || std::ranges::none_of(name, is_word_byte) ||
      name.find('\n') != std::string_view::npos)
    return false;
  const auto ends = [&](std::string_view extension) { return name.ends_with(extension); };
  return std::ranges::any_of(Choices{".txt", ".TXT", ".in", ".inp", ".dat", ".out"}, ends) ||
         (at >= 2 && statement[at - 1] == "(" &&
          mentions(statement.subspan(at - 2, 1), {"freopen", "fopen", "open", "File", "FileReader",
                                                  "FileInputStream", "readFileSync"}));
}

void add_opened_files(std::span<const Token> statement, std::vector<OpenedFile>& files) {
  if (mentions(statement, {"/dev/stdin", "/dev/stdout"})) return;  // It is ready for the judge.
  const bool redirects = mentions(statement, {"stdout", "setOut"});
  const bool writes =
      redirects ||
      mentions(statement, {"a", "w", "wt", "wb", "w+", "ofstream", "FileWriter", "FileOutputStream",
                           "PrintStream", "PrintWriter", "writeFileSync"});
  for (std::size_t at = 0; at < statement.size(); ++at) {
    if (!names_data_file(statement, at)) continue;
    const std::string_view name = statement[at].text;
    const bool named_output =
        name.ends_with(".out") || name.find("output") != std::string_view::npos;
    const bool for_output = writes && (named_output || !mentions(statement, {"stdin"}));
    // What is left is a log that it writes, or answers that it checks itself against.
    if (redirects || writes == named_output) files.push_back({statement[at], for_output});
  }
}

std::string java_package(std::span<const Token> tokens) {
  std::string package;
  if (tokens.empty() || tokens[0] != "package") return package;
  for (std::size_t at = 1; at < tokens.size() && tokens[at] != ";"; ++at)
    package += tokens[at].text;
  return package;
}

bool declares_class(const Token& token, const Token& next) {
  return (token == "class" || token == "enum" || token == "interface") && !next.text.empty() &&
         is_word_byte(next.text[0]);
}

}  // namespace

std::string read_source(const std::string& path, Syntax syntax) {
  constexpr std::size_t kMostBytes = std::size_t{8} << 20;
  const std::string bytes = read_whole(as_utf8(open_source(path)), kMostBytes);
  std::string text;
  std::string korean;
  if (const std::size_t strays = decode(bytes, "UTF-8", text);
      strays > 0 && decode(bytes, "CP949", korean) < strays) {
    text = korean;
  }
  // Python would believe a comment in the first two lines that names the old encoding.
  for (const std::size_t line : {std::size_t{0}, find_or_end(text, "\n") + 1}) {
    const std::size_t word = text.find("coding", line);
    if (syntax == Syntax::python && word < find_or_end(text, "\n", line) && text[line] == '#')
      text[word] = ' ';
  }
  return text;
}

std::vector<Token> tokens_of(std::string_view source, Syntax syntax) {
  std::vector<Token> tokens;
  for (std::size_t line = 1; !source.empty();) {
    const std::string_view before = source;
    if (const std::size_t length = comment_length(source, syntax); length > 0) {
      source.remove_prefix(std::min(length, source.size()));
    } else if (std::isspace(static_cast<unsigned char>(source[0])) != 0) {
      source.remove_prefix(1);
    } else {
      tokens.emplace_back(take_token(source)).line = line;
    }
    line += std::ranges::count(before.substr(0, before.size() - source.size()), '\n');
  }
  return tokens;
}

Words included_names(std::span<const Token> tokens) {
  Words names;
  for (std::size_t at = 2; at < tokens.size(); ++at) {
    if (tokens[at - 2] != "#" || tokens[at - 1] != "include") continue;
    std::string& name = names.emplace_back(tokens[at].quoted ? tokens[at].text : "");
    if (tokens[at] != "<") continue;
    while (++at < tokens.size() && tokens[at] != ">") name += tokens[at].text;
  }
  return names;
}

bool has_phrase(std::span<const Token> tokens, std::initializer_list<std::string_view> phrase) {
  const auto is_word = [](const Token& token, std::string_view word) { return token == word; };
  return !std::ranges::search(tokens, phrase, is_word).empty();
}

JavaNames java_names(std::span<const Token> tokens) {
  JavaNames names;
  names.package = java_package(tokens);
  const std::string prefix = names.package.empty() ? "" : names.package + '.';
  Words scopes;  // For each open brace, the class that it is in.
  std::string declared;
  bool is_public = false;
  for (std::size_t at = 0; at + 1 < tokens.size(); ++at) {
    const Token& token = tokens[at];
    const std::string inside = scopes.empty() ? "" : scopes.back();
    is_public = is_public || (scopes.empty() && token == "public");
    if (token == "{") {
      scopes.push_back(declared.empty() ? inside : std::exchange(declared, ""));
    } else if (token == "}" && !scopes.empty()) {
      scopes.pop_back();
    } else if (declares_class(token, tokens[at + 1])) {
      declared = (inside.empty() ? "" : inside + '$') + std::string(tokens[at + 1].text);
      if (std::exchange(is_public, false)) names.public_class = declared;
    } else if (token == "void" && tokens[at + 1] == "main" &&
               (names.main_class.empty() || inside == names.public_class || inside == "Main" ||
                inside == "Solution")) {
      names.main_class = prefix + inside;
    }
  }
  return names;
}

std::vector<OpenedFile> opened_files(std::span<const Token> tokens) {
  std::vector<OpenedFile> files;
  for (std::size_t begin = 0, end = 1; end <= tokens.size(); ++end) {
    if (end < tokens.size() && tokens[end] != ";" && tokens[end].line == tokens[begin].line)
      continue;
    add_opened_files(tokens.subspan(begin, end - begin), files);
    begin = end;
  }
  return files;
}

}  // namespace puzzlebench
