#include "puzzlebench/core/text/tidy.hpp"

#include <bit>

#include "puzzlebench/core/simd/dispatch.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "puzzlebench/core/text/tidy.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace puzzlebench::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

static_assert(std::endian::native == std::endian::little);

// A 16-bit lane holds a cell: its digit in the low byte and its separator in the high one. XOR
// with "0 ", or with "0\n" in the last column, leaves the digit's value if the cell is tidy, and
// something above 9 if it is not.
bool decode_rows(const char* text, int width, int height, int greatest, DigitRow* rows) {
  const hn::CappedTag<std::int16_t, DigitRow{}.size()> cells;
  const hn::Rebind<std::uint8_t, decltype(cells)> digits;
  const auto all = [&](int value) HWY_ATTR { return Set(cells, static_cast<std::int16_t>(value)); };
  const std::size_t line_bytes = 2 * static_cast<std::size_t>(width);

  auto least = Zero(cells);
  auto most = Zero(cells);
  for (std::size_t first = 0; first < DigitRow{}.size(); first += Lanes(cells)) {
    const auto column = Iota(cells, static_cast<std::int16_t>(first));
    const auto inside = VecFromMask(cells, Lt(column, all(width)));
    const auto zeros =
        IfThenElse(Eq(column, all(width - 1)), all('0' | '\n' << 8), all('0' | ' ' << 8));
    const char* line = text + 2 * first;
    for (int row = height - 1; row >= 0; --row, line += line_bytes) {
      const auto pairs = LoadU(cells, reinterpret_cast<const std::int16_t*>(line));
      const auto value = And(Xor(pairs, zeros), inside);
      least = Min(least, value);
      most = Max(most, value);
      StoreU(DemoteTo(digits, value), digits, &rows[row][first]);
    }
  }
  return AllFalse(cells, Or(Lt(least, Zero(cells)), Gt(most, all(greatest))));
}

}  // namespace
}  // namespace puzzlebench::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace puzzlebench {

bool decode_tidy_rows(std::string_view text, int width, int height, int greatest, DigitRow* rows) {
  static const auto decode = PUZZLEBENCH_FOR_ACTIVE_TARGET(decode_rows);
  const char* const start = std::to_address(text.begin());
  return decode(start, width, height, greatest, rows);
}

void append_tidy_rows(const DigitRow* rows, int width, int height, std::string& out) {
  // Each row is written at full width, which compiles to a few vector instructions, and the next
  // overwrites its excess.
  constexpr std::size_t kSide = std::tuple_size_v<DigitRow>;
  std::array<char, 2 * kSide * kSide> text;
  char* line = text.data();
  for (int row = height - 1; row >= 0; --row) {
    const DigitRow digits = rows[row];
    for (std::size_t column = 0; column < digits.size(); ++column) {
      line[2 * column] = static_cast<char>('0' + digits[column]);
      line[2 * column + 1] = ' ';
    }
    line += 2 * static_cast<std::size_t>(width);
    line[-1] = '\n';
  }
  out.append(text.data(), line);
}

}  // namespace puzzlebench
#endif
