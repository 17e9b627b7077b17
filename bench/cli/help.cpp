#include "puzzlebench/bench/cli/help.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>

#include "puzzlebench/bench/runs/build_info.hpp"
#include "puzzlebench/bench/terminal/table.hpp"
#include "puzzlebench/core/simd/target.hpp"

namespace puzzlebench {
namespace {

constexpr std::string_view kSummary =
    "generate, solve and benchmark two exhaustive-search puzzles on all cores";

Table program_flags() {
  return {.title = "Options",
          .text_columns = 2,
          .rows = {{"--help", "this text; after a command, its flags and an example"},
                   {"--version", "the version, and the vector instructions in use"},
                   {"--man", "the manual page, in roff"},
                   {"--completion", "a completion script for bash"}}};
}

Table environment() {
  return {.title = "Environment",
          .text_columns = 2,
          .rows = {{kTargetVariable, "a lower instruction set, from those that --version lists"},
                   {"NO_COLOR", "if set, drawings have no colour"}}};
}

Table exit_statuses() {
  return {
      .title = "Exit status",
      .text_columns = 2,
      .rows = {{"0", "done"},
               {"1", "the thing checked failed: a program, an agreement, a speed, a time limit"},
               {"2", "bad usage, bad input or an I/O error"},
               {"130", "interrupted"}}};
}

std::string spelled(const Flag& flag) {
  if (flag.positional()) return flag.name;
  std::string text = flag.name;
  if (const std::size_t comma = text.find(','); comma != std::string::npos)
    text.insert(comma + 1, " ");
  return flag.value.label.empty() ? text : text + " " + flag.value.label;
}

Table flag_table(const Command& command) {
  Table table{.text_columns = 2};
  for (const Flag& flag : command.flags) table.rows.push_back({spelled(flag), flag.full_help()});
  if (command.after_dashes != nullptr) {
    table.rows.push_back(
        {"-- COMMAND...", "the program and its arguments, started without a shell"});
  }
  return table;
}

std::string roff(std::string_view text) {
  std::string escaped = R"(\&)";
  for (const char letter : text) {
    if (letter == '-' || letter == '\\') escaped += '\\';
    escaped += letter;
  }
  return escaped;
}

std::string roff(const Table& table) {
  std::string text = table.title.empty() ? "" : fmt::format(".SH \"{}\"\n", table.title);
  for (const auto& row : table.rows)
    text += fmt::format(".TP\n\\fB{}\\fR\n{}\n", roff(row[0]), roff(row[1]));
  return text;
}

}  // namespace

std::string usage(const Command& command) {
  std::string text = "puzzlebench " + command.name;
  for (const Flag& flag : command.flags) {
    if (flag.positional()) {
      const std::string name = flag.name + (flag.value.count == Value::Count::many ? "..." : "");
      text += flag.required ? " " + name : " [" + name + "]";
    } else if (flag.required) {
      text += " " + flag.name.substr(0, flag.name.find(',')) + " " + flag.value.label;
    }
  }
  return text + " [OPTIONS]" + (command.after_dashes != nullptr ? " -- COMMAND..." : "");
}

std::string command_help(const Command& command) {
  return fmt::format("{}\n\nUsage: {}\n\n{}\nExample:\n  puzzlebench {}\n", command.summary,
                     usage(command), to_text(flag_table(command)), command.example);
}

std::string program_help(const std::vector<Command>& commands) {
  Table table{.title = "Commands", .text_columns = 2};
  for (const Command& command : commands) table.rows.push_back({command.name, command.summary});
  return fmt::format(
      "puzzlebench: {}\n\nUsage: puzzlebench COMMAND [ARGUMENTS]\n\n{}\n{}\n{}\n{}\nExample:\n"
      "  puzzlebench generate maze --count 3 | puzzlebench solve maze --show\n",
      kSummary, to_text(table), to_text(program_flags()), to_text(environment()),
      to_text(exit_statuses()));
}

std::string version_text() {
  std::vector<std::string_view> targets;
  for (const Target target : supported_targets()) targets.push_back(name_of(target));
  const BuildInfo build = build_info();
  return fmt::format("puzzlebench {} (commit {}, {}, {})\nvector target: {} (supported: {})\n",
                     build.version, build.commit, build.compiler, build.type,
                     name_of(active_target()), fmt::join(targets, ", "));
}

std::string manual_page(const std::vector<Command>& commands) {
  std::string page = fmt::format(
      ".TH PUZZLEBENCH 1 \"\" \"puzzlebench {}\" \"User Commands\"\n.SH NAME\npuzzlebench \\- {}\n"
      ".SH SYNOPSIS\n.B puzzlebench\n.I COMMAND\n[\\fIARGUMENTS\\fR]\n.SH COMMANDS\n",
      build_info().version, kSummary);
  for (const Command& command : commands) {
    page += fmt::format(".SS {}\n{}.\n{}.PP\nExample:\n.RS\n.nf\npuzzlebench {}\n.fi\n.RE\n",
                        roff(usage(command)), roff(command.summary), roff(flag_table(command)),
                        roff(command.example));
  }
  return page + roff(program_flags()) + roff(environment()) + roff(exit_statuses());
}

}  // namespace puzzlebench
