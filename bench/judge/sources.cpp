#include "puzzlebench/bench/judge/sources.hpp"

#include <iconv.h>

#include <algorithm>
#include <array>
#include <filesystem>

#include "puzzlebench/bench/terminal/folder.hpp"
#include "puzzlebench/bench/terminal/lists.hpp"
#include "puzzlebench/core/text/source.hpp"

namespace puzzlebench {
namespace {

namespace fs = std::filesystem;

/// Returns how many bytes of `text` are not in this encoding. Each becomes a space in `utf8`.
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

/// Python would believe a comment in the first two lines that names the old encoding.
void spoil_coding_comment(std::string& text) {
  for (const std::size_t line : {std::size_t{0}, text.find('\n') + 1}) {
    const std::size_t word = text.find("coding", line);
    if (word < text.find('\n', line) && text[line] == '#') text[word] = ' ';
  }
}

/// A compiler looks beside the file that has the #include, and is told to look in `home` too.
Words included_files(const SourceText& source, const fs::path& folder, const fs::path& home) {
  Words files;
  for (const fs::path name : source.includes()) {
    // A file without an extension, such as `queue`, is likelier a program than a header.
    if (!name.has_extension()) continue;
    std::error_code ignored;
    const fs::path path = (fs::is_regular_file(folder / name, ignored) ? folder : home) / name;
    if (fs::is_regular_file(path, ignored)) files.push_back(path.lexically_normal());
  }
  return files;
}

/// Java and Kotlin need no import, so any of their words may name a class.
Words imported_files(const SourceText& source, const fs::path& home, const Language& language) {
  std::set<std::string> stems = source.imports();
  if (language.runtime == Language::Runtime::jvm) stems.merge(source.names());
  Words files;
  for (const std::string& path : files_in(home)) {
    if (stems.contains(fs::path(path).stem()))
      files = files + (may_hold_sources(path) ? sources_below(path) : Words{path});
  }
  std::erase_if(files, [&](const std::string& path) {
    return std::ranges::count(language.extensions, extension_of(path)) == 0;
  });
  return files;
}

}  // namespace

Words Sources::files() const {
  Words all = Words{main} + companions;
  if (!is_native() && !may_import) return all;
  for (const std::string& file : Words(all)) {
    for (const std::string& used : files_used_by(file, *language)) {
      if (std::ranges::count(all, used) == 0) all.push_back(used);
    }
  }
  return all;
}

Sources Sources::as(std::string_view language_name) const {
  Sources other = *this;
  other.language = &language_named(language_name);
  return other;
}

SourceText read_source(const std::string& path, const Language& language) {
  const std::string bytes = read_whole(as_utf8(open_source(path)), 8 * kMegabyte);
  std::string text;
  std::string korean;
  const std::size_t strays = decode(bytes, "UTF-8", text);
  if (strays > 0 && decode(bytes, "CP949", korean) < strays) text = korean;
  if (language.syntax == Language::Syntax::python) spoil_coding_comment(text);
  return {std::move(text), language.syntax};
}

Words files_used_by(const std::string& path, const Language& language) {
  const fs::path home = folder_holding(path);
  Words files{path};
  for (std::size_t next = 0; next < files.size(); ++next) {
    const SourceText source = read_source(files[next], language);
    for (const std::string& used : language.runtime == Language::Runtime::native
                                       ? included_files(source, folder_holding(files[next]), home)
                                       : imported_files(source, home, language)) {
      const auto is_used = [&](const std::string& known) { return is_same_file(known, used); };
      if (std::ranges::none_of(files, is_used)) files.push_back(used);
    }
  }
  files.erase(files.begin());
  return files;
}

bool may_hold_sources(const std::string& path) {
  // Archivers and build tools leave these behind, and the sources in them are not the user's.
  constexpr std::array kToolFolders{"__MACOSX", "__pycache__", "CMakeFiles", "node_modules",
                                    "venv"};
  std::error_code ignored;
  return fs::is_directory(path, ignored) &&
         std::count(kToolFolders.begin(), kToolFolders.end(), fs::path(path).filename()) == 0;
}

Words sources_below(const std::string& folder) {
  Words sources;
  for (const std::string& path : files_in(folder)) {
    if (std::error_code ignored; may_hold_sources(path) && !fs::is_symlink(path, ignored))
      sources = sources + sources_below(path);
    else if (language_of_file(path) != nullptr)
      sources.push_back(path);
  }
  return sources;
}

}  // namespace puzzlebench
