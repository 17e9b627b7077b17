#include "puzzlebench/bench/catalog.hpp"

#include <set>

namespace puzzlebench {
namespace {

/// A name may have no slash, because slashes separate the names within a benchmark's name.
void check_name(std::string_view name, const std::string& kind, std::set<std::string_view>& taken) {
  if (name.empty() || name.find('/') != std::string_view::npos || !taken.insert(name).second) {
    throw Error("the " + kind + " " + quote(name) + " needs a name of its own, without a slash");
  }
}

void check_names(const auto& table, const std::string& kind) {
  std::set<std::string_view> taken;
  for (const auto& row : table) check_name(row.name, kind, taken);
}

void check_tables(const AnyPuzzle& puzzle) {
  const std::string name = "the puzzle " + quote(puzzle.name());
  if (puzzle.variants().empty()) throw Error(name + " needs a variant");
  if (constexpr std::size_t kMost = std::tuple_size_v<Settings>;
      puzzle.parameters().size() > kMost) {
    throw Error(name + " has more than " + std::to_string(kMost) + " parameters");
  }
  check_names(puzzle.variants(), "variant");
  check_names(puzzle.families(), "family");
  check_names(puzzle.parameters(), "parameter");
  for (const FamilyInfo& family : puzzle.families()) {
    (void)puzzle.generator({std::string(family.name)}, kUnlimited);  // It checks the defaults.
  }
}

}  // namespace

Catalog::Catalog() {
  for_each_puzzle([this]<Puzzle P>(P) {
    puzzles_.push_back(std::make_shared<Adapter<P>>(PuzzleTables<P>{kit<P>()}));
  });
}

Puzzles Catalog::puzzles() const {
  Puzzles puzzles;
  for (const Entry& puzzle : puzzles_) puzzles.push_back(puzzle.get());
  return puzzles;
}

void Catalog::insert(Entry puzzle) {
  std::set<std::string_view> taken;
  for (const Entry& other : puzzles_) taken.insert(other->name());
  check_name(puzzle->name(), "puzzle", taken);
  check_tables(*puzzle);
  puzzles_.push_back(std::move(puzzle));
}

void Catalog::replace(Entry puzzle) {
  check_tables(*puzzle);
  const auto entry = std::ranges::find(puzzles_, puzzle->name(), &AnyPuzzle::name);
  *entry = std::move(puzzle);
}

}  // namespace puzzlebench
