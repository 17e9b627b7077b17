#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "puzzlebench/bench/puzzle/adapter.hpp"

namespace puzzlebench {

/// The puzzles, variants and families that the commands know: the built-in ones, and any that a
/// program adds. The strings and tables that it is given must outlive it. Each addition throws
/// Error, and changes nothing, if a name is taken or what is added is incomplete.
class Catalog {
 public:
  Catalog();

  /// The kit needs parameters and a family for the puzzle's instances to be generated.
  template <Puzzle P>
  void add_puzzle(const Kit<P>& tools = {}) {
    const PuzzleTables<P> tables{tools};
    check_rows(tables);
    insert(std::make_shared<Adapter<P>>(tables));
  }

  template <Puzzle P>
  void add(const Variant<P>& variant) {
    PuzzleTables<P> tables = tables_of<P>();
    tables.variants.push_back(variant);
    check_rows(tables);
    replace(std::make_shared<Adapter<P>>(tables));
  }

  /// The family takes its parameters from among the puzzle's.
  template <Puzzle P>
  void add_family(const Family<P>& family) {
    PuzzleTables<P> tables = tables_of<P>();
    tables.families.push_back(family);
    check_rows(tables);
    replace(std::make_shared<Adapter<P>>(tables));
  }

  template <Puzzle P>
  [[nodiscard]] std::span<const Variant<P>> variants() const {
    return tables_of<P>().variants;
  }

  template <Puzzle P>
  [[nodiscard]] const Variant<P>& find(std::string_view name) const {
    return find_named(variants<P>(), name, std::string(P::name) + " variant");
  }

  [[nodiscard]] Puzzles puzzles() const;

 private:
  using Entry = std::shared_ptr<const AnyPuzzle>;

  template <Puzzle P>
  [[nodiscard]] const PuzzleTables<P>& tables_of() const {
    return dynamic_cast<const Adapter<P>&>(find_puzzle(puzzles(), P::name)).tables();
  }

  template <Puzzle P>
  static void check_rows(const PuzzleTables<P>& tables) {
    for (const Variant<P>& row : tables.variants) {
      if (row.solve == nullptr) throw Error("the variant " + quote(row.name) + " needs a solver");
    }
    for (const Family<P>& row : tables.families) {
      if (row.attempt == nullptr)
        throw Error("the family " + quote(row.name) + " needs a function");
    }
  }

  void insert(Entry puzzle);
  void replace(Entry puzzle);

  std::vector<Entry> puzzles_;
};

}  // namespace puzzlebench
