#pragma once

#include <ranges>
#include <string>
#include <string_view>

#include "puzzlebench/core/support/error.hpp"

namespace puzzlebench {

/// The `name` of each row of a table, joined by commas.
template <std::ranges::range Table>
[[nodiscard]] std::string names_of(const Table& table) {
  std::string names;
  for (const auto& row : table) names.append(names.empty() ? "" : ", ").append(row.name);
  return names;
}

/// Returns the row called `name`. For an unknown name, throws an Error that lists the known ones.
template <std::ranges::range Table>
[[nodiscard]] const auto& find_named(const Table& table, std::string_view name,
                                     std::string_view kind) {
  for (const auto& row : table) {
    if (row.name == name) return row;
  }
  throw Error("unknown " + std::string(kind) + " " + quote(name) +
              "; choose from: " + names_of(table));
}

/// A table row that gives an enumerator its public name.
template <class Value>
struct Named {
  std::string_view name;
  Value value;
};

template <std::ranges::range Table, class Value>
[[nodiscard]] constexpr std::string_view name_in(const Table& table, Value value) {
  for (const auto& row : table) {
    if (row.value == value) return row.name;
  }
  return {};
}

}  // namespace puzzlebench
