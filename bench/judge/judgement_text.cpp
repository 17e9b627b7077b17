#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "puzzlebench/bench/judge/judgement.hpp"
#include "puzzlebench/bench/terminal/figures.hpp"
#include "puzzlebench/bench/terminal/lists.hpp"
#include "puzzlebench/bench/terminal/table.hpp"
#include "puzzlebench/core/support/error.hpp"

namespace puzzlebench {
namespace {

constexpr std::size_t kLinesShown = 12;
constexpr std::size_t kColumnsShown = 200;

std::string block(std::string_view title, std::span<const std::string> lines,
                  std::size_t most = kLinesShown) {
  if (lines.empty()) return {};
  std::string text = fmt::format("\n{}\n", title);
  for (std::string line : lines.first(std::min(lines.size(), most))) {
    std::ranges::replace(line, '\t', ' ');
    text += "  " + printable(line.substr(0, kColumnsShown)) + '\n';
  }
  return lines.size() > most ? text + "  ...\n" : text;
}

std::string limits_line(const Submission& submission) {
  const Limits& limits = submission.limits;
  return fmt::format(
      "Limits{}: {}, {} MB, and a stack of {} MB.\n",
      submission.language != nullptr ? fmt::format(" for {}", submission.language->name) : "",
      duration(limits.time.count()), grouped(limits.memory_bytes / kMegabyte),
      grouped(limits.stack_bytes / kMegabyte));
}

/// The test on which an accepted program passed the time limit, and for how long it ran.
std::string worst_case_lines(const Judgement& judgement, const TestRun& overrun) {
  const Ending& longest = judgement.tally.slowest.ending();
  const Seconds limit = judgement.submission.limits.time;
  const bool finished =
      longest.time > limit && judgement.tally.slowest.test.purpose == overrun.test.purpose;
  const std::string how_long = finished
                                   ? "took " + duration(longest.time.count())
                                   : "was stopped after " + duration(overrun.ending().time.count());
  return wrapped(
      fmt::format("Every answer that it gave was right, and it is fast enough on ordinary input. "
                  "But a harder test {}, against a "
                  "limit of {} ({}). The judge's own tests seem to be easier than ours. "
                  "--worst-case makes this a failure.",
                  how_long, duration(limit.count()), printable(overrun.test.purpose)));
}

std::string margins(const Judgement& judgement, std::string_view seed) {
  const Tally& tally = judgement.tally;
  const std::optional<TestRun>& overrun = judgement.findings.overrun;
  const double megabytes = static_cast<double>(tally.peak_bytes) / kMegabyte;
  const Table table{.text_columns = 2,
                    .rows = {{overrun ? "slowest finished" : "slowest run",
                              fmt::format("{}, in: {}", times_of(tally.slowest.ending()),
                                          printable(tally.slowest.test.purpose))},
                             {"peak memory", rounded(megabytes) + " MB"}}};
  return fmt::format("Accepted: {} in {}{}\n", counted(tally.instances, "instance"),
                     counted(tally.runs, "run"), seed) +
         (overrun ? worst_case_lines(judgement, *overrun) : "") + to_text(table);
}

std::string how_it_was_found(const AnyPuzzle& puzzle, const Diagnosis& found,
                             const Judgement& judgement) {
  const TestFile& test = found.failure.test;
  std::string text = fmt::format("It had the right answers to {}, and failed in the test {}.",
                                 counted(judgement.tally.instances, "instance"),
                                 '"' + printable(test.purpose) + '"');
  if (!found.repeats) {
    return wrapped(text) +
           wrapped(
               "This failure does not repeat: another run on the same input ended differently. "
               "Look for uninitialised memory, an index out of bounds, randomness or threads.");
  }
  if (const std::size_t numbers = numbers_in(puzzle, test.cases); numbers < found.numbers_before) {
    text += fmt::format(" Shrunk from {} to {}.", grouped(found.numbers_before),
                        counted(numbers, "number"));
  }
  if (found.slowest_alone) {
    text += fmt::format(
        " The time is for all {} cases. Of those that were timed alone, the slowest is case {}, at "
        "{}.",
        test.cases.size(), found.shown_case + 1, times_of(*found.slowest_alone));
  } else if (!found.minimal && (!found.failure.timed_out() || judgement.hangs())) {
    text += " Shrinking was cut short; --shrink-seconds sets how long it has.";
  }
  if (!found.leaks_state) return wrapped(text);
  return wrapped(text) + wrapped(
                             "It fails only with these cases in one file, so state seems to leak "
                             "between cases. Reset everything at the start of each.");
}

constexpr std::size_t kMostDrawn = 3;

/// A wrong answer or a slow run points at one case, and a crash does not.
bool has_case_to_show(const Diagnosis& found) {
  return found.failure.test.cases.size() <= kMostDrawn || found.failure.timed_out() ||
         found.failure.result.verdict == Verdict::wrong_answer;
}

/// Every case if there are few, and otherwise the one that matters.
std::string drawn_input(const AnyPuzzle& puzzle, const Diagnosis& found) {
  const Instances& cases = found.failure.test.cases;
  if (!has_case_to_show(found))
    return fmt::format("\nThe input has {}, and which of them fails is not known.\n",
                       counted(cases.size(), "case"));
  std::string text;
  for (std::size_t at = 0; at < cases.size(); ++at) {
    if (cases.size() > kMostDrawn && at != found.shown_case) continue;
    const std::string which =
        cases.size() > 1 ? fmt::format(", case {} of {}", at + 1, cases.size()) : "";
    text += fmt::format("\nInput{}: {}\n{}", which, puzzle.size_label(cases[at]),
                        puzzle.draw(cases[at]));
  }
  return text;
}

std::string outputs(const AnyPuzzle& puzzle, const Diagnosis& found, Ink ink) {
  const auto& [test, result] = found.failure;
  const Words errors = lines_of(result.execution.error_tail);
  std::string last_errors = block("The end of its standard error",
                                  std::span(errors).last(std::min(errors.size(), kLinesShown)));
  if (found.failure.overran()) return last_errors;
  const std::string& actual = result.execution.output;
  const std::string solution =
      has_case_to_show(found) ? puzzle.draw_solution(test.cases[found.shown_case], ink) : "";
  return block("Expected", lines_of(puzzle.answers_text(test.answers))) +
         block("Actual", actual.empty() ? Words{"(nothing)"} : lines_of(actual)) + last_errors +
         (solution.empty() ? "" : "\nOur solution\n" + solution);
}

std::string sanitizer_block(const std::optional<SanitizerFinding>& finding) {
  if (!finding) return {};
  return block("On this input, the sanitizers find undefined behaviour",
               Words{fmt::format("{}:{}: {}", finding->file, finding->line, finding->problem),
                     fmt::format("line {} is: {}", finding->line, finding->code)});
}

std::string hint_table(const Hints& hints) {
  Table table{.text_columns = 2};
  for (const MistakeInfo& mistake : hints.strong.empty() ? hints.weak : hints.strong) {
    table.rows.push_back({std::string(mistake.name), std::string(mistake.summary)});
  }
  const std::string_view cut =
      hints.cut_short ? "No hint is given, as there was no time to confirm one.\n" : "";
  if (table.rows.empty()) return cut.empty() ? "" : '\n' + std::string(cut);
  table.title = fmt::format(
      "Hint: on the {} compared, its answers match {}", counted(hints.compared, "instance"),
      hints.weak.empty() ? "a known mistake" : "these mistakes, which no test told apart");
  return '\n' + to_text(table) + std::string(cut);
}

std::string how_to_replay(const std::string& replay) {
  constexpr std::size_t kLongestShown = 1000;
  if (replay.size() > kLongestShown) return "\nThe input is long. --save FILE writes it.\n";
  return "\nTo replay it\n  " + printable(replay) + '\n';
}

}  // namespace

std::string to_text(const AnyPuzzle& puzzle, const Judgement& judgement, Ink ink) {
  const Submission& submission = judgement.submission;
  const std::string seed = judgement.seed ? fmt::format(" (seed {})", *judgement.seed) : "";
  std::string remarks;
  for (const std::string& remark : remarks_on(puzzle, judgement))
    remarks += wrapped("- " + remark, "  ");
  if (!remarks.empty()) remarks = "\nTake note\n" + remarks;
  if (judgement.verdict() == Verdict::compile_error) {
    return "Compile error: " + printable(submission.sources.value_or(Sources{}).main) + '\n' +
           block("The compiler says", lines_of(submission.compile_errors), 3 * kLinesShown) +
           remarks;
  }
  if (!judgement.diagnosis) return margins(judgement, seed) + limits_line(submission) + remarks;

  const Diagnosis& found = *judgement.diagnosis;
  std::string verdict(name_in(kVerdicts, judgement.verdict()));
  verdict[0] = static_cast<char>(std::toupper(verdict[0]));
  return fmt::format("{}: {}{}\n", verdict, found.failure.result.reason, seed) +
         limits_line(submission) + how_it_was_found(puzzle, found, judgement) +
         drawn_input(puzzle, found) + outputs(puzzle, found, ink) +
         sanitizer_block(found.sanitizer) + hint_table(found.hints) + remarks +
         how_to_replay(judgement.replay);
}

}  // namespace puzzlebench
