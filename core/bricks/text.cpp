#include <fmt/format.h>

#include <algorithm>
#include <limits>

#include "puzzlebench/core/bricks/bricks.hpp"
#include "puzzlebench/core/text/scanner.hpp"
#include "puzzlebench/core/text/writer.hpp"

namespace puzzlebench {

using namespace bricks;

namespace {

int read_size(Scanner& scanner, std::string_view what, int greatest) {
  std::uint64_t size = 0;
  if (!scanner.take_number(1, greatest, size)) {
    scanner.fail(fmt::format("{}, from 1 to {}", what, greatest));
  }
  return static_cast<int>(size);
}

/// A line may hold several rows, so a board whose W and H are swapped can read without an error.
void doubt_swapped_sides(Scanner& scanner, const Board& board) {
  if (board.width == board.height || scanner.line_has_value() || !scanner.has_value()) return;
  const auto height = static_cast<std::size_t>(board.height);
  if (scanner.values_on_line(height + 1) != height) return;
  scanner.doubt(
      fmt::format("W and H may be swapped: this line has {} values, and is read as rows "
                  "of W = {}; if it is one row, write '{} {} {}' above it",
                  height, board.width, board.shots, height, board.width));
}

struct TidyHeader {
  int shots = 0;
  int width = 0;
  int height = 0;
  std::uint32_t bytes = 0;  // 0 if the line is not a tidy header.
};

/// Reads "N W H\n". Sizes vary from case to case, so their lengths are found without branches.
TidyHeader tidy_header(std::string_view text) {
  const char* at = text.data();
  bool tidy = true;
  const auto field = [&](char separator) {
    const auto first = static_cast<unsigned>(at[0] - '0');
    const auto second = static_cast<unsigned>(at[1] - '0');
    const unsigned two_digits = second <= 9 ? 1 : 0;
    const unsigned value = first + two_digits * (9 * first + second);
    at += 2 + two_digits;
    tidy &= first <= 9;
    tidy &= value - 1 < kMaxSide;
    tidy &= at[-1] == separator;
    return static_cast<int>(value);
  };
  static_assert(kMaxShots == kMaxSide);
  const TidyHeader header{field(' '), field(' '), field('\n'),
                          static_cast<std::uint32_t>(at - text.data())};
  return tidy && header.bytes <= text.size() ? header : TidyHeader{};
}

}  // namespace

std::optional<std::uint64_t> Bricks::read_count(Scanner& scanner) {
  if (scanner.values_on_line(4) == 3) return std::nullopt;
  std::uint64_t count = 0;
  if (!scanner.take_number(0, std::numeric_limits<std::uint64_t>::max(), count)) {
    scanner.fail("the number of cases");
  }
  return count;
}

void Bricks::read(Scanner& scanner, Board& board) {
  board = {};
  board.shots = read_size(scanner, "N, the number of shots", kMaxShots);
  board.width = read_size(scanner, "W, the width", kMaxSide);
  board.height = read_size(scanner, "H, the height", kMaxSide);
  doubt_swapped_sides(scanner, board);
  for (int row = 1; row <= board.height; ++row) {
    if (!scanner.has_value()) scanner.fail(fmt::format("row {} of {}", row, board.height));
    for (int column = 0; column < board.width; ++column) {
      std::uint64_t power = 0;
      if (!scanner.take_number(0, kMaxPower, power)) {
        scanner.fail(fmt::format("a brick from 0 to {} (value {} of {} in row {} of {})", kMaxPower,
                                 column + 1, board.width, row, board.height));
      }
      board.cells[board.height - row][column] = static_cast<std::uint8_t>(power);
    }
  }
}

TidyExtent Bricks::tidy_extent(std::string_view text) {
  const TidyHeader header = tidy_header(text);
  return {header.bytes + 2 * header.width * header.height,
          static_cast<std::uint32_t>(header.height + 1)};
}

bool Bricks::decode_tidy(std::string_view text, Board& board) {
  const TidyHeader header = tidy_header(text);
  board.shots = header.shots;
  board.width = header.width;
  board.height = header.height;
  // Decoding overwrites the other rows, and clearing them all would cost as much again.
  std::fill(board.cells.begin() + board.height, board.cells.end(), DigitRow{});
  return decode_tidy_rows(text.substr(header.bytes), board.width, board.height, kMaxPower,
                          board.cells.data());
}

void Bricks::write(const Board& board, std::string& out) {
  for (const int size : {board.shots, board.width, board.height}) {
    append_number(size, out);
    out += ' ';
  }
  out.back() = '\n';
  append_tidy_rows(board.cells.data(), board.width, board.height, out);
}

void Bricks::write_json_fields(const Board& /*board*/, const Shots& shots, std::string& out) {
  out += R"(,"shots":)";
  append_array(shots, out);
}

}  // namespace puzzlebench
