#pragma once

#include <array>
#include <map>
#include <span>
#include <string>
#include <string_view>

namespace puzzlebench {

/// Whole numbers from `least` to `greatest`.
struct Range {
  int least = 0;
  int greatest = 0;

  [[nodiscard]] bool contains(int value) const { return least <= value && value <= greatest; }
  bool operator==(const Range&) const = default;
};

enum class Unit {
  count,
  share,  ///< A fraction, which is written as 0.25 or 25%, and held in parts of kWhole.
};

/// A size or density that families take. Each instance draws its own value from a Range.
struct Parameter {
  std::string_view name;
  std::string_view summary;
  Unit unit;
  Range limits;
};

/// What --answer takes.
inline constexpr Parameter kAnswerParameter{"answer", "", Unit::count, {-1, 999'999}};

/// Reads "VALUE" or "LO..HI". Throws Error.
[[nodiscard]] Range parse_range(const Parameter& parameter, std::string_view text);

/// Values as the user wrote them, by parameter name.
using Arguments = std::map<std::string, std::string, std::less<>>;

/// Reads "NAME=VALUE NAME=VALUE", the form that the built-in tables use.
[[nodiscard]] Arguments split_arguments(std::string_view text);

/// A range for each of a puzzle's parameters, in the order of its table.
using Settings = std::array<Range, 8>;

/// Parses `defaults`, and overrides them with `given`. Throws Error for a parameter without a
/// default, since `family` does not take it.
[[nodiscard]] Settings settle(std::span<const Parameter> parameters, std::string_view family,
                              std::string_view defaults, const Arguments& given);

/// Returns a warning that editing towards an answer may change the fractions in `given`, or an
/// empty string if it has none.
[[nodiscard]] std::string edited_shares(std::span<const Parameter> parameters,
                                        const Arguments& given);

}  // namespace puzzlebench
