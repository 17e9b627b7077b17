#pragma once

#include <algorithm>
#include <functional>
#include <iterator>
#include <vector>

// Operations on lists. Each returns a new vector, in the order of the items.

namespace puzzlebench::reporting {

template <class Range, class Function>
[[nodiscard]] auto mapped(const Range& items, Function function) {
  std::vector<std::remove_cvref_t<decltype(std::invoke(function, *items.begin()))>> results;
  std::ranges::transform(items, std::back_inserter(results), function);
  return results;
}

template <class Item, class Predicate>
[[nodiscard]] std::vector<Item> filtered(const std::vector<Item>& items, Predicate keep) {
  std::vector<Item> kept;
  std::ranges::copy_if(items, std::back_inserter(kept), keep);
  return kept;
}

/// The different values that `key` has for the items.
template <class Range, class Function = std::identity>
[[nodiscard]] auto distinct(const Range& items, Function key = {}) {
  decltype(mapped(items, key)) values;
  for (const auto& value : mapped(items, key)) {
    if (std::ranges::find(values, value) == values.end()) values.push_back(value);
  }
  return values;
}

/// A group of items for each value of `key`.
template <class Item, class Function>
[[nodiscard]] std::vector<std::vector<Item>> group_by(const std::vector<Item>& items,
                                                      Function key) {
  return mapped(distinct(items, key), [&](const auto& value) {
    return filtered(items, [&](const Item& item) { return std::invoke(key, item) == value; });
  });
}

template <class Range>
[[nodiscard]] auto pointers_to(const Range& items) {
  return mapped(items, [](const auto& item) { return &item; });
}

}  // namespace puzzlebench::reporting
