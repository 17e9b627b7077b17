// Makes a source run as it did for its author, and says what to change for the judge.

#include "puzzlebench/bench/judge/submission.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <ranges>

#include "puzzlebench/bench/judge/pypy.hpp"
#include "puzzlebench/bench/terminal/lists.hpp"

namespace puzzlebench {
namespace {

namespace fs = std::filesystem;

/// The file's name in the copy of the source. A path that leads out of the scratch folder, or is
/// for Windows, is replaced. The new one is absolute, as the source may put its own folder first.
std::string name_in_copy(const OpenedFile& file) {
  std::string name(file.name.text);
  if (!name.starts_with('/') && name.find("..") == std::string::npos &&
      name.find('\\') == std::string::npos)
    return name;
  return file.for_output ? "/proc/self/cwd/redirected.out" : "/proc/self/cwd/redirected.in";
}

std::string text_of_copy(const SourceText& source, std::span<const OpenedFile> files) {
  std::string copy = source.text();
  for (const OpenedFile& file : std::views::reverse(files)) {
    const std::string_view name = file.name.text;
    copy.replace(name.data() - source.text().data(), name.size(), name_in_copy(file));
  }
  return copy;
}

/// Makes the file a link to a standard stream, under its whole name and under the last part of
/// that. Each process then gets its own input, so that runs can share the folder. Returns whether
/// the program had already written the file.
bool redirect(const OpenedFile& file, const fs::path& folder) {
  const fs::path name = name_in_copy(file);
  bool was_written = false;
  for (const fs::path& link : {folder / name.relative_path(), folder / name.filename()}) {
    std::error_code ignored;
    if (file.for_output && !fs::is_symlink(link, ignored) && fs::remove(link, ignored))
      was_written = true;
    fs::create_directories(link.parent_path(), ignored);
    fs::create_symlink(file.for_output ? "/dev/stdout" : "/dev/stdin", link, ignored);
  }
  return was_written;
}

/// Redirects the files that a program opens, and advises on those that it needs. A trial run shows
/// which: a program may fall back on standard input, or open its file only on another system.
Words redirect_all(const SourceText& source, std::span<const OpenedFile> files,
                   const Command& program, const BuildSetup& setup) {
  Limits trial = setup.limits;
  trial.time = Seconds(1.5);  // Even a JVM has started to read by then.
  const bool reads_standard_input = !std::ranges::all_of(files, &OpenedFile::for_output) &&
                                    setup.launcher.run(program, "0\n", trial).ending.read_input;
  Words advice;
  for (const OpenedFile& file : files) {
    if (!redirect(file, program.folder) && reads_standard_input) continue;
    advice.push_back(fmt::format(
        "Line {} opens {}. Here that file stands for standard {}, but the judge has no such file: "
        "remove that line before submitting.",
        file.name.line, quote(file.name.text), file.for_output ? "output" : "input"));
  }
  if (advice.size() < files.size() && setup.judge.macro.empty() &&
      source.text().find("ONLINE_JUDGE") != std::string::npos) {
    advice.push_back(
        fmt::format("ONLINE_JUDGE is defined here, but this judge is not known to define it. If it "
                    "guards line {}, which opens {}, remove that line before submitting.",
                    files.front().name.line, quote(files.front().name.text)));
  }
  return advice;
}

Words advice_on_java(const JavaNames& java, const JudgeToolchain& judge) {
  Words advice;
  if (!judge.java_class.empty() && java.main_class != judge.java_class) {
    advice.push_back(fmt::format(
        "Its main class is {}, but the judge runs only {}: rename it before submitting.",
        quote(java.main_class), quote(judge.java_class)));
  }
  if (!java.package.empty()) advice.emplace_back("Remove the package line before submitting.");
  return advice;
}

bool is_from_visual_studio(const fs::path& header) {
  return std::ranges::count(kVisualStudioHeaders, header.filename().native()) > 0;
}

/// Names what a C or C++ program is built with here, and would lack on the judge.
Words advice_on_dependencies(const Sources& sources, const SourceText& main) {
  Words advice;
  for (const std::string& header : main.includes()) {
    if (!is_from_visual_studio(header)) continue;
    advice.push_back(
        fmt::format("It includes Visual Studio's {}. The judge has no such file: remove that line "
                    "before submitting.",
                    quote(header)));
  }
  bool uses_openmp = false;
  for (const std::string& file : sources.files()) {
    uses_openmp |= read_source(file, *sources.language).threading_flags().contains("-fopenmp");
    if (file == sources.main || is_from_visual_studio(file)) continue;
    advice.push_back(fmt::format(
        "It includes {}. The judge takes one file: paste that one in before submitting.",
        quote(fs::path(file).filename().native())));
  }
  if (uses_openmp)
    advice.emplace_back("It was built with OpenMP (-fopenmp). The online judge builds without it.");
  return advice;
}

}  // namespace

Submission build_as_given(const Sources& sources, const BuildSetup& setup) {
  const SourceText source = read_source(sources.main, *sources.language);
  const std::vector<OpenedFile> files = source.opened_files();
  const bool is_java = sources.language->syntax == Language::Syntax::java;
  const JavaNames java = is_java ? source.java_names() : JavaNames{};

  Submission built = compile(sources, text_of_copy(source, files), java, setup);
  if (is_java && java.main_class.empty() && built.compile_errors.empty())
    built.compile_errors = sources.main + ": no class has a method main\n";
  if (!built.compile_errors.empty()) return built;

  built.advice = built.advice + redirect_all(source, files, built.command, setup);
  if (is_java) built.advice = built.advice + advice_on_java(java, setup.judge);
  if (sources.is_native()) built.advice = built.advice + advice_on_dependencies(sources, source);
  return built;
}

Submission build_submission(const Sources& sources, const BuildSetup& setup) {
  if (should_start_with_pypy(sources, setup.judge)) return build_with_pypy_first(sources, setup);
  Submission given = build_as_given(sources, setup);
  if (given.compile_errors.empty() || sources.language_is_fixed || sources.language->name != "c")
    return given;
  const Submission cpp = build_as_given(sources.as("c++"), setup);
  if (!cpp.compile_errors.empty() && !read_source(sources.main, *cpp.language).looks_like_cpp())
    return given;
  return with_advice(
      cpp, "Its name ends in .c, but it is not C, and was built as C++. Submit it as C++.");
}

Submission with_advice(Submission submission, const std::string& advice) {
  submission.advice.insert(submission.advice.begin(), advice);
  return submission;
}

}  // namespace puzzlebench
