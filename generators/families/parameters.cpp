#include "puzzlebench/generators/families/parameters.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <optional>
#include <vector>

#include "puzzlebench/core/support/named.hpp"
#include "puzzlebench/core/support/number.hpp"
#include "puzzlebench/generators/families/random.hpp"

namespace puzzlebench {
namespace {

/// Moves the decimal point in the text itself, so that the result is exact.
std::optional<int> parse_fraction(std::string_view text) {
  const bool percent = text.ends_with('%');
  if (percent) text.remove_suffix(1);
  if (text.find_first_of("0123456789") == std::string_view::npos) return std::nullopt;
  const std::size_t places = percent ? 2 : 4;
  const std::size_t point = std::min(text.find('.'), text.size());
  const std::string_view fraction = text.substr(std::min(point + 1, text.size()));
  if (fraction.size() > places) return std::nullopt;
  return to_number<int>(fmt::format("{}{:0<{}}", text.substr(0, point), fraction, places));
}

}  // namespace

Range parse_range(const Parameter& parameter, std::string_view text) {
  const bool is_fraction = parameter.unit == Unit::share;
  const auto value = [&](std::string_view part) {
    const std::optional<int> number = is_fraction ? parse_fraction(part) : to_number<int>(part);
    if (number && parameter.limits.contains(*number)) return *number;
    const std::string expected =
        is_fraction ? "a fraction from 0 to 1, such as 0.25 or 25%"
                    : fmt::format("a whole number from {} to {}", parameter.limits.least,
                                  parameter.limits.greatest);
    throw Error(fmt::format("{}: expected {}, or a range LO..HI of them, found {}", parameter.name,
                            expected, quote(text)));
  };
  const std::size_t dots = text.find("..");
  const int least = value(text.substr(0, dots));
  const int greatest = dots == std::string_view::npos ? least : value(text.substr(dots + 2));
  if (least > greatest) {
    throw Error(fmt::format("{}: the range {} ends before it starts", parameter.name, quote(text)));
  }
  return {least, greatest};
}

Arguments split_arguments(std::string_view text) {
  Arguments arguments;
  while (!text.empty()) {
    const std::string_view word = text.substr(0, text.find(' '));
    const std::size_t equals = word.find('=');
    arguments.emplace(word.substr(0, equals), word.substr(equals + 1));
    text.remove_prefix(std::min(text.size(), word.size() + 1));
  }
  return arguments;
}

Settings settle(std::span<const Parameter> parameters, std::string_view family,
                std::string_view defaults, const Arguments& given) {
  Arguments arguments = split_arguments(defaults);
  for (const auto& [name, value] : given) {
    if (!arguments.contains(name)) {
      std::vector<std::string_view> taken;
      for (const auto& argument : arguments) taken.emplace_back(argument.first);
      throw Error(fmt::format("the family {} has no parameter {}; it takes: {}", quote(family),
                              quote(name), fmt::join(taken, ", ")));
    }
    arguments[name] = value;
  }
  Settings settings{};
  for (const auto& [name, value] : arguments) {
    const Parameter& parameter = find_named(parameters, name, "parameter");
    settings.at(&parameter - parameters.data()) = parse_range(parameter, value);
  }
  return settings;
}

std::string edited_shares(std::span<const Parameter> parameters, const Arguments& given) {
  std::vector<std::string_view> fractions;
  for (const Parameter& parameter : parameters) {
    if (parameter.unit == Unit::share && given.contains(parameter.name))
      fractions.push_back(parameter.name);
  }
  if (fractions.empty()) return {};
  return fmt::format(
      "where --answer is rare, instances are edited until they have it, and may then stray from "
      "--{}",
      fmt::join(fractions, " and --"));
}

}  // namespace puzzlebench
