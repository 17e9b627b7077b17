#include "puzzlebench/bench/judge/sanitizers.hpp"

#include <algorithm>
#include <filesystem>

#include "puzzlebench/bench/judge/build.hpp"
#include "puzzlebench/bench/judge/source_text.hpp"
#include "puzzlebench/bench/terminal/lists.hpp"
#include "puzzlebench/core/support/number.hpp"

namespace puzzlebench {
namespace {

/// Sanitizers need more memory and far more stack. A fault mostly comes early in a run.
constexpr Limits kSanitizedLimits{Seconds(4), 4096 * kMegabyte, 256 * kMegabyte};

/// What follows a mark, up to any of the `ends`.
std::optional<std::string> text_after(std::string_view text, std::string_view mark,
                                      std::string_view ends) {
  const std::size_t at = text.find(mark);
  if (at == std::string_view::npos) return std::nullopt;
  const std::string_view rest = text.substr(at + mark.size());
  return std::string(rest.substr(0, rest.find_first_of(ends)));
}

/// Without AddressSanitizer's ABRT, which only says that the program gave up by itself.
std::optional<std::string> problem_in(const std::string& report) {
  if (auto problem = text_after(report, "runtime error: ", "\n")) return problem;
  if (report.find("/include/c++/") != std::string::npos) {
    if (const auto check = text_after(report, "Assertion '", "'"))
      return "a standard container or algorithm needs " + *check;
  }
  const std::optional<std::string> kind = text_after(report, "SUMMARY: AddressSanitizer: ", " \n");
  if (kind == "stack-overflow")
    return "the stack overflows in this function, by deep or endless recursion";
  return kind == "ABRT" ? std::nullopt : kind;
}

std::string line_of_file(const std::string& path, std::size_t number) {
  const Words lines = lines_of(read_source(path, Language::Syntax::c));
  if (number < 1 || number > lines.size()) return {};
  const std::string& line = lines[number - 1];
  return line.substr(std::min(line.find_first_not_of(" \t"), line.size()));
}

/// The innermost frame of the stack trace that is in one of the user's files.
std::optional<SanitizerFinding> place_in(const std::string& report, const Sources& sources) {
  const Words files = sources.files();
  const std::string copy = std::string(kCopyStem).append(sources.language->extensions[0]);
  for (const std::string& line : lines_of(report)) {
    for (const std::string& file : files) {
      const std::string name =
          file == sources.main ? copy : std::filesystem::path(file).filename().native();
      const std::string digits = text_after(line, '/' + name + ':', ": ").value_or("");
      if (const std::optional<std::size_t> number = to_number<std::size_t>(digits))
        return SanitizerFinding{.file = file, .line = *number, .code = line_of_file(file, *number)};
    }
  }
  return std::nullopt;
}

}  // namespace

std::optional<Submission> build_sanitized(const Submission& submission, const JudgeToolchain& judge,
                                          const Launcher& launcher) try {
  if (!submission.sources || !submission.sources->is_native()) return std::nullopt;
  Sources sources = *submission.sources;
  sources.language_is_fixed = true;
  sources.flags = sources.flags +
                  split_words(
                      "-O1 -g -fsanitize=address,undefined,bounds-strict -fno-sanitize-recover=all "
                      "-fno-sanitize=object-size -D_GLIBCXX_ASSERTIONS");
  Submission sanitized = build_submission(sources, judge, kSanitizedLimits, launcher);
  if (!sanitized.compile_errors.empty()) return std::nullopt;
  sanitized.command.errors_to_output = true;
  sanitized.command.variables =
      sanitized.command.variables +
      Words{"ASAN_OPTIONS=detect_leaks=0:handle_abort=1", "UBSAN_OPTIONS=print_stacktrace=1"};
  return sanitized;
} catch (const ScratchError&) {
  return std::nullopt;  // The verdict is known, and is still to be shown.
}

std::optional<SanitizerFinding> run_sanitized(const Submission& sanitized, std::string_view input,
                                              const Launcher& launcher) {
  const std::string report = launcher.run(sanitized.command, input, sanitized.limits).output;
  const std::optional<std::string> problem = problem_in(report);
  if (!problem || !sanitized.sources) return std::nullopt;
  std::optional<SanitizerFinding> finding = place_in(report, *sanitized.sources);
  if (finding) finding->problem = *problem;
  return finding;
}

}  // namespace puzzlebench
