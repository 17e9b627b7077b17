#include "puzzlebench/bench/commands/help.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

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

/// A flag as its name and label, and then its purpose and default.
class Formatter final : public CLI::Formatter {
 public:
  Formatter() { column_width(30); }

  std::string make_usage(const CLI::App* /*app*/, std::string /*name*/) const override {
    return {};
  }

  std::string make_option_opts(const CLI::Option* flag) const override {
    const bool bare = flag->get_positional() || flag->get_expected_max() == 0;
    return (bare ? "" : " " + flag->get_type_name()) + " ";
  }

  std::string make_option_desc(const CLI::Option* flag) const override {
    const std::string preset = flag->get_expected_max() == 0 ? "" : flag->get_default_str();
    return flag->get_description() + (preset.empty() ? "" : " (default: " + preset + ")");
  }
};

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

Parser::Parser(const Subcommand& definition, const Invocation& invocation)
    : command(definition), app(std::make_unique<CLI::App>()) {
  app->formatter(std::make_shared<Formatter>());
  app->set_help_flag("-h,--help", "this text");
  action = command.define(*app, invocation);
}

std::string Parser::usage() const {
  std::string text = fmt::format("puzzlebench {}", command.name);
  for (const CLI::Option* flag : app->get_options()) {
    if (flag->get_positional()) {
      text += " " + Formatter().make_option_usage(flag);
    } else if (flag->get_required()) {
      text += fmt::format(" {} {}", flag->get_name(), flag->get_type_name());
    }
  }
  return text + " [OPTIONS]" + (command.takes_program ? " [-- COMMAND...]" : "");
}

std::string Parser::help() const {
  return fmt::format("{}\n\nUsage: {}\n{}Example:\n  puzzlebench {}\n", command.summary, usage(),
                     app->help(), command.example);
}

std::string program_help(std::span<const Subcommand> commands) {
  Table table{.title = "Commands", .text_columns = 2};
  for (const Subcommand& command : commands) {
    table.rows.push_back({std::string(command.name), std::string(command.summary)});
  }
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

std::string manual_page(std::span<const Subcommand> commands, const Invocation& invocation) {
  std::string page = fmt::format(
      ".TH PUZZLEBENCH 1 \"\" \"puzzlebench {}\" \"User Commands\"\n.SH NAME\npuzzlebench \\- {}\n"
      ".SH SYNOPSIS\n.B puzzlebench\n.I COMMAND\n[\\fIARGUMENTS\\fR]\n.SH COMMANDS\n",
      build_info().version, kSummary);
  for (const Subcommand& command : commands) {
    const Parser parser(command, invocation);
    const Formatter formatter;
    Table flags;
    for (const CLI::Option* flag : parser.app->get_options()) {
      flags.rows.push_back({formatter.make_option_name(flag, flag->get_positional()) +
                                formatter.make_option_opts(flag),
                            formatter.make_option_desc(flag)});
    }
    page += fmt::format(".SS {}\n{}.\n{}.PP\nExample:\n.RS\n.nf\npuzzlebench {}\n.fi\n.RE\n",
                        roff(parser.usage()), roff(command.summary), roff(flags),
                        roff(command.example));
  }
  return page + roff(program_flags()) + roff(environment()) + roff(exit_statuses());
}

}  // namespace puzzlebench
