#include <fmt/format.h>

#include <algorithm>
#include <cstring>
#include <limits>

#include "puzzlebench/core/bricks/bricks.hpp"
#include "puzzlebench/core/text/scanner.hpp"
#include "puzzlebench/core/text/writer.hpp"

namespace puzzlebench {

using namespace bricks;

namespace {

struct Size {
  std::string_view name;
  std::string_view meaning;
  int Board::* member;
  int greatest;
};

constexpr std::array<Size, 3> kSizes{{
    {"N", "the number of shots", &Board::shots, kMaxShots},
    {"W", "the width", &Board::width, kMaxSide},
    {"H", "the height", &Board::height, kMaxSide},
}};

/// Reads "2 5 4" or "N=2 W=5 H=4", and returns whether any was named. Those may come in any order.
bool read_sizes(Scanner& scanner, Board& board) {
  bool any_named = false;
  std::array<Size, 3> sizes = kSizes;
  const auto is_named = [&](const Size& size) { return scanner.take_name(size.name); };
  for (std::span left(sizes.data(), sizes.size()); !left.empty(); left = left.subspan(1)) {
    const bool wraps = any_named && !scanner.line_has_value() && scanner.has_value();
    if (const auto named = std::ranges::find_if(left, is_named); named != left.end()) {
      std::rotate(left.begin(), named, std::next(named));
      any_named = true;
    } else if (wraps) {
      scanner.fail(fmt::format("{}=, as the sizes above are named", left.front().name));
    }
    const Size& size = left.front();
    std::uint64_t value = 0;
    if (!scanner.take_number(1, size.greatest, value))
      scanner.fail(fmt::format("{}, {}, from 1 to {}", size.name, size.meaning, size.greatest));
    board.*size.member = static_cast<int>(value);
  }
  return any_named;
}

/// Named sizes may be only a title, above the same sizes as the judge writes them.
void skip_repeated_sizes(Scanner& scanner, const Board& board) {
  const auto takes_sizes = [&](Scanner& line) {
    std::uint64_t same = 0;
    return std::ranges::all_of(kSizes, [&](const Size& size) {
      return line.take_number(board.*size.member, board.*size.member, same);
    });
  };
  if (Scanner line = scanner.peek_line(); takes_sizes(line) && !line.line_has_value())
    takes_sizes(scanner);
}

/// Brackets that open at a row hold that row, or else all the rows.
void check_brackets(Scanner& scanner, const Board& board, int row) {
  const auto values = static_cast<int>(scanner.values_in_brackets());
  if (values == 0 || values == board.width || (row == 1 && values == board.width * board.height))
    return;
  scanner.fail(fmt::format("W = {} values in row {}", board.width, row),
               fmt::format("{} in its brackets{}", values,
                           values == board.height ? "; W and H may be swapped" : ""));
}

/// Counts the boards on the rest of a line. Returns nothing unless whole boards fill it exactly.
std::optional<std::uint64_t> boards_on(Scanner line) try {
  std::uint64_t count = 0;
  for (Board board; line.line_has_value(); ++count) Bricks::read(line, board);
  return count;
} catch (const InputError&) {
  return std::nullopt;
}

/// Whether a line starts with a named size, or has three values before its end or a row's brackets.
bool starts_with_sizes(Scanner line) {
  if (std::ranges::any_of(kSizes, [&](const Size& size) { return line.take_name(size.name); }))
    return true;
  if (line.values_on_line(kSizes.size() + 1) == kSizes.size()) return true;
  std::uint64_t value = 0;
  const auto takes = [&](const Size& size) { return line.take_number(1, size.greatest, value); };
  return std::ranges::all_of(kSizes, takes) && line.values_in_brackets() > 0;
}

/// Whether the first line starts with a board's sizes, and not with a count. A line of whole boards
/// does, unless it also reads as a count and that many boards.
bool starts_without_count(Scanner& scanner) {
  constexpr std::size_t kCountAndSizes = kSizes.size() + 1;
  if (starts_with_sizes(scanner.peek_line())) return true;
  if (scanner.values_on_line(kCountAndSizes + 1) <= kCountAndSizes ||
      !boards_on(scanner.peek_line()))
    return false;

  Scanner line = scanner.peek_line();
  std::uint64_t count = 0;
  if (!line.take_number(1, kMaxShots, count) || boards_on(std::move(line)) != count) return true;
  scanner.doubt(
      "this line is read as a count and its boards, but could be boards without a count; "
      "put each count and each 'N W H' on a line of its own");
  return false;
}

/// A line may hold several rows, so a board whose W and H are swapped can read without an error.
void doubt_swapped_sides(Scanner& scanner, const Board& board) {
  if (board.width == board.height || !scanner.has_value()) return;
  const auto height = static_cast<std::size_t>(board.height);
  if (scanner.values_on_line(height + 1) != height || scanner.values_in_brackets() > 0) return;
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
[[gnu::always_inline]] inline TidyHeader tidy_header(std::string_view text) {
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
  if (starts_without_count(scanner)) return std::nullopt;
  std::uint64_t count = 0;
  if (!scanner.take_number(0, std::numeric_limits<std::uint64_t>::max(), count)) {
    scanner.fail("the number of cases");
  }
  return count;
}

void Bricks::read(Scanner& scanner, Board& board) {
  board = {};
  const bool named = read_sizes(scanner, board);
  if (!scanner.line_has_value() && scanner.has_value()) {
    if (named) skip_repeated_sizes(scanner, board);
    doubt_swapped_sides(scanner, board);
  }
  for (int row = 1; row <= board.height; ++row) {
    if (!scanner.has_value()) scanner.fail(fmt::format("row {} of {}", row, board.height));
    check_brackets(scanner, board, row);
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
  // The board is cleared in quarters, each of which compiles to a few stores. Clearing it all at
  // once, or only the rows that decoding leaves alone, would take a slow string instruction or a
  // call.
  constexpr std::ptrdiff_t kQuarter = kMaxSide / 4;
#pragma GCC unroll 4
  for (int quarter = 0; quarter < 4; ++quarter) {
    std::memset(&board.cells[kQuarter * quarter], 0, kQuarter * sizeof(DigitRow));
  }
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
