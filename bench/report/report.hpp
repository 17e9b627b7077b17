#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "puzzlebench/bench/runs/run.hpp"
#include "puzzlebench/bench/terminal/table.hpp"

// All that is said about runs, as plain text for a format to lay out and escape.

namespace puzzlebench::reporting {

struct Chart {
  std::string name;  ///< For its file: the same in every report on that data set.
  std::string svg;
  std::string caption;  ///< How to read it.
};

/// Text that must keep its lines, such as an instance.
struct Exhibit {
  std::string caption;
  std::string text;
};

struct Part {
  std::string heading;
  std::vector<std::string> paragraphs{};
  std::vector<Chart> charts{};
  std::vector<Table> tables{};
  std::vector<Exhibit> exhibits{};
  std::vector<Part> folds{};  ///< Detail, which shows only its heading until it is opened.

  [[nodiscard]] bool empty() const {
    return paragraphs.empty() && charts.empty() && tables.empty() && exhibits.empty() &&
           folds.empty();
  }
};

struct Highlight {
  std::string figure;
  std::string label;
};

/// What fits on the first screen.
struct Answer {
  std::string headline;
  std::string advice{};
  std::vector<Highlight> highlights{};
  std::vector<std::string> findings{};
};

struct Report {
  std::string title;
  Answer answer;
  std::optional<Chart> lead{};
  std::vector<std::string> warnings{};
  std::vector<Part> parts{};
};

/// Several runs stand side by side, in the order given. `variants` take the first colours, so that
/// they have the same in every report.
[[nodiscard]] Report make_report(std::span<const Run> runs,
                                 const std::vector<std::string>& variants = {});

}  // namespace puzzlebench::reporting
