#include <fmt/format.h>

#include "puzzlebench/bench/report/canvas.hpp"
#include "puzzlebench/bench/report/formats.hpp"
#include "puzzlebench/bench/terminal/lists.hpp"

namespace puzzlebench {
namespace {

constexpr std::string_view kStyle = R"(
:root{color-scheme:light dark;--page:#f5f6f8;--card:#fff;--ink:#1c2128;--soft:#525b66;--rule:#d5dae0}
@media(prefers-color-scheme:dark){
:root{--page:#0d1117;--card:#161b22;--ink:#e6eaef;--soft:#a6afba;--rule:#39414b}}
body{background:var(--page);color:var(--ink);font:16px/1.5 system-ui,sans-serif;margin:0 auto;
max-width:62rem;padding:1rem;overflow-wrap:anywhere}
h1{font-size:1.6rem}h2{font-size:1.25rem;margin:2rem 0 .5rem}h3{font-size:1rem;margin:1.5rem 0 .4rem}
li{margin:.4rem 0}ul{padding-left:1.2rem}p{color:var(--soft);margin:.4rem 0 .8rem}
.charts{display:grid;gap:1rem;grid-template-columns:repeat(auto-fill,minmax(min(100%,22rem),1fr));
align-items:start}
.charts svg{width:100%;height:auto}
.scroll,pre{background:var(--card);border-radius:6px;overflow-x:auto}
pre{padding:.8rem;white-space:pre-wrap}
table{border-collapse:collapse;font-size:.875rem;font-variant-numeric:tabular-nums;width:100%}
th,td{border-bottom:1px solid var(--rule);padding:.3rem .6rem;text-align:left;white-space:nowrap}
tr:last-child td{border:0}.figure{text-align:right}
)";

std::string element(std::string_view tag, std::string_view text) {
  return fmt::format("<{0}>{1}</{0}>\n", tag, escape_markup(text));
}

std::string preformatted(const std::string& text) {
  std::string html = "<pre>";
  for (const std::string& line : lines_of(text)) html += escape_markup(line) + '\n';
  return text.empty() ? "" : html + "</pre>\n";
}

std::string list_of(std::string_view heading, const std::vector<std::string>& items) {
  if (items.empty()) return {};
  std::string html = element("h2", heading) + "<ul>\n";
  for (const std::string& item : items) html += element("li", item);
  return html + "</ul>\n";
}

std::string table_of(const Table& table, std::string_view heading_tag) {
  const auto row_of = [&](const std::vector<std::string>& cells, std::string_view tag) {
    std::string row = "<tr>";
    for (std::size_t column = 0; column < cells.size(); ++column) {
      row += fmt::format("<{0}{1}>{2}</{0}>", tag,
                         column < table.text_columns ? "" : R"( class="figure")",
                         escape_markup(cells[column]));
    }
    return row + "</tr>\n";
  };
  std::string html = element(heading_tag, table.title) +
                     R"(<div class="scroll" tabindex="0"><table>)" + row_of(table.heads, "th");
  for (const auto& row : table.rows) html += row_of(row, "td");
  return html + "</table></div>\n" + (table.remark.empty() ? "" : element("p", table.remark));
}

}  // namespace

std::string to_html(const Report& report) {
  std::string body = element("h1", report.title) + list_of("Findings", report.findings) +
                     list_of("Warnings", report.warnings);
  if (!report.disagreements.empty()) body += element("h2", "Disagreements");
  for (const Exhibit& exhibit : report.disagreements)
    body += element("p", exhibit.caption) + preformatted(exhibit.text);
  for (const ChartGroup& group : report.charts) {
    body += element("h2", group.heading) + element("p", group.remark) + "<div class=\"charts\">\n";
    for (const Chart& chart : group.charts) body += chart.svg;
    body += "</div>\n";
  }
  body += element("h2", "Tables");
  for (const std::string& remark : report.legend) body += element("p", remark);
  for (const Table& table : report.results) body += table_of(table, "h3");
  body += table_of(report.machine, "h2") + table_of(report.datasets, "h2") +
          element("h2", "To repeat this run") + preformatted(report.command);
  return fmt::format(R"(<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width,initial-scale=1">
{}<style>{}</style>
</head>
<body>
{}</body>
</html>
)",
                     element("title", report.title), kStyle, body);
}

}  // namespace puzzlebench
