#include "puzzlebench/bench/judge/submission.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "puzzlebench/bench/judge/build.hpp"
#include "puzzlebench/bench/judge/dependencies.hpp"
#include "puzzlebench/bench/judge/served_files.hpp"
#include "puzzlebench/bench/terminal/lists.hpp"

namespace puzzlebench {
namespace {

std::string advice_on(const OpenedFile& file) {
  return fmt::format(
      "Line {} opens {}. Here that file stands for standard {}, but the judge has no such file: "
      "remove that line before submitting.",
      file.name.line, quote(file.name.text), file.for_output ? "output" : "input");
}

Words advice_on_java(const JavaNames& java, const JudgeToolchain& judge) {
  Words advice;
  const std::string name =
      java.main_class.substr(java.package.empty() ? 0 : java.package.size() + 1);
  if (!judge.java_class.empty() && name != judge.java_class) {
    advice.push_back(fmt::format(
        "Its main class is {}, but the judge runs only {}: rename it before submitting.",
        quote(name), quote(judge.java_class)));
  }
  if (!java.package.empty()) advice.emplace_back("Remove the package line before submitting.");
  return advice;
}

bool is_from_visual_studio(const std::string& header) {
  return std::ranges::count(kVisualStudioHeaders,
                            std::filesystem::path(header).filename().native()) > 0;
}

/// What a C or C++ program is built with here, and would lack on the judge.
Words advice_on_dependencies(const Sources& sources, std::span<const Token> tokens) {
  Words advice;
  for (const std::string& header : included_names(tokens)) {
    if (!is_from_visual_studio(header)) continue;
    advice.push_back(
        fmt::format("It includes Visual Studio's {}. The judge has no such file: remove that line "
                    "before submitting.",
                    quote(header)));
  }
  const Words files = sources.files();
  for (const std::filesystem::path file : std::span(files).subspan(1)) {
    if (is_from_visual_studio(file)) continue;
    advice.push_back(fmt::format(
        "It includes {}. The judge takes one file: paste that one in before submitting.",
        quote(file.filename().native())));
  }
  if (std::ranges::count(threading_flags(files), "-fopenmp") > 0)
    advice.emplace_back("It was built with OpenMP (-fopenmp). The judge builds without it.");
  return advice;
}

Submission build_as_given(const Sources& sources, const JudgeToolchain& judge, Limits limits,
                          const Launcher& launcher) {
  const Language& language = *sources.language;
  const std::string text = read_source(sources.main, language.syntax);
  const std::vector<Token> tokens = tokens_of(text, language.syntax);
  const std::vector<OpenedFile> files = opened_files(tokens);
  const bool is_java = language.syntax == Language::Syntax::java;
  const JavaNames java = is_java ? java_names(tokens) : JavaNames{};

  const Build build(sources, java, judge, limits, launcher);
  auto [errors, advice] = build.compile(with_paths_redirected(text, files));
  if (is_java && java.main_class.empty() && errors.empty())
    errors = sources.main + ": no class has a method main\n";
  const Command program = build.run_command();
  if (!errors.empty()) return {program, &language, limits, sources, errors, advice};

  const std::vector<OpenedFile> needed = files_needed(files, program, limits, launcher);
  for (const OpenedFile& file : needed) advice.push_back(advice_on(file));
  if (needed.size() < files.size() && judge.macro.empty() &&
      text.find("ONLINE_JUDGE") != std::string::npos) {
    advice.push_back(
        fmt::format("ONLINE_JUDGE is defined here, but this judge is not known to define it. If it "
                    "guards line {}, which opens {}, "
                    "remove that line before submitting.",
                    files.front().name.line, quote(files.front().name.text)));
  }
  for (const OpenedFile& file : files) serve(file, program.folder);
  if (is_java) advice = advice + advice_on_java(java, judge);
  if (sources.is_native()) advice = advice + advice_on_dependencies(sources, tokens);
  return {program, &language, limits, sources, "", advice};
}

Submission with_advice(Submission submission, const std::string& advice) {
  submission.advice.insert(submission.advice.begin(), advice);
  return submission;
}

/// Standard C headers end in .h, and those of C++ do not.
bool looks_like_cpp(const Sources& sources) {
  const std::string text = read_source(sources.main, Language::Syntax::c);
  const std::vector<Token> tokens = tokens_of(text, Language::Syntax::c);
  const auto is_cpp = [](const std::string& header) { return !header.ends_with(".h"); };
  return has_phrase(tokens, {"using", "namespace"}) ||
         std::ranges::any_of(included_names(tokens), is_cpp);
}

}  // namespace

Submission build_submission(const Sources& sources, const JudgeToolchain& judge, Limits limits,
                            const Launcher& launcher) {
  const auto build = [&](const Sources& these) {
    return build_as_given(these, judge, limits, launcher);
  };
  const std::string_view language = sources.language_is_fixed ? "" : sources.language->name;
  if (language == "python" && judge.python_is_pypy) {
    const Sources for_pypy = sources.as("pypy");
    if (!is_installed(*for_pypy.language)) {
      return with_advice(
          build(sources),
          fmt::format("The judge's Python is PyPy, which is often several times as fast as the "
                      "CPython that ran it here. To be judged with it, install {}.",
                      for_pypy.language->package));
    }
    Submission pypy = build(for_pypy);
    if (pypy.compile_errors.empty()) return pypy;
    Submission cpython = build(sources);
    if (!cpython.compile_errors.empty()) return cpython;
    return with_advice(cpython,
                       "CPython ran it here. The judge's Python is PyPy, which refuses it: " +
                           first_error(pypy.compile_errors));
  }
  Submission given = build(sources);
  if (language != "c" || given.compile_errors.empty()) return given;
  const Submission cpp = build(sources.as("c++"));
  if (!cpp.compile_errors.empty() && !looks_like_cpp(sources)) return given;
  return with_advice(
      cpp, "Its name ends in .c, but it is not C, and was built as C++. Submit it as C++.");
}

}  // namespace puzzlebench
