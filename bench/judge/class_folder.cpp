#include "puzzlebench/bench/judge/class_folder.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <set>

#include "puzzlebench/bench/terminal/folder.hpp"
#include "puzzlebench/bench/terminal/lists.hpp"
#include "puzzlebench/core/support/error.hpp"

namespace puzzlebench {
namespace {

namespace fs = std::filesystem;
using Runtime = Language::Runtime;

/// What a file's text shows of its role in a program.
struct SourceFile {
  std::string path;
  const Language* language = nullptr;
  bool can_start = true;  // A script always can, and other code if it has a main function.
  Words uses{};
  std::set<std::string> names{};
};

// The build reads the file again, and reports any error as this student's alone.
SourceFile inspect_source(const std::string& path) try {
  SourceFile file{path, language_of_file(path)};
  file.uses = files_used_by(path, *file.language);
  if (file.language->runtime == Runtime::script) return file;
  const SourceText source = read_source(path, *file.language);
  file.can_start = source.has_main();
  file.names = source.names();
  return file;
} catch (const Error&) {
  return {path, language_of_file(path)};
}

/// Whether it is one of a student's own tests, such as test_main.py or src/test/BoardTest.java.
bool is_unit_test(const fs::path& within) {
  const auto is_test_folder = [](const fs::path& part) {
    return part == "test" || part == "tests";
  };
  const std::string stem = within.stem();
  return std::ranges::any_of(within.parent_path(), is_test_folder) || stem.starts_with("test_") ||
         stem.ends_with("_test") || stem.ends_with("Test");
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

/// The files that cannot start, and that are beside the main one or are named by a file already
/// taken.
Words companions_of(const SourceFile& main, std::vector<SourceFile> left) {
  const bool native = main.language->runtime == Runtime::native;
  std::erase_if(left, [&](const SourceFile& file) {
    return file.can_start ||
           (native ? file.language->runtime != Runtime::native : file.language != main.language);
  });
  Words companions;
  for (std::set<std::string> names = main.names;;) {
    const auto next = std::ranges::find_if(left, [&](const SourceFile& file) {
      return folder_holding(file.path) == folder_holding(main.path) ||
             names.contains(fs::path(file.path).stem());
    });
    if (next == left.end()) return companions;
    companions.push_back(next->path);
    names.merge(next->names);
    left.erase(next);
  }
}

/// Each file that can start is a program. Where none can, the compiler will say what is missing.
std::vector<Sources> programs_among(const Words& paths, const fs::path& folder) {
  std::vector<SourceFile> all;
  std::ranges::transform(paths, std::back_inserter(all), inspect_source);
  std::vector<SourceFile> units = all;
  std::erase_if(units, [&](const SourceFile& file) { return is_part_of_another(file, all); });
  std::vector<SourceFile> mains;
  std::ranges::copy_if(units, std::back_inserter(mains), &SourceFile::can_start);
  if (mains.empty()) mains.push_back(all.front());

  std::vector<Sources> programs;
  for (const SourceFile& main : mains) {
    Sources& program = programs.emplace_back(
        Sources{.main = main.path, .language = main.language, .may_import = true});
    if (main.can_start) program.companions = companions_of(main, units);
    program.include_folders = {folder_holding(main.path) + "/../include", folder / "include"};
  }
  return programs;
}

std::vector<ClassEntry> entries_of_student(const fs::path& folder) {
  const std::string student = folder.filename();
  const Words sources = sources_below(folder);
  if (sources.empty()) return {{student, student + " (folder)"}};
  Words paths = sources;
  std::erase_if(
      paths, [&](const fs::path& path) { return is_unit_test(path.lexically_relative(folder)); });
  const std::vector<Sources> programs = programs_among(paths.empty() ? sources : paths, folder);
  std::vector<ClassEntry> entries;
  for (const Sources& program : programs) {
    const std::string within = fs::path(program.main).lexically_relative(folder);
    const std::string full_name = fmt::format("{} ({})", student, replace_all(within, "/", ": "));
    entries.push_back({programs.size() == 1 ? student : full_name, full_name, program});
  }
  return entries;
}

}  // namespace

ClassFolder read_class_folder(const std::string& folder) {
  ClassFolder found;
  std::vector<ClassEntry> students;
  for (const fs::path path : files_in(folder)) {
    if (may_hold_sources(path))
      students = students + entries_of_student(path);
    else if (const Language* const language = language_of_file(path))
      found.entries.push_back({path.stem(), path.filename(), Sources{path, language}});
    else
      found.passed_over.push_back(path);
  }
  // If no folder holds a source, the folders are not the students'. They may hold tests, say.
  if (std::ranges::any_of(students,
                          [](const ClassEntry& one) { return one.sources.has_value(); })) {
    found.entries = found.entries + students;
  } else {
    for (const ClassEntry& entry : students)
      found.passed_over.push_back(fs::path(folder) / entry.name);
  }
  if (found.entries.empty()) throw Error("--programs: " + quote(folder) + " has no source file");
  return found;
}

}  // namespace puzzlebench
