#include "puzzlebench/bench/commands/help.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <utility>

#include "puzzlebench/bench/runs/build_info.hpp"
#include "puzzlebench/bench/terminal/table.hpp"
#include "puzzlebench/core/simd/target.hpp"

namespace puzzlebench {
namespace {

constexpr std::string_view kSummary =
    "generate, solve and benchmark two exhaustive-search puzzles on all cores";

/// The sections that end both the program's help and its manual page.
std::vector<Table> closing_sections() {
  const auto section = [](std::string title, std::vector<Words> rows) {
    return Table{.title = std::move(title), .text_columns = 2, .rows = std::move(rows)};
  };
  return {section("Options",
                  {{"--help", "print this text; after a command, print its flags and an example"},
                   {"--version", "print the version and the vector instruction set in use"},
                   {"--man", "print the manual page, in roff"},
                   {"--completion", "print a completion script for bash"}}),
          section("Environment",
                  {{kTargetVariable, "the vector instruction set to use; --version lists them"},
                   {"NO_COLOR", "if set, drawings have no colour"}}),
          section("Exit status",
                  {{"0", "success"},
                   {"1", "a check failed, as for a wrong answer, a slowdown or a time limit"},
                   {"2", "bad usage, bad input or an I/O error"},
                   {"130", "interrupted"}})};
}

/// A row for each positional argument and flag: how it is written, and what it does.
Table flag_table(const Parser& parser) {
  Table table;
  for (const CLI::Option* flag : parser.app.get_options()) {
    if (flag == parser.app.get_help_ptr()) continue;
    std::string form = flag->get_name(flag->get_positional(), !flag->get_positional());
    std::string purpose = flag->get_description();
    if (flag->get_expected_max() > 0) {
      if (!flag->get_positional()) form += " " + flag->get_type_name();
      if (!flag->get_default_str().empty())
        purpose += " (default: " + flag->get_default_str() + ")";
    }
    table.rows.push_back({form, purpose});
  }
  table.rows.push_back({"-h,--help", "print this command's help"});
  return table;
}

std::string version_text() {
  std::vector<std::string_view> targets;
  for (const Target target : supported_targets()) targets.push_back(name_of(target));
  const BuildInfo build = build_info();
  return fmt::format("puzzlebench {} (commit {}, {}, {})\nvector target: {} (supported: {})\n",
                     build.version, build.commit, build.compiler, build.type,
                     name_of(active_target()), fmt::join(targets, ", "));
}

std::string roff(std::string_view text) {
  return R"(\&)" + replace_all(replace_all(std::string(text), "\\", "\\\\"), "-", "\\-");
}

std::string roff(const Table& table) {
  std::string text = table.title.empty() ? "" : fmt::format(".SH \"{}\"\n", table.title);
  for (const auto& row : table.rows)
    text += fmt::format(".TP\n\\fB{}\\fR\n{}\n", roff(row[0]), roff(row[1]));
  return text;
}

std::string manual_page(const Invocation& invocation) {
  std::string page = fmt::format(
      ".TH PUZZLEBENCH 1 \"\" \"puzzlebench {}\" \"User Commands\"\n.SH NAME\npuzzlebench \\- {}\n"
      ".SH SYNOPSIS\n.B puzzlebench\n.I COMMAND\n[\\fIARGUMENTS\\fR]\n.SH COMMANDS\n",
      build_info().version, kSummary);
  for (const Subcommand& command : all_commands()) {
    const Parser parser(command, invocation);
    page += fmt::format(".SS {}\n{}.\n{}.PP\nExample:\n.RS\n.nf\npuzzlebench {}\n.fi\n.RE\n",
                        roff(usage_of(parser)), roff(command.summary), roff(flag_table(parser)),
                        roff(command.example));
  }
  for (const Table& section : closing_sections()) page += roff(section);
  return page;
}

}  // namespace

std::string usage_of(const Parser& parser) {
  std::string text = fmt::format("puzzlebench {}", parser.command.name);
  for (const CLI::Option* flag : parser.app.get_options()) {
    if (flag->get_positional()) {
      text += " " + CLI::Formatter().make_option_usage(flag);
    } else if (flag->get_required()) {
      text += fmt::format(" {} {}", flag->get_name(), flag->get_type_name());
    }
  }
  return text + " [OPTIONS]" + (parser.command.takes_program ? " [-- COMMAND...]" : "");
}

std::string command_help(const Parser& parser) {
  const std::string indent(30, ' ');  // Most flags fit in this, and the rest get their own line.
  std::string flags;
  for (const Words& row : flag_table(parser).rows) {
    std::string form = "  " + row[0];
    if (form.size() >= indent.size()) flags += std::exchange(form, "") + '\n';
    flags += wrapped(fmt::format("{:{}}{}", form, indent.size(), row[1]), indent);
  }
  return fmt::format("{}\n\nUsage: {}\n\n{}\nExample:\n  puzzlebench {}\n", parser.command.summary,
                     usage_of(parser), flags, parser.command.example);
}

std::string program_help() {
  std::string text = fmt::format("puzzlebench: {}\n\nUsage: puzzlebench COMMAND [ARGUMENTS]\n\n{}",
                                 kSummary, to_text(summary_table("Commands", all_commands())));
  for (const Table& section : closing_sections()) text += '\n' + to_text(section);
  return text +
         "\nExample:\n  puzzlebench generate maze --count 3 | puzzlebench solve maze --show\n";
}

std::optional<std::string> about_program(const std::string& word, const Invocation& invocation) {
  if (word == "--help" || word == "-h") return program_help();
  if (word == "--version") return version_text();
  if (word == "--man") return manual_page(invocation);
  if (word == "--completion") return bash_completion(invocation);
  return std::nullopt;
}

}  // namespace puzzlebench
