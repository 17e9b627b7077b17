#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "puzzlebench/bench/commands/flags.hpp"
#include "puzzlebench/bench/measure/analysis.hpp"
#include "puzzlebench/bench/report/formats.hpp"
#include "puzzlebench/bench/runs/merge.hpp"
#include "puzzlebench/bench/terminal/folder.hpp"
#include "puzzlebench/bench/terminal/lists.hpp"
#include "puzzlebench/bench/terminal/output.hpp"
#include "puzzlebench/bench/terminal/terminal.hpp"

namespace puzzlebench {
namespace {

struct ReportOptions {
  Words runs;
  std::string format;
  std::string charts;
  std::string output;
  bool per_instance = false;
  bool details = false;
};

namespace fs = std::filesystem;

std::string_view hint_for(const std::string& extension) {
  if (extension == ".pdf") return ". For a PDF, print the HTML page";
  return extension == ".json" ? " benchmark-json" : "";
}

std::string format_for(const ReportOptions& options) {
  if (!options.format.empty()) return options.format;
  const std::string extension = extension_of(options.output);
  if (extension == ".html" || extension == ".htm") return "html";
  if (extension == ".csv") return "csv";
  if (extension == ".md" || extension == ".markdown") return "markdown";
  if (!extension.empty() && extension != ".txt") {
    throw Error(
        fmt::format("cannot tell the format of {}: end it in .html, .md or .csv, or give "
                    "--format{}",
                    quote(options.output), hint_for(extension)));
  }
  if (options.per_instance) return "csv";
  return options.details ? "text" : "markdown";
}

void refuse_idle_flags(const ReportOptions& options, const std::string& format) {
  if (options.per_instance && format != "csv")
    throw Error("--per-instance goes with --format csv; the HTML page draws the instances anyway");
  if (options.details && format != "text")
    throw Error(
        "--details goes with --format text; the page, Markdown and CSV always have the details");
}

void write_charts(const reporting::Report& report, const ReportOptions& options) {
  make_folder(options.charts);
  for (const reporting::Chart& chart : charts_in(report)) {
    Output file(fs::path(options.charts) / (chart.name + ".svg"), options.runs);
    file.write(chart.svg);
    file.commit();
  }
}

/// The path from the report to its charts, or nothing without --charts.
std::string link_to_charts(const ReportOptions& options) {
  if (options.charts.empty()) return {};
  const fs::path folder = fs::absolute(options.charts) / "";
  return fs::proximate(folder.parent_path(), (fs::current_path() / options.output).parent_path());
}

reporting::Report report_on(std::span<const Run> runs, const Invocation& invocation) {
  Words variants;
  for (const AnyPuzzle* puzzle : invocation.puzzles)
    variants = variants + names_in(puzzle->variants());
  return reporting::make_report(runs, variants);
}

std::string text_of(std::span<const Run> runs, const ReportOptions& options,
                    const std::string& format, const Invocation& invocation) {
  if (options.per_instance && !std::ranges::all_of(runs, &Run::every_instance))
    note(
        "these are the instances that each solver had time for; compare --every-instance times "
        "all");
  if (format == "csv")
    return options.per_instance ? reporting::to_instance_csv(runs) : reporting::to_csv(runs);
  if (format == "html") return reporting::to_html(report_on(runs, invocation));
  if (format == "markdown")
    return to_markdown(report_on(runs, invocation), link_to_charts(options));
  if (runs.size() > 1) {
    throw Error("--format " + format +
                " shows one run; html, markdown and csv set several side by side");
  }
  for (const std::string& warning : warnings_for(runs.front())) warn(warning);
  if (format == "text") return to_text(runs.front(), options.details);
  for (const Series& series : runs.front().series) {
    if (series.failure) warn(series.key.name() + " failed, so it has no entry.");
  }
  return reporting::to_benchmark_json(runs.front());
}

Status run(ReportOptions options, const Invocation& invocation) {
  const std::string format = format_for(options);
  refuse_idle_flags(options, format);
  const std::vector<StoredRun> files = read_runs(options.runs);
  for (const StoredRun& file : files) options.runs.push_back(file.path);  // Those in folders too.
  Output output(options.output, options.runs);
  const std::vector<Run> runs = merge_shards(files);
  const std::string text = text_of(runs, options, format, invocation);
  if (!options.charts.empty()) write_charts(report_on(runs, invocation), options);
  output.write(text);
  output.commit();
  return Status::done;
}

Action define_report(CLI::App& app, const Invocation& invocation) {
  const auto to = std::make_shared<ReportOptions>();
  add_words(app, "RUN.json", "FILE", to->runs,
            "runs, or folders of them: shards are merged, and others stand side by side")
      ->required();
  add_choice(app, "--format", to->format, {"html", "markdown", "csv", "text", "benchmark-json"},
             "the format (default: as the output's extension says, or else markdown)");
  add_text(app, "--charts", "DIR", to->charts,
           "also write the charts here as SVG files; Markdown shows them");
  app.add_flag("--per-instance", to->per_instance,
               "csv: each instance's time, work and answer, from compare");
  app.add_flag("--details", to->details, "text: every table, and not only the summary");
  add_output(app, to->output, "the report");
  return [to, &invocation] { return run(*to, invocation); };
}

}  // namespace

const Subcommand kReport{"report", "Turn runs into HTML, Markdown, CSV or Google Benchmark's JSON",
                         "report run.json -o run.html", define_report};

}  // namespace puzzlebench
