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

// These keep the result to about one screen.
constexpr std::size_t kLinesShown = 12;
constexpr std::size_t kColumnsShown = 200;
constexpr std::size_t kCasesDrawn = 3;
constexpr std::size_t kLongestReplay = 1000;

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

/// Names the test on which an accepted program exceeded the time limit, and how long it ran.
std::string worst_case_lines(const Judgement& judgement, const TestRun& overrun) {
  const TestRun& slowest = judgement.passed.slowest;
  const Seconds limit = judgement.submission.limits.time;
  const bool finished = slowest.time() > limit && slowest.test.purpose == overrun.test.purpose;
  return wrapped(fmt::format(
      "Every answer that it gave was right, and it is fast enough on ordinary input. But a harder "
      "test {} {}, against a limit of {} ({}). The judge's own tests seem to be easier than ours. "
      "--worst-case makes this a failure.",
      finished ? "took" : "was stopped after",
      duration((finished ? slowest : overrun).time().count()), duration(limit.count()),
      printable(overrun.test.purpose)));
}

std::string accepted_lines(const Judgement& judgement, std::string_view seed) {
  const PassedRuns& passed = judgement.passed;
  const double megabytes = static_cast<double>(passed.peak_bytes) / kMegabyte;
  const Table table{.text_columns = 2,
                    .rows = {{judgement.overrun ? "slowest finished" : "slowest run",
                              fmt::format("{}, in: {}", times_of(passed.slowest.ending()),
                                          printable(passed.slowest.test.purpose))},
                             {"peak memory", rounded(megabytes) + " MB"}}};
  return fmt::format("Accepted: {} in {}{}\n", counted(passed.instances, "instance"),
                     counted(passed.count, "run"), seed) +
         (judgement.overrun ? worst_case_lines(judgement, *judgement.overrun) : "") +
         to_text(table);
}

std::string how_it_was_found(const AnyPuzzle& puzzle, const Counterexample& found,
                             const Judgement& judgement) {
  const TestFile& test = found.run.test;
  std::string text = "It failed in the test \"" + printable(test.purpose) + "\".";
  if (const std::uint64_t right = judgement.passed.instances; right > 0)
    text += fmt::format(" In other tests, it answered {} correctly.", counted(right, "instance"));
  if (!found.repeats) {
    return wrapped(text) +
           wrapped(
               "This failure does not repeat: another run on the same input ended differently. "
               "Look for uninitialised memory, an index out of bounds, randomness or threads.");
  }
  if (const std::size_t numbers = numbers_in(puzzle, test.cases); numbers < found.numbers_before) {
    text += fmt::format(" The input was shrunk from {} to {}.",
                        counted(found.numbers_before, "number"), grouped(numbers));
  }
  if (found.slowest_alone) {
    text += fmt::format(
        " The time is for all {} cases. Of those that were timed alone, the slowest is case {}, at "
        "{}.",
        test.cases.size(), found.shown_case + 1, times_of(*found.slowest_alone));
  } else if (!found.minimal && (!found.run.timed_out() || found.hangs)) {
    text += " Shrinking was cut short; --shrink-seconds sets how long it has.";
  }
  if (!found.leaks_state) return wrapped(text);
  return wrapped(text) + wrapped(
                             "It fails only with these cases in one file, so state seems to leak "
                             "between cases. Reset everything at the start of each.");
}

/// A wrong answer or a slow run points at one case, and a crash does not.
bool has_case_to_show(const Counterexample& found) {
  return found.run.test.cases.size() <= kCasesDrawn || found.run.timed_out() ||
         found.run.verdict == Verdict::wrong_answer;
}

/// Draws every case if there are few, and otherwise the one that matters.
std::string drawn_input(const AnyPuzzle& puzzle, const Counterexample& found) {
  const Instances& cases = found.run.test.cases;
  if (!has_case_to_show(found))
    return fmt::format("\nThe input has {}, and which of them fails is not known.\n",
                       counted(cases.size(), "case"));
  std::string text;
  for (std::size_t at = 0; at < cases.size(); ++at) {
    if (cases.size() > kCasesDrawn && at != found.shown_case) continue;
    const std::string which =
        cases.size() > 1 ? fmt::format(", case {} of {}", at + 1, cases.size()) : "";
    text += fmt::format("\nInput{}: {}\n{}", which, puzzle.size_label(cases[at]),
                        puzzle.draw(cases[at]));
  }
  return text;
}

std::string outputs(const AnyPuzzle& puzzle, const Counterexample& found, Ink ink) {
  const TestRun& run = found.run;
  const Words errors = lines_of(run.execution.error_tail);
  std::string last_errors = block("The end of its standard error",
                                  std::span(errors).last(std::min(errors.size(), kLinesShown)));
  if (run.overran()) return last_errors;
  const std::string& actual = run.execution.output;
  const std::string solution =
      has_case_to_show(found) ? puzzle.draw_solution(run.test.cases[found.shown_case], ink) : "";
  return block("Expected", lines_of(puzzle.answers_text(run.test.answers))) +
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
  if (hints.cut_short) return "\nNo hint is given, as there was no time to confirm one.\n";
  if (hints.none_match)
    return "\nNo hint is given, as none of our deliberately wrong solvers prints the same "
           "answers.\n";
  if (hints.mutants.empty()) return {};
  Table table{.text_columns = 2};
  table.title =
      fmt::format("Hint: on the {} compared, it answers like a solver with {}",
                  counted(hints.compared, "instance"),
                  hints.mutants.size() == 1 ? "this mistake" : "any one of these mistakes");
  for (const MistakeInfo& mutant : hints.mutants)
    table.rows.push_back({std::string(mutant.name), std::string(mutant.summary)});
  return '\n' + to_text(table);
}

std::string how_to_replay(const std::string& replay) {
  if (replay.size() > kLongestReplay) return "\nThe input is long. --save FILE writes it.\n";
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
  if (!judgement.counterexample)
    return accepted_lines(judgement, seed) + limits_line(submission) + remarks;

  const Counterexample& found = *judgement.counterexample;
  std::string verdict(name_in(kVerdicts, judgement.verdict()));
  verdict[0] = static_cast<char>(std::toupper(verdict[0]));
  return fmt::format("{}: {}{}\n", verdict, found.run.reason, seed) + limits_line(submission) +
         how_it_was_found(puzzle, found, judgement) + drawn_input(puzzle, found) +
         outputs(puzzle, found, ink) + sanitizer_block(found.sanitizer) + hint_table(found.hints) +
         remarks + how_to_replay(found.replay);
}

}  // namespace puzzlebench
