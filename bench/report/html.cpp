#include <fmt/format.h>

#include "puzzlebench/bench/report/canvas.hpp"
#include "puzzlebench/bench/report/formats.hpp"
#include "puzzlebench/bench/terminal/lists.hpp"

namespace puzzlebench::reporting {
namespace {

constexpr std::string_view kStyle = R"(
:root{color-scheme:light dark;--page:#f3f5f8;--card:#fff;--ink:#1c2128;--soft:#525b66;
--rule:#d9dee4;--link:#0a62a3;--warn:#b86e00}
@media(prefers-color-scheme:dark){:root{--page:#0b0e13;--card:#161b22;--ink:#e6eaef;--soft:#a6afba;
--rule:#30363d;--link:#6cbcf0;--warn:#f0a92e}}
*{box-sizing:border-box}
body{background:var(--page);color:var(--ink);font:15px/1.45 system-ui,sans-serif;margin:0 auto;
max-width:64rem;padding:.75rem .75rem 3rem;overflow-wrap:anywhere}
h1{font-size:1.2rem;line-height:1.25;margin:0 0 .7rem}header>.quiet{margin:0}
h2{font-size:1.25rem;margin:0 0 .3rem}h3{font-size:.9rem;margin:1rem 0 .3rem}
p{margin:0 0 .7rem;max-width:50rem}ul{margin:0;padding-left:1.1rem}li{margin:0 0 .45rem}
.quiet,figcaption{color:var(--soft);font-size:.8rem}
.answer{display:grid;gap:.6rem 1.5rem;grid-template-columns:minmax(0,1fr);align-items:start}
.warnings{border-left:3px solid var(--warn);font-size:.875rem;margin-top:1rem;padding-left:.7rem}
.warnings ul{list-style:none;padding:0}
nav{display:flex;flex-wrap:wrap;gap:.4rem;margin-top:1.2rem}
nav a{background:var(--card);border-radius:1rem;color:var(--link);font-size:.875rem;
padding:.35rem .8rem;text-decoration:none}nav a:hover{text-decoration:underline}
section{border-top:1px solid var(--rule);margin-top:1.6rem;padding-top:1.2rem}
.charts{display:grid;gap:1rem 1.5rem;grid-template-columns:minmax(0,1fr);align-items:start;
margin-bottom:.8rem}
figure{margin:0;max-width:31rem}svg{display:block;width:100%;height:auto}
figcaption{padding:.3rem .2rem 0}
summary{color:var(--link);cursor:pointer;padding:.35rem 0}details[open]{margin-bottom:.8rem}
details details{margin-left:1rem}
.scroll,pre{background:var(--card);border-radius:8px;margin:0 0 .7rem;overflow-x:auto}
pre{font-size:.85rem;padding:.7rem;white-space:pre-wrap}
table{border-collapse:collapse;font-size:.85rem;font-variant-numeric:tabular-nums;width:100%}
th,td{padding:.3rem .6rem;text-align:left;white-space:nowrap}td{border-top:1px solid var(--rule)}
th{color:var(--soft);font-weight:600}.figure{text-align:right}td[colspan]{font-weight:600}
@media(min-width:48rem){body{font-size:16px;padding:2rem 1.5rem 4rem}h1{font-size:1.7rem}
.charts,.answer:has(figure){grid-template-columns:repeat(2,minmax(0,1fr))}
.answer figure{grid-area:1/2}}
)";

std::string element(std::string_view tag, std::string_view text, std::string_view attributes = "") {
  return text.empty() ? ""
                      : fmt::format("<{0}{2}>{1}</{0}>\n", tag, escape_markup(text), attributes);
}

std::string list_of(const std::vector<std::string>& items) {
  std::string html;
  for (const std::string& item : items) html += element("li", item);
  return "<ul>\n" + html + "</ul>\n";
}

std::string html_of(const Listing& listing) {
  std::string lines;
  for (const std::string& line : lines_of(listing.text)) lines += escape_markup(line) + '\n';
  return element("p", listing.caption) + (lines.empty() ? "" : "<pre>" + lines + "</pre>\n");
}

std::string html_of(const Chart& chart) {
  return "<figure>" + chart.svg + element("figcaption", chart.caption) + "</figure>\n";
}

std::string html_of(const Table& table) {
  const auto row_of = [&](const std::vector<std::string>& cells, std::string_view tag) {
    if (is_subheading(cells, table))
      return "<tr>" + element("td", cells[0], fmt::format(" colspan={}", table.heads.size())) +
             "</tr>";
    std::string row = "<tr>";
    for (std::size_t column = 0; column < cells.size(); ++column) {
      row += fmt::format("<{0}{1}>{2}</{0}>", tag,
                         column < table.text_columns ? "" : R"( class="figure")",
                         escape_markup(cells[column]));
    }
    return row + "</tr>\n";
  };
  std::string html = element("h3", table.title) + R"(<div class="scroll" tabindex="0"><table>)" +
                     row_of(table.heads, "th");
  for (const auto& row : table.rows) html += row_of(row, "td");
  return html + "</table></div>\n" + element("p", table.remark, R"( class="quiet")");
}

/// Lays out all but the chapter's heading.
std::string html_of(const Chapter& chapter) {
  std::string html;
  for (const Chart& chart : chapter.charts) html += html_of(chart);
  if (!html.empty()) html = "<div class=\"charts\">\n" + html + "</div>\n";
  for (const Table& table : chapter.tables) html += html_of(table);
  for (const Listing& listing : chapter.listings) html += html_of(listing);
  for (const std::string& note : chapter.notes) html += element("p", note);
  for (const Chapter& fold : chapter.folds)
    html += "<details>" + element("summary", fold.heading) + html_of(fold) + "</details>\n";
  return html;
}

/// The first finding is the headline.
std::string header_of(const Report& report) {
  std::string html = element("p", report.title, R"( class="quiet")") +
                     element("h1", report.findings.front()) + "<div class=\"answer\">\n";
  for (const Chart& chart : report.lead) html += html_of(chart);
  html += list_of({report.findings.begin() + 1, report.findings.end()}) + "</div>\n";
  if (!report.warnings.empty()) {
    html += "<div class=\"warnings\">\n" + element("h3", "Warnings") + list_of(report.warnings) +
            "</div>\n";
  }
  return "<header>\n" + html + "</header>\n";
}

}  // namespace

std::string to_html(const Report& report) {
  std::string contents;
  std::string sections;
  for (std::size_t number = 0; const Chapter& chapter : report.chapters) {
    contents += element("a", chapter.heading, fmt::format(R"( href="#part-{}")", ++number));
    sections += fmt::format("<section id=\"part-{}\">\n{}{}</section>\n", number,
                            element("h2", chapter.heading), html_of(chapter));
  }
  return fmt::format(R"(<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width,initial-scale=1">
{}<style>{}</style>
</head>
<body>
{}<nav aria-label="Contents">
{}</nav>
<main>
{}</main>
</body>
</html>
)",
                     element("title", report.title), kStyle, header_of(report), contents, sections);
}

}  // namespace puzzlebench::reporting
