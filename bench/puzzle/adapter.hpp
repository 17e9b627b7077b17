#pragma once

#include <algorithm>
#include <memory>
#include <string>
#include <vector>

#include "puzzlebench/bench/puzzle/adapted_solving.hpp"
#include "puzzlebench/bench/puzzle/adapted_sources.hpp"
#include "puzzlebench/generators/datasets/strict.hpp"
#include "puzzlebench/generators/suites/shrink.hpp"
#include "puzzlebench/generators/suites/suite.hpp"

namespace puzzlebench {

/// What a catalog holds of a puzzle.
template <Puzzle P>
struct PuzzleTables {
  Kit<P> kit;
  std::vector<Variant<P>> variants{P::variants().begin(), P::variants().end()};
  /// These include added families. Suites use only the kit's, so that adding one changes no suite.
  std::vector<Family<P>> families{kit.families.begin(), kit.families.end()};
};

// NOLINTBEGIN(portability-template-virtual-member-function): adapter.cpp instantiates them all.

/// Implements AnyPuzzle for the puzzle P.
template <Puzzle P>
class Adapter final : public AnyPuzzle {
 public:
  explicit Adapter(PuzzleTables<P> tables) : tables_(std::move(tables)), full_kit_(tables_.kit) {
    full_kit_.families = tables_.families;
    for (const Variant<P>& row : tables_.variants) {
      variants_.push_back({row.name, row.summary, row.work_unit, row.sweep != nullptr,
                           row.takes_split_depth, variants_.size()});
    }
    for (const Family<P>& row : tables_.families) {
      families_.push_back({row.name, row.summary, row.defaults, row.editable});
    }
    for (const Mistake<P>& row : tables_.kit.mistakes) {
      mistakes_.push_back({row.name, row.summary, mistakes_.size()});
    }
  }
  Adapter(const Adapter&) = delete;
  Adapter& operator=(const Adapter&) = delete;

  [[nodiscard]] const PuzzleTables<P>& tables() const { return tables_; }

  [[nodiscard]] std::string_view name() const override { return P::name; }

  [[nodiscard]] std::span<const VariantInfo> variants() const override { return variants_; }

  [[nodiscard]] const VariantInfo& variant_in(Role role) const override {
    return variant(puzzlebench::variant_in<P>(role).name);
  }

  [[nodiscard]] std::string_view root_task() const override {
    if constexpr (requires { P::root_task; }) return P::root_task;
    return {};
  }

  [[nodiscard]] std::unique_ptr<Solving> prepare(const VariantInfo& variant,
                                                 Instances instances) const override {
    return std::make_unique<AdaptedSolving<P>>(tables_.variants[variant.index],
                                               std::move(instances));
  }

  [[nodiscard]] Instances join(std::span<const Instances> parts) const override {
    std::vector<Instance> all;
    for (const Instances& part : parts) all.insert(all.end(), each(part).begin(), each(part).end());
    return Instances(std::move(all));
  }

  [[nodiscard]] std::unique_ptr<InstanceReader> open(Source source) const override {
    return std::make_unique<AdaptedReader<P>>(std::move(source));
  }

  [[nodiscard]] std::string to_text(const Instances& instances) const override {
    return puzzlebench::to_text<P>(each(instances));
  }

  [[nodiscard]] std::string answers_text(std::span<const int> answers) const override {
    return puzzlebench::answers_text<P>(answers);
  }

  [[nodiscard]] bool numbered() const override { return P::numbered; }

  [[nodiscard]] std::string size_label(const Instances& one) const override {
    return P::size_label(only(one));
  }

  [[nodiscard]] std::vector<Feature> features(const Instances& one) const override {
    if constexpr (requires { std::vector<Feature>(P::features(only(one))); })
      return P::features(only(one));
    return {};
  }

  [[nodiscard]] std::string canonical_text(const Instances& one) const override {
    std::string text;
    P::write(P::canonical(only(one)), text);
    return text;
  }

  [[nodiscard]] bool can_draw() const override { return Drawn<P>; }

  [[nodiscard]] std::string draw(const Instances& one) const override {
    if constexpr (Drawn<P>) return P::draw(only(one));
    return to_text(one);
  }

  [[nodiscard]] std::string draw_solution(const Instances& one, Ink ink) const override {
    if constexpr (Drawn<P>) {
      const OutcomeOf<P> outcome = puzzlebench::solve<P>(fast_variant<P>(), only(one));
      if (outcome.answer != kNoSolution) return P::draw_solution(only(one), outcome.solution, ink);
    }
    return {};
  }

  [[nodiscard]] std::span<const Parameter> parameters() const override {
    return tables_.kit.parameters;
  }

  [[nodiscard]] std::span<const FamilyInfo> families() const override { return families_; }

  [[nodiscard]] std::unique_ptr<InstanceMaker> generator(const Request& request,
                                                         Seconds patience) const override {
    return std::make_unique<AdaptedMaker<P>>(generator_for(request, patience));
  }

