// Finds the line of a memory error or of undefined behaviour.

#include <algorithm>
#include <filesystem>

#include "puzzlebench/bench/judge/counterexample.hpp"
#include "puzzlebench/bench/terminal/lists.hpp"
#include "puzzlebench/core/support/number.hpp"

namespace puzzlebench {
namespace {

/// Sanitizers need more memory and far more stack. A fault mostly comes early in a run.
constexpr Limits kSanitizedLimits{Seconds(4), 4096 * kMegabyte, 256 * kMegabyte, true};

/// What follows a mark, up to any of the `ends`.
std::optional<std::string> text_after(std::string_view text, std::string_view mark,
                                      std::string_view ends) {
  const std::size_t at = text.find(mark);
  if (at == std::string_view::npos) return std::nullopt;
  const std::string_view rest = text.substr(at + mark.size());
  return std::string(rest.substr(0, rest.find_first_of(ends)));
}

std::optional<std::string> problem_in(const std::string& report) {
  if (auto problem = text_after(report, "runtime error: ", "\n")) return problem;
  if (report.find("/include/c++/") != std::string::npos) {
    if (const auto check = text_after(report, "Assertion '", "'"))
      return "a standard container or algorithm needs " + *check;
  }
  const std::optional<std::string> kind = text_after(report, "SUMMARY: AddressSanitizer: ", " \n");
  if (kind == "stack-overflow")
    return "the stack overflows in this function, by deep or endless recursion";
  return kind == "ABRT" ? std::nullopt : kind;  // ABRT only says that the program gave up.
}

std::string line_of_file(const std::string& path, const Language& language, std::size_t number) {
  const Words lines = lines_of(read_source(path, language).text());
  if (number < 1 || number > lines.size()) return {};
  const std::string& line = lines[number - 1];
  return line.substr(std::min(line.find_first_not_of(" \t"), line.size()));
}

}  // namespace

std::optional<Submission> build_sanitized(const Tester& tester, std::size_t slot) try {
  const std::optional<Sources>& given = tester.submission().sources;
  if (!given || !given->is_native()) return std::nullopt;
  Sources sources = *given;
  sources.flags = sources.flags +
                  split_words(
                      "-O1 -g -fsanitize=address,undefined,bounds-strict -fno-sanitize-recover=all "
                      "-fno-sanitize=object-size -D_GLIBCXX_ASSERTIONS");
  Submission sanitized = build_as_given(
      sources, {tester.puzzle().judge_limits().toolchain, kSanitizedLimits, tester.launcher(slot)});
  if (!sanitized.compile_errors.empty()) return std::nullopt;
  sanitized.command.errors_to_output = true;
  sanitized.command.variables.emplace_back("ASAN_OPTIONS=detect_leaks=0:handle_abort=1");
  sanitized.command.variables.emplace_back("UBSAN_OPTIONS=print_stacktrace=1");
  return sanitized;
} catch (const ScratchError&) {
  return std::nullopt;  // The verdict is known, and is still to be shown.
}

std::optional<SanitizerFinding> read_sanitizer_report(const std::string& report,
                                                      const Sources& sources) {
  const std::optional<std::string> problem = problem_in(report);
  if (!problem) return std::nullopt;
  const Words files = sources.files();
  for (const std::string& frame : lines_of(report)) {
    for (const std::string& file : files) {
      const std::string name = file == sources.main
                                   ? copy_name(*sources.language)
                                   : std::filesystem::path(file).filename().native();
      const std::string digits = text_after(frame, '/' + name + ':', ": ").value_or("");
      if (const std::optional<std::size_t> line = to_number<std::size_t>(digits))
        return {{file, *line, *problem, line_of_file(file, *sources.language, *line)}};
    }
  }
  return std::nullopt;
}

}  // namespace puzzlebench
