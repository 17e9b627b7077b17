#pragma once

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <optional>

#include "puzzlebench/bench/cli/command.hpp"
#include "puzzlebench/core/support/number.hpp"

// The kinds of value that flags take, and how each is checked.

namespace puzzlebench::values {

template <class Number>
[[nodiscard]] Number checked(const std::string& text, Number least, Number greatest) {
  const std::optional<Number> number = to_number<Number>(text);
  if (number && *number >= least && *number <= greatest) return *number;
  throw Error(fmt::format("expected a {}number from {} to {}, found {}",
                          std::integral<Number> ? "whole " : "", least, greatest, quote(text)));
}

inline Value on(bool& target) {
  return {"", Value::Count::none, [&target](const std::string&) { target = true; }};
}

inline Value text(std::string label, std::string& target, Words choices = {}) {
  const auto take = [&target](const std::string& value) {
    if (value.empty()) throw Error("expected a value, found an empty word");
    target = value;
  };
  return {std::move(label), Value::Count::one, take, target, std::move(choices)};
}

template <class Number>
Value number(std::string label, Number& target, std::type_identity_t<Number> least,
             std::type_identity_t<Number> greatest) {
  return {std::move(label), Value::Count::one,
          [=, &target](const std::string& value) { target = checked(value, least, greatest); },
          target < least ? "" : fmt::to_string(target)};
}

template <class Number>
Value number(std::string label, std::optional<Number>& target, std::type_identity_t<Number> least,
             std::type_identity_t<Number> greatest) {
  return {std::move(label), Value::Count::one,
          [=, &target](const std::string& value) { target = checked(value, least, greatest); }};
}

/// A flag that fills a list. The first value that is given replaces the default.
template <class Item>
Value list(std::string label, Value::Count count, std::vector<Item>& target, const auto& convert) {
  auto take = [&target, convert, fresh = true](const std::string& value) mutable {
    if (std::exchange(fresh, false)) target.clear();
    target.push_back(convert(value));
  };
  return {std::move(label), count, take, fmt::to_string(fmt::join(target, ","))};
}

inline Value texts(std::string label, Value::Count count, Words& target, Words choices = {}) {
  Value value = list(std::move(label), count, target, std::identity());
  value.choices = std::move(choices);
  return value;
}

inline Value numbers(std::vector<int>& target, int least, int greatest) {
  return list("N,...", Value::Count::commas, target,
              [=](const std::string& value) { return checked(value, least, greatest); });
}

/// The same value, refusing what is not among its choices.
inline Value closed(Value value) {
  value.take = [take = value.take, choices = value.choices](const std::string& name) {
    if (std::ranges::count(choices, name) == 0) {
      throw Error(
          fmt::format("unknown name {}; choose from: {}", quote(name), fmt::join(choices, ", ")));
    }
    take(name);
  };
  return value;
}

inline Value choice(std::string& target, const Words& choices) {
  return closed(text(fmt::to_string(fmt::join(choices, "|")), target, choices));
}

inline Value shard(Shard& target) {
  const auto take = [&target](const std::string& value) {
    const std::size_t slash = std::min(value.find('/'), value.size());
    target.index = to_number<std::uint32_t>(value.substr(0, slash)).value_or(0);
    target.count =
        to_number<std::uint32_t>(value.substr(std::min(slash + 1, value.size()))).value_or(0);
    if (target.index < 1 || target.index > target.count) {
      throw Error("expected I/N with I from 1 to N, such as 2/8, found " + quote(value));
    }
  };
  return {"I/N", Value::Count::one, take};
}

}  // namespace puzzlebench::values
