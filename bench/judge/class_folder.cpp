#include "puzzlebench/bench/judge/class_folder.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <filesystem>

#include "puzzlebench/bench/judge/dependencies.hpp"
#include "puzzlebench/bench/judge/source_text.hpp"
#include "puzzlebench/bench/terminal/folder.hpp"
#include "puzzlebench/bench/terminal/lists.hpp"

namespace puzzlebench {
namespace {

namespace fs = std::filesystem;
using Runtime = Language::Runtime;

/// Archivers and build tools leave these behind, and the sources in them are not the student's.
constexpr std::array<std::string_view, 5> kToolFolders{"__MACOSX", "__pycache__", "CMakeFiles",
                                                       "node_modules", "venv"};

bool is_searched(const fs::path& path) {
  std::error_code ignored;
  return fs::is_directory(path, ignored) &&
         std::ranges::count(kToolFolders, path.filename().native()) == 0;
}

Words sources_below(const std::string& folder) {
  Words sources;
  for (const std::string& path : files_in(folder)) {
    if (std::error_code ignored; is_searched(path) && !fs::is_symlink(path, ignored))
      sources = sources + sources_below(path);
    else if (language_of_file(path) != nullptr)
      sources.push_back(path);
  }
  return sources;
}

/// What a file's text shows of its place in a program.
struct SourceFile {
  std::string path;
  const Language* language = nullptr;
  bool can_start = true;  // A script always can, and other code if it has a main function.
  Words uses{};
};

// The build reads the file again, and reports any error as this student's alone.
SourceFile inspect_source(const std::string& path) {
  SourceFile file{path, language_of_file(path)};
  try {
    file.uses = files_used_by(path, *file.language);
    const Language::Syntax syntax = file.language->syntax;
    if (file.language->runtime != Runtime::script)
      file.can_start = has_phrase(tokens_of(read_source(path, syntax), syntax), {"main", "("});
  } catch (const Error&) {
    file.can_start = true;
  }
  return file;
}

/// Whether the file is imported or included by another, and so is not built by itself. A Java class
/// is compiled however it is used.
bool is_part_of_another(const SourceFile& file, std::span<const SourceFile> all) {
  const auto uses_it = [&](const SourceFile& other) {
    return std::ranges::any_of(
        other.uses, [&](const std::string& used) { return is_same_file(used, file.path); });
  };
  return file.language->runtime != Runtime::jvm && std::ranges::any_of(all, uses_it);
}

Sources program_starting_in(const SourceFile& file) {
  return {.main = file.path, .language = file.language, .may_import = true};
}

/// A file that can start is a program, with the files of its language that cannot.
std::vector<Sources> programs_among(const Words& paths) {
  std::vector<SourceFile> all;
  std::ranges::transform(paths, std::back_inserter(all), inspect_source);
  std::vector<SourceFile> units = all;
  std::erase_if(units, [&](const SourceFile& file) { return is_part_of_another(file, all); });

  std::vector<Sources> programs;
  for (const SourceFile& main : units) {
    if (!main.can_start) continue;
    Sources& program = programs.emplace_back(program_starting_in(main));
    for (const SourceFile& other : units) {
      if (!other.can_start && other.language == main.language)
        program.companions.push_back(other.path);
    }
  }
  // Where none can, the compiler will say what is missing.
  if (programs.empty()) programs.push_back(program_starting_in(all.front()));
  return programs;
}

std::vector<ClassEntry> entries_of_student(const fs::path& folder) {
  const std::string student = folder.filename();
  const Words paths = sources_below(folder);
  if (paths.empty()) return {{student, student + " (folder)"}};
  const std::vector<Sources> programs = programs_among(paths);
  std::vector<ClassEntry> entries;
  for (const Sources& program : programs) {
    const std::string within = fs::path(program.main).lexically_relative(folder);
    const std::string full_name = fmt::format("{} ({})", student, replace_all(within, "/", " "));
    entries.push_back({programs.size() == 1 ? student : full_name, full_name, program});
  }
  return entries;
}

bool has_sources(const ClassEntry& entry) { return entry.sources.has_value(); }

}  // namespace

ClassFolder read_class_folder(const std::string& folder) {
  ClassFolder found;
  std::vector<ClassEntry> students;
  for (const fs::path path : files_in(folder)) {
    if (is_searched(path))
      students = students + entries_of_student(path);
    else if (const Language* const language = language_of_file(path.native()))
      found.entries.push_back({path.stem(), path.filename(), Sources{path, language}});
    else
      found.passed_over.push_back(path);
  }
  // Unless some folder holds a source, they are not the students' but, say, the tests'.
  if (std::ranges::any_of(students, has_sources)) {
    found.entries = found.entries + students;
  } else {
    for (const ClassEntry& entry : students)
      found.passed_over.push_back(fs::path(folder) / entry.name);
  }
  if (found.entries.empty()) throw Error("--programs: " + quote(folder) + " has no source file");
  return found;
}

}  // namespace puzzlebench
