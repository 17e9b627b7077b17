#include "puzzlebench/bench/judge/judgement.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "puzzlebench/bench/terminal/figures.hpp"
#include "puzzlebench/bench/terminal/lists.hpp"
#include "puzzlebench/bench/terminal/table.hpp"
#include "puzzlebench/core/text/unicode.hpp"
#include "puzzlebench/generators/json/json.hpp"

namespace puzzlebench {
namespace {

constexpr std::size_t kLinesShown = 12;
constexpr std::size_t kColumnsShown = 200;

std::string block(std::string_view title, std::span<const std::string> lines) {
  if (lines.empty()) return {};
  std::string text = fmt::format("\n{}\n", title);
  for (const std::string& line : lines.first(std::min(lines.size(), kLinesShown)))
    text += "  " + printable(line.substr(0, kColumnsShown)) + '\n';
  return lines.size() > kLinesShown ? text + "  ...\n" : text;
}

std::string last_lines(std::string_view title, const std::string& text) {
  const Words lines = lines_of(text);
  return block(title, std::span(lines).last(std::min(lines.size(), kLinesShown)));
}

std::string how_it_was_found(const Counterexample& found, const Tally& tally) {
  std::string text = fmt::format("Found after {} passed, in: {}.",
                                 counted(tally.instances, "instance"), found.origin);
  if (!found.repeats) {
    return wrapped(text) +
           wrapped(
               "This failure does not repeat: another run on the same input ended differently. "
               "Look for uninitialised memory, randomness or threads.");
  }
  if (found.numbers < found.numbers_before) {
    text += fmt::format(" Shrunk from {} to {}.", grouped(found.numbers_before),
                        counted(found.numbers, "number"));
  }
  if (!found.minimal) text += " Shrinking was cut short; --shrink-seconds sets how long it has.";
  if (!found.leaks_state) return wrapped(text);
  return wrapped(text) +
         wrapped(
             "It fails only with these cases in one file, so state seems to leak between "
             "cases. Reset everything at the start of each.");
}

std::string hints(const Counterexample& found) {
  if (found.hints.empty()) return {};
  Table table{
      .title = fmt::format(
          "Hint: on the {} compared, its answers match {}", counted(found.compared, "instance"),
          found.hints.size() == 1 ? "a known mistake" : "each of these known mistakes"),
      .text_columns = 2};
  for (const auto& [name, summary] : found.hints)
    table.rows.push_back({std::string(name), std::string(summary)});
  return '\n' + to_text(table);
}

double megabytes(std::uint64_t bytes) { return static_cast<double>(bytes) / (1 << 20); }

}  // namespace

std::string to_text(const Judgement& judgement) {
  const Tally& tally = judgement.tally;
  const std::string seed = judgement.seed ? fmt::format(" (seed {})", *judgement.seed) : "";
  if (!judgement.counterexample) {
    return to_text(Table{
        .title = fmt::format("Accepted: {} in {}{}", counted(tally.instances, "instance"),
                             counted(tally.runs, "run"), seed),
        .text_columns = 2,
        .rows = {{"slowest run",
                  fmt::format("{} of the {} allowed, in: {}", duration(tally.slowest.count()),
                              duration(judgement.limits.time.count()), tally.slowest_purpose)},
                 {"peak memory",
                  fmt::format("{} MB of the {} MB allowed", rounded(megabytes(tally.peak_bytes)),
                              judgement.limits.memory_bytes >> 20)}}});
  }
  const Counterexample& found = *judgement.counterexample;
  const Execution& execution = found.ruling.execution;
  std::string verdict(name_in(kVerdicts, found.ruling.verdict));
  verdict[0] = static_cast<char>(std::toupper(verdict[0]));
  return fmt::format("{}: {}{}\n", verdict, found.ruling.reason, seed) +
         how_it_was_found(found, tally) + found.drawing +
         block("Expected", lines_of(found.expected)) +
         block("Actual",
               execution.output.empty() ? Words{"(nothing)"} : lines_of(execution.output)) +
         last_lines("The end of its standard error", execution.error_tail) +
         (found.solution.empty() ? "" : "\nOur solution\n" + found.solution) + hints(found) +
         "\nTo replay it\n  " + printable(found.replay) + '\n';
}

std::string to_jsonl(const Judgement& judgement) {
  const Tally& tally = judgement.tally;
  const auto& found = judgement.counterexample;
  Json line{{"verdict", name_in(kVerdicts, found ? found->ruling.verdict : Verdict::accepted)},
            {"seed", judgement.seed ? Json(*judgement.seed) : Json()},
            {"instances", tally.instances},
            {"runs", tally.runs},
            {"slowest_seconds", tally.slowest.count()},
            {"time_limit_seconds", judgement.limits.time.count()},
            {"peak_megabytes", megabytes(tally.peak_bytes)}};
  if (found) {
    Json names = Json::array();
    for (const auto& hint : found->hints) names.push_back(hint.name);
    line.update(Json{{"reason", found->ruling.reason},
                     {"input", found->input},
                     {"expected", found->expected},
                     {"actual", found->ruling.execution.output},
                     {"stderr", found->ruling.execution.error_tail},
                     {"repeats", found->repeats},
                     {"minimal", found->minimal},
                     {"leaks_state", found->leaks_state},
                     {"hints", names},
                     {"replay", found->replay}});
  }
  return one_line(line) + '\n';
}

}  // namespace puzzlebench
