#include <fmt/format.h>

#include <filesystem>
#include <map>

#include "puzzlebench/bench/commands/flags.hpp"
#include "puzzlebench/bench/report/formats.hpp"
#include "puzzlebench/bench/runs/run_file.hpp"
#include "puzzlebench/bench/terminal/output.hpp"

namespace puzzlebench {
namespace {

struct ReportOptions {
  std::string run;
  std::string format;
  std::string charts;
  std::string output;
};

namespace fs = std::filesystem;

std::string format_for(const ReportOptions& options) {
  if (!options.format.empty()) return options.format;
  const fs::path extension = fs::path(options.output).extension();
  if (extension == ".html" || extension == ".htm") return "html";
  return extension == ".csv" ? "csv" : "markdown";
}

/// Writes charts as KIND-NUMBER.svg.
ChartKeeper chart_files(const ReportOptions& options) {
  if (options.charts.empty()) return {};
  make_folder(options.charts);
  return [&options, numbers = std::map<std::string, int>()](const Chart& chart) mutable {
    const fs::path path =
        fs::path(options.charts) / fmt::format("{}-{}.svg", chart.kind, ++numbers[chart.kind]);
    write_file(path, chart.svg);
    return fs::proximate(path, (fs::current_path() / options.output).parent_path()).string();
  };
}

Status run(const ReportOptions& options, const Invocation& /*invocation*/) {
  const std::string format = format_for(options);
  if (!options.charts.empty() && format != "markdown") {
    throw Error("--charts goes with --format markdown; the HTML page holds its own charts");
  }
  Output output(options.output, {&options.run, 1});
  const Run run = read_run(options.run);
  if (format == "csv") {
    output.write(to_csv(run));
  } else if (format == "html") {
    output.write(to_html(make_report(run)));
  } else {
    output.write(to_markdown(make_report(run), chart_files(options)));
  }
  output.commit();
  return Status::done;
}

Action define_report(CLI::App& app, const Invocation& invocation) {
  const auto to = std::make_shared<ReportOptions>();
  add_text(app, "RUN.json", "FILE", to->run, "a run of bench or compare")->required();
  add_choice(app, "--format", to->format, {"html", "markdown", "csv"},
             "the format (default: as the output's extension says, or else markdown)");
  add_text(app, "--charts", "DIR", to->charts,
           "markdown: write the charts here as SVG, and show them");
  add_output(app, to->output, "the report");
  return [to, &invocation] { return run(*to, invocation); };
}

}  // namespace

const Subcommand kReport{"report", "Turn a run into HTML, Markdown or CSV",
                         "report run.json -o run.html", define_report};

}  // namespace puzzlebench