  [[nodiscard]] std::unique_ptr<Mining> miner(const MiningPlan& plan) const override {
    if (tables_.kit.mutate == nullptr) throw missing("way to edit an instance");
    auto mining = std::make_unique<AdaptedMining<P>>(generator_for(plan.start, plan.patience),
                                                     tables_.variants[plan.variant.index], plan);
    if (plan.against) mining->divide_by_work_of(tables_.variants[plan.against->index]);
    return mining;
  }

  [[nodiscard]] bool has_judge() const override { return Judged<P>; }

  [[nodiscard]] std::optional<std::string> beyond_judge(const Instances& one) const override {
    if constexpr (Judged<P>) return P::beyond_judge(only(one));
    return std::nullopt;
  }

  [[nodiscard]] JudgeLimits judge_limits() const override {
    if constexpr (Judged<P>) return P::judge;
    throw missing("judge");
  }

  [[nodiscard]] std::optional<std::string> first_departure(std::string_view start,
                                                           const Instances& first,
                                                           std::uint64_t count) const override {
    if constexpr (Judged<P>) return puzzlebench::first_departure<P>(start, each(first), count);
    throw missing("judge");
  }

  [[nodiscard]] Instances trivial() const override {
    if constexpr (Judged<P>) return Instances(std::vector{tables_.kit.trivial});
    throw missing("judge");
  }

  [[nodiscard]] double effort(const Instances& file) const override {
    const auto effort_of = tables_.kit.effort;
    double sum = 0;
    for (const Instance& one : each(file)) sum += effort_of != nullptr ? effort_of(one) : 1;
    return sum;
  }

  [[nodiscard]] std::string_view doubt(const Instances& one) const override {
    return tables_.kit.doubt != nullptr ? tables_.kit.doubt(only(one)) : "";
  }

  [[nodiscard]] std::vector<TestFile> suite(std::uint64_t seed,
                                            const Workers& workers) const override {
    if constexpr (Judged<P>) {
      std::vector<TestFile> files;
      for (Test<P>& test : make_suite<P>(seed, workers, tables_.kit)) {
        files.push_back(file_of(std::move(test)));
      }
      return files;
    }
    throw missing("judge");
  }

  [[nodiscard]] std::function<TestFile(std::uint64_t)> fresh_tests(
      std::uint64_t seed) const override {
    if (tables_.kit.families.empty()) throw missing("family");
    if constexpr (Judged<P>) {
      return [tests = tests_beyond_suite<P>(seed, tables_.kit)](std::uint64_t index) {
        return file_of(tests(index));
      };
    }
    throw missing("judge");
  }

  [[nodiscard]] Instances shrink(const Instances& file, FunctionRef<bool(const Instances&)> fails,
                                 FunctionRef<bool(const Instances&)> go_on) const override {
    if constexpr (Judged<P>) {
      using View = std::span<const Instance>;
      Shrinker<P> shrinker([&](View cases) { return fails(Instances(cases)); },
                           [&](View cases) { return go_on(Instances(cases)); }, tables_.kit);
      return Instances(shrinker.shrink({each(file).begin(), each(file).end()}));
    }
    throw missing("judge");
  }

  [[nodiscard]] std::span<const MistakeInfo> mistakes() const override { return mistakes_; }

  [[nodiscard]] bool prints(const MistakeInfo& mistake, const Instances& file,
                            std::span<const int> answers) const override {
    return tables_.kit.mistakes[mistake.index].prints(each(file), answers);
  }

  [[nodiscard]] std::vector<int> mistaken_answers(const MistakeInfo& mistake,
                                                  const Instances& file) const override {
    return tables_.kit.mistakes[mistake.index].answers(each(file));
  }

  [[nodiscard]] std::string_view judge_sizes() const override { return tables_.kit.judge_sizes; }

 private:
  using Instance = InstanceOf<P>;

  static std::span<const Instance> each(const Instances& all) { return all.as<Instance>(); }
  static const Instance& only(const Instances& one) { return each(one).front(); }

  static TestFile file_of(Test<P> test) {
    return {std::move(test.purpose), Instances(std::move(test.cases)), std::move(test.answers)};
  }

  [[nodiscard]] Generator<P> generator_for(Request request, Seconds patience) const {
    if (families_.empty()) throw missing("family");
    if (request.family.empty()) request.family = families_.front().name;
    Generator<P> generator(request, patience, full_kit_);
    generator.require_feasible();
    return generator;
  }

  PuzzleTables<P> tables_;
  Kit<P> full_kit_;
  std::vector<VariantInfo> variants_;
  std::vector<FamilyInfo> families_;
  std::vector<MistakeInfo> mistakes_;
};

// NOLINTEND(portability-template-virtual-member-function)

extern template class Adapter<Bricks>;
extern template class Adapter<Maze>;

}  // namespace puzzlebench
