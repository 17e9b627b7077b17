#include <fmt/format.h>

#include "puzzlebench/core/maze/maze.hpp"
#include "puzzlebench/core/maze/rules.hpp"
#include "puzzlebench/core/maze/tidy.hpp"
#include "puzzlebench/core/text/scanner.hpp"
#include "puzzlebench/core/text/writer.hpp"

namespace puzzlebench {

using namespace maze;

namespace {

constexpr auto kUnpacked = [] {
  std::array<DigitRow, 1U << kMaxSide> rows{};
  for (unsigned bits = 0; bits < rows.size(); ++bits) {
    for (int column = 0; column < kMaxSide; ++column) rows[bits][column] = bits >> column & 1;
  }
  return rows;
}();

/// The blank line that may stand before a tidy maze.
std::uint32_t blank_lines(std::string_view text) { return text.starts_with('\n') ? 1 : 0; }

/// The side of a maze whose first line is tidy, or 0.
int tidy_side(std::string_view text) {
  for (std::size_t side = 1; side <= kMaxSide && 2 * side <= text.size(); ++side) {
    if ((text[2 * side - 2] | 1) != '1') break;
    const char separator = text[2 * side - 1];
    if (separator != ' ')
      return separator == '\n' && side >= kLeastSide ? static_cast<int>(side) : 0;
  }
  return 0;
}

/// Layers that stand side by side look just like rows that follow each other on a line.
void doubt_layers_side_by_side(Scanner& scanner) {
  constexpr std::size_t kSide = kJudgeSide;
  constexpr std::size_t kCells = kSide * kSide * kSide;
  const std::size_t cells = scanner.digits_on_line(kCells);
  if (cells == kCells || cells % kSide != 0 || scanner.line_has_brackets()) return;
  scanner.doubt(
      fmt::format("the {} cells of this line are read as {} rows, one below another; if "
                  "they are layers side by side, put each layer below the last",
                  cells, cells / kSide));
}

/// The first row gives the side. It is what the first brackets hold, or else the first line.
int read_side(Scanner& scanner) {
  std::size_t cells = scanner.digits_in_brackets();
  if (cells == 0) cells = scanner.digits_on_line(kMaxSide + 1);
  if (cells < kLeastSide) {
    scanner.fail(fmt::format("a first row of {} to {} cells", kLeastSide, kMaxSide));
  }
  if (cells <= kMaxSide) return static_cast<int>(cells);
  doubt_layers_side_by_side(scanner);
  return kJudgeSide;
}

/// Brackets that open at a row hold that row, or else whole layers.
void check_brackets(Scanner& scanner, int side, int row) {
  const auto cells = static_cast<int>(scanner.digits_in_brackets());
  if (cells == 0 || cells == side || (row % side == 0 && cells % (side * side) == 0)) return;
  scanner.fail(fmt::format("{} cells in row {}, as the side is {}", side, row + 1, side),
               fmt::format("{} in its brackets", cells));
}

/// Returns the row's cells, as the first row of a layer.
Layer read_row(Scanner& scanner, int side, int row) {
  check_brackets(scanner, side, row);
  Layer cells = 0;
  for (int column = 0; column < side; ++column) {
    int open = 0;
    if (!scanner.take_digit(1, open)) {
      scanner.fail(fmt::format("0 or 1 (cell {} of {} in row {} of {})", column + 1, side, row + 1,
                               side * side));
    }
    cells |= static_cast<Layer>(open) * cell(0, column);
  }
  return cells;
}

}  // namespace

// A count is a number alone, above a line that does not look like another row of its kind.
std::optional<std::uint64_t> Maze::read_count(Scanner& scanner) {
  constexpr std::uint64_t kLargestCount = 99'999'999;  // A longer number is several rows.
  if (scanner.values_on_line(2) != 1) return std::nullopt;
  const std::size_t digits = scanner.digits_on_line(kMaxSide + 1);
  Scanner ahead = scanner.peek();
  std::uint64_t count = 0;
  if (digits <= kMaxSide && ahead.take_number(1, kLargestCount, count) && ahead.has_value() &&
      (ahead.values_on_line(2) > 1 || ahead.digits_on_line(digits + 1) != digits)) {
    scanner.doubt("this looks like a count, and mazes take none: if it is one, remove it");
  }
  return std::nullopt;
}

void Maze::read(Scanner& scanner, Layers& layers) {
  const int side = read_side(scanner);
  layers = {.side = side};
  // Unless the second layer has a title, one further down belongs to the next maze.
  bool has_titles = true;
  for (int row = 0; row < side * side; ++row) {
    const auto read_first_row = [&](Scanner& ahead) { (void)read_row(ahead, side, row); };
    if (has_titles && row > 0 && row % side == 0)
      has_titles = scanner.skip_part_title(read_first_row);
    if (!scanner.has_value()) {
      scanner.fail(fmt::format("{} rows in a maze of side {}", side * side, side),
                   fmt::format("only {}", row));
    }
    layers.open[row / side] |= read_row(scanner, side, row) * cell(row % side, 0);
  }
}

TidyExtent Maze::tidy_extent(std::string_view text) {
  const std::uint32_t blank = blank_lines(text);
  const std::uint32_t side = tidy_side(text.substr(blank));
  if (side == 0) return {};
  return {blank + 2 * side * side * side, blank + side * side};
}

bool Maze::decode_tidy(std::string_view text, Layers& layers) {
  text.remove_prefix(blank_lines(text));
  layers = {.side = tidy_side(text)};
  return decode_tidy_layers(text, layers);
}

void Maze::write(const Layers& layers, std::string& out) {
  const int side = layers.side;
  std::array<DigitRow, kMaxSide> rows;
  for (const Layer layer : std::span(layers.open).first(side)) {
    for (int row = 0; row < side; ++row) rows[side - 1 - row] = kUnpacked[layer >> 8 * row & 0xFF];
    append_tidy_rows(rows.data(), side, side, out);
  }
}

void Maze::write_json_fields(const Layers& layers, const Stacking& stacking, std::string& out) {
  out += R"(,"order":)";
  append_array(std::span(stacking.order).first(layers.side), out);
  out += R"(,"turns":)";
  append_array(std::span(stacking.turns).first(layers.side), out);
  out += R"(,"path":[)";
  for (const Cell at : shortest_path(stacked(layers, stacking))) {
    if (out.back() == ']') out += ',';
    append_array(std::array{at.level, at.row, at.column}, out);
  }
  out += ']';
}

}  // namespace puzzlebench
