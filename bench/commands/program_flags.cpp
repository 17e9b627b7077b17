#include "puzzlebench/bench/commands/program_flags.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>

#include "puzzlebench/bench/commands/flags.hpp"
#include "puzzlebench/bench/judge/class_folder.hpp"
#include "puzzlebench/bench/terminal/lists.hpp"
#include "puzzlebench/bench/terminal/terminal.hpp"

namespace puzzlebench {
namespace {

bool runs_by_itself(const std::string& path) {
  std::string start(2, ' ');
  std::ifstream(path).read(start.data(), 2);
  return start == "#!" && ::access(path.c_str(), X_OK) == 0;
}

bool is_c_or_cpp(const GivenProgram& given) { return given.sources && given.sources->is_native(); }

GivenProgram named_program(const std::string& text) {
  const std::size_t equals = std::min(text.find('=', 1), text.size());
  const std::string name = printable(text.substr(0, equals));
  const std::string value = text.substr(std::min(equals + 1, text.size()));
  const bool whole_path = ::access(value.c_str(), F_OK) == 0 && language_of_file(value) != nullptr;
  const Words words = whole_path ? Words{value} : split_words(value);
  if (words.empty() || name.find('/') != std::string::npos) {
    throw Error(
        "--program: expected NAME=COMMAND or NAME=SOURCE, with no / in NAME, such as own=./a.out, "
        "found " +
        quote(text));
  }
  for (const std::string& word : words) {
    if (word.starts_with('$') ||
        replace_all(word, "{threads}", "").find("{thread") != std::string::npos)
      note(fmt::format("{}: {} is passed as it is. Only {{threads}} is replaced", name,
                       quote(word)));
  }
  const Language* const language = language_of_file(words[0]);
  if (language == nullptr || runs_by_itself(words[0])) return {.name = name, .words = words};

  const GivenProgram given{name,
                           Sources{.main = words[0], .language = language, .may_import = true},
                           Words(words.begin() + 1, words.end())};
  if (is_c_or_cpp(given) && !given.words.empty() &&
      (given.words[0].starts_with('-') || language_of_file(given.words[0]) != nullptr)) {
    note(fmt::format(
        "{}: {} goes to the program. The compiler's flags and files go in --compile-flags", name,
        quote(given.words[0])));
  }
  return given;
}

/// `taken` has the names of the other solvers.
std::vector<GivenProgram> class_programs(const std::string& folder, const Words& taken) {
  const auto [entries, passed_over] = read_class_folder(folder);
  for (const std::string& path : passed_over)
    note(printable(path) + ": passed over, as it is no source file of a known language");
  std::vector<GivenProgram> programs;
  for (const ClassEntry& entry : entries) {
    const bool shared = std::ranges::count(entries, entry.name, &ClassEntry::name) > 1 ||
                        std::ranges::count(taken, entry.name) > 0;
    programs.push_back({printable(shared ? entry.full_name : entry.name), entry.sources, {}, true});
  }
  return programs;
}

}  // namespace

void add_program_flags(CLI::App& app, ProgramOptions& options) {
  add_words(app, "--program", "NAME=COMMAND", options.named,
            "a command or a source file that speaks the judge's format; may be repeated");
  add_compile_flags(app, options.compile_flags);
}

void add_compile_flags(CLI::App& app, std::string& target) {
  add_text(app, "--compile-flags", "FLAGS", target,
           "more flags for building C and C++, such as '-O3 -march=native'");
}

void add_cases_per_file(CLI::App& app, ProgramOptions& options) {
  constexpr std::size_t kMost = 50'000;  // Their answers stay within kOutputLimit.
  add_number<std::size_t>(app, "--cases-per-file", options.cases_per_file, 1, kMost,
                          "instances that a program gets at once (default: as on the judge)");
}

void require_use_for_compile_flags(const std::string& flags, bool compiled) {
  if (!flags.empty() && !compiled)
    throw Error("--compile-flags applies to C and C++ source files, and none is given");
}

// The build reads the sources again, and reports an error where it belongs.
Words GivenProgram::files() const try {
  return sources ? sources->files() : files_named_by(words);
} catch (const Error&) {
  return sources ? Words{sources->main} : Words{};
}

std::vector<GivenProgram> programs_given(const AnyPuzzle& puzzle, const ProgramOptions& options) {
  std::vector<GivenProgram> programs;
  Words taken = names_in(puzzle.variants());
  const auto enter = [&](GivenProgram given) {
    if (std::ranges::count(taken, given.name) > 0)
      throw Error("the name " + quote(given.name) + " is taken by another solver");
    taken.push_back(given.name);
    if (given.sources && is_c_or_cpp(given))
      given.sources->flags = split_words(options.compile_flags);
    programs.push_back(std::move(given));
  };
  for (const std::string& text : options.named) enter(named_program(text));
  if (!options.folder.empty()) std::ranges::for_each(class_programs(options.folder, taken), enter);
  require_use_for_compile_flags(options.compile_flags, std::ranges::any_of(programs, is_c_or_cpp));
  return programs;
}

Words files_of(const std::vector<GivenProgram>& programs) {
  Words files;
  for (const GivenProgram& program : programs) files = files + program.files();
  return files;
}

}  // namespace puzzlebench
