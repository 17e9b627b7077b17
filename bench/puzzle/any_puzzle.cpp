#include "puzzlebench/bench/puzzle/any_puzzle.hpp"

namespace puzzlebench {

const VariantInfo& AnyPuzzle::variant(std::string_view name) const {
  if (name.empty()) return variant_in(Role::quickest);
  return find_named(variants(), name, std::string(this->name()) + " variant");
}

std::vector<Result> AnyPuzzle::solve(const VariantInfo& variant, const Instances& instances,
                                     const Workers& workers, const Plan& plan) const {
  const std::unique_ptr<Solving> solving = prepare(variant, instances);
  solving->run(workers, plan);
  return solving->results();
}

std::vector<int> AnyPuzzle::answers(const Instances& instances) const {
  std::vector<int> answers;
  answers.reserve(instances.size());
  for (const Result& result : solve(variant_in(Role::quickest), instances, Workers())) {
    answers.push_back(result.answer);
  }
  return answers;
}

Instances AnyPuzzle::pick(const Instances& from, std::span<const std::size_t> places) const {
  std::vector<Instances> parts;
  parts.reserve(places.size());
  for (const std::size_t place : places) parts.push_back(from[place]);
  return join(parts);
}

Error AnyPuzzle::missing(std::string_view part) const {
  return Error{"the puzzle " + std::string(name()) + " has no " + std::string(part) +
               ", which this command needs"};
}

const AnyPuzzle& find_puzzle(const Puzzles& puzzles, std::string_view name) {
  std::vector<Named<const AnyPuzzle*>> table;
  for (const AnyPuzzle* puzzle : puzzles) table.push_back({puzzle->name(), puzzle});
  return *find_named(table, name, "puzzle").value;
}

}  // namespace puzzlebench
