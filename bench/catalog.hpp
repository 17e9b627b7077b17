#pragma once

#include <algorithm>
#include <span>
#include <string>
#include <tuple>
#include <vector>

#include "puzzlebench/core/puzzles.hpp"

namespace puzzlebench {

/// The variants that the commands know: the built-in ones, and any that a program adds.
class Catalog {
 public:
  Catalog() {
    for_each_puzzle([this]<Puzzle P>(P) {
      for (const Variant<P>& variant : P::variants()) add<P>(variant);
    });
  }

  /// The variant's strings must outlive the catalog. Throws Error if its name is taken.
  template <Puzzle P>
  void add(const Variant<P>& variant) {
    auto& table = std::get<Table<P>>(tables_);
    if (variant.name.empty() || variant.solve == nullptr ||
        std::ranges::count(table, variant.name, &Variant<P>::name) > 0) {
      throw Error("the variant " + quote(variant.name) + " needs a name of its own and a solver");
    }
    table.push_back(variant);
  }

  template <Puzzle P>
  [[nodiscard]] std::span<const Variant<P>> variants() const {
    return std::get<Table<P>>(tables_);
  }

  template <Puzzle P>
  [[nodiscard]] const Variant<P>& find(std::string_view name) const {
    return find_named(variants<P>(), name, std::string(P::name) + " variant");
  }

 private:
  template <class P>
  using Table = std::vector<Variant<P>>;

  PerPuzzle<Table> tables_;
};

}  // namespace puzzlebench
