#include "puzzlebench/bench/judge/source_text.hpp"

#include <algorithm>
#include <cctype>
#include <filesystem>
#include <span>
#include <utility>

namespace puzzlebench {
namespace {

using Syntax = Language::Syntax;
using Choices = std::initializer_list<std::string_view>;

bool is_word_byte(char byte) {
  const auto value = static_cast<unsigned char>(byte);
  return std::isalnum(value) != 0 || byte == '_' || byte == '$' || value > 127;
}

/// The length of the comment or the white space that `rest` starts with, if any.
std::size_t length_to_skip(std::string_view rest, Syntax syntax) {
  if (rest.starts_with(syntax == Syntax::python ? "#" : "//"))
    return std::min(rest.find('\n'), rest.size());
  if (syntax != Syntax::python && rest.starts_with("/*"))
    return std::min(rest.find("*/", 2), rest.size() - 2) + 2;
  return std::isspace(static_cast<unsigned char>(rest[0])) != 0 ? 1 : 0;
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

/// A data file is known by its extension, or by the call whose first argument it is.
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
    // Any other file is a log that it writes, or answers that it checks itself against.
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

SourceText::SourceText(std::string text, Syntax syntax) : text_(std::move(text)) {
  std::size_t line = 1;
  for (std::string_view rest = text_; !rest.empty();) {
    const std::string_view before = rest;
    if (const std::size_t length = length_to_skip(rest, syntax); length > 0)
      rest.remove_prefix(length);
    else
      tokens_.emplace_back(take_token(rest)).line = line;
    line += std::ranges::count(before.substr(0, before.size() - rest.size()), '\n');
  }
}

bool SourceText::has_phrase(Choices phrase) const {
  return !std::ranges::search(tokens_, phrase, std::equal_to()).empty();
}

// Standard C headers end in .h, and those of C++ do not.
bool SourceText::looks_like_cpp() const {
  const auto is_cpp = [](const std::string& header) { return !header.ends_with(".h"); };
  return has_phrase({"using", "namespace"}) || std::ranges::any_of(includes(), is_cpp);
}

Words SourceText::includes() const {
  Words headers;
  for (std::size_t at = 2; at < tokens_.size(); ++at) {
    if (tokens_[at - 2] != "#" || tokens_[at - 1] != "include") continue;
    std::string& header = headers.emplace_back(tokens_[at].quoted ? tokens_[at].text : "");
    if (tokens_[at] != "<") continue;
    while (++at < tokens_.size() && tokens_[at] != ">") header += tokens_[at].text;
  }
  return headers;
}

std::set<std::string> SourceText::imports() const {
  std::set<std::size_t> import_lines;
  for (const Token& token : tokens_) {
    if (token == "import") import_lines.insert(token.line);
  }
  std::set<std::string> stems;
  for (const auto& [word, quoted, line] : tokens_) {
    if (quoted && word.starts_with("./"))
      stems.insert(std::filesystem::path(word.substr(2, word.find('/', 2) - 2)).stem());
    if (import_lines.contains(line)) stems.emplace(word);
  }
  return stems;
}

std::set<std::string> SourceText::names() const {
  std::set<std::string> words;
  for (const Token& token : tokens_) words.emplace(token.text);
  for (const std::filesystem::path header : includes()) words.insert(header.stem());
  return words;
}

std::set<std::string> SourceText::threading_flags() const {
  std::set<std::string> flags;
  if (has_phrase({"pragma", "omp"}) || text_.find("_Pragma(\"omp") != std::string::npos)
    flags.insert("-fopenmp");
  if (has_phrase({"std", ":", ":", "thread"})) flags.insert("-pthread");
  for (const std::string& header : includes()) {
    if (header == "omp.h") flags.insert("-fopenmp");
    if (header == "thread" || header == "future" || header == "pthread.h" || header == "threads.h")
      flags.insert("-pthread");
    if (header.starts_with("tbb/") || header.starts_with("oneapi/tbb")) flags.insert("-ltbb");
  }
  return flags;
}

JavaNames SourceText::java_names() const {
  JavaNames java;
  java.package = java_package(tokens_);
  Words scopes;  // For each open brace, this has the class that it is in.
  std::string declared;
  bool is_public = false;
  for (std::size_t at = 0; at + 1 < tokens_.size(); ++at) {
    const Token& token = tokens_[at];
    const std::string inside = scopes.empty() ? "" : scopes.back();
    is_public = is_public || (scopes.empty() && token == "public");
    if (token == "{") {
      scopes.push_back(declared.empty() ? inside : std::exchange(declared, ""));
    } else if (token == "}" && !scopes.empty()) {
      scopes.pop_back();
    } else if (declares_class(token, tokens_[at + 1])) {
      declared = (inside.empty() ? "" : inside + '$') + std::string(tokens_[at + 1].text);
      if (std::exchange(is_public, false)) java.public_class = declared;
    } else if (token == "void" && tokens_[at + 1] == "main" &&
               (java.main_class.empty() || inside == java.public_class || inside == "Main" ||
                inside == "Solution")) {
      java.main_class = inside;
    }
  }
  return java;
}

// A statement ends with a semicolon or with its line.
std::vector<OpenedFile> SourceText::opened_files() const {
  std::vector<OpenedFile> files;
  for (std::size_t begin = 0, end = 1; end <= tokens_.size(); ++end) {
    if (end < tokens_.size() && tokens_[end] != ";" && tokens_[end].line == tokens_[begin].line)
      continue;
    add_opened_files(std::span(tokens_).subspan(begin, end - begin), files);
    begin = end;
  }
  return files;
}

}  // namespace puzzlebench
