#include "puzzlebench/bench/judge/dependencies.hpp"

#include <algorithm>
#include <array>
#include <filesystem>
#include <set>

#include "puzzlebench/bench/judge/source_text.hpp"
#include "puzzlebench/bench/terminal/folder.hpp"
#include "puzzlebench/bench/terminal/lists.hpp"

namespace puzzlebench {
namespace {

namespace fs = std::filesystem;

/// Archivers and build tools leave these behind, and the sources in them are not the user's.
constexpr std::array<std::string_view, 5> kToolFolders{"__MACOSX", "__pycache__", "CMakeFiles",
                                                       "node_modules", "venv"};

/// A compiler looks beside the file that has the #include, and is told to look in `home` too.
Words included_files(std::span<const Token> tokens, const fs::path& folder, const fs::path& home) {
  Words files;
  for (const std::string& name : included_names(tokens)) {
    // A file without an extension, such as `queue`, is likelier a program than a header.
    if (!fs::path(name).has_extension()) continue;
    for (const fs::path& path : {folder / name, home / name}) {
      if (std::error_code ignored; !fs::is_regular_file(path, ignored)) continue;
      files.push_back(path.lexically_normal());
      break;
    }
  }
  return files;
}

/// The stems of the files or folders that a source may refer to: `board` for Python's `import
/// board` and for JavaScript's require('./board.js'). Java needs no import, so there any word may
/// be a class.
std::set<fs::path> module_names(std::span<const Token> tokens, const Language& language) {
  std::set<std::size_t> import_lines;
  for (const Token& token : tokens) {
    if (token == "import") import_lines.insert(token.line);
  }
  std::set<fs::path> names;
  for (const Token& token : tokens) {
    if (token.quoted && token.text.starts_with("./"))
      names.insert(fs::path(token.text.substr(2, token.text.find('/', 2) - 2)).stem());
    if (language.runtime == Language::Runtime::jvm || import_lines.contains(token.line))
      names.emplace(token.text);
  }
  return names;
}

Words named_sources(std::span<const Token> tokens, const fs::path& folder,
                    const Language& language) {
  const std::set<fs::path> names = module_names(tokens, language);
  Words files;
  for (const std::string& path : files_in(folder)) {
    if (names.contains(fs::path(path).stem()))
      files = files + (may_hold_sources(path) ? sources_below(path) : Words{path});
  }
  std::erase_if(files, [&](const std::string& path) {
    return std::ranges::count(language.extensions, extension_of(path)) == 0;
  });
  return files;
}

}  // namespace

bool may_hold_sources(const std::string& path) {
  std::error_code ignored;
  return fs::is_directory(path, ignored) &&
         std::ranges::count(kToolFolders, fs::path(path).filename().native()) == 0;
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

Words files_used_by(const std::string& path, const Language& language) {
  const fs::path home = folder_holding(path);
  Words files{path};
  for (std::size_t next = 0; next < files.size(); ++next) {
    const std::string text = read_source(files[next], language.syntax);
    const std::vector<Token> tokens = tokens_of(text, language.syntax);
    for (const std::string& used : language.runtime == Language::Runtime::native
                                       ? included_files(tokens, folder_holding(files[next]), home)
                                       : named_sources(tokens, home, language)) {
      const auto is_used = [&](const std::string& known) { return is_same_file(known, used); };
      if (std::ranges::none_of(files, is_used)) files.push_back(used);
    }
  }
  files.erase(files.begin());
  return files;
}

Words threading_flags(const Words& paths) {
  std::set<std::string> flags;
  for (const std::string& path : paths) {
    const std::string text = read_source(path, Language::Syntax::c);
    const std::vector<Token> tokens = tokens_of(text, Language::Syntax::c);
    if (has_phrase(tokens, {"pragma", "omp"}) || text.find("_Pragma(\"omp") != std::string::npos)
      flags.insert("-fopenmp");
    if (has_phrase(tokens, {"std", ":", ":", "thread"})) flags.insert("-pthread");
    for (const std::string& header : included_names(tokens)) {
      if (header == "omp.h") flags.insert("-fopenmp");
      if (header == "thread" || header == "future" || header == "pthread.h" ||
          header == "threads.h")
        flags.insert("-pthread");
      if (header.starts_with("tbb/") || header.starts_with("oneapi/tbb")) flags.insert("-ltbb");
    }
  }
  return {flags.begin(), flags.end()};
}

}  // namespace puzzlebench
