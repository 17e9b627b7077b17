#pragma once

#include <algorithm>
#include <iterator>
#include <string>
#include <vector>

#include "puzzlebench/generators/datasets/datasets.hpp"
#include "puzzlebench/generators/families/generator.hpp"

namespace puzzlebench {

inline constexpr std::size_t kMostSuiteTests = 60;

/// How many tests of a suite each known mistake must fail.
inline constexpr int kFailuresWanted = 3;

/// One input file within the judge's limits.
template <Puzzle P>
struct Test {
  std::string purpose;
  std::vector<InstanceOf<P>> cases;
  std::vector<int> answers = answers_to<P>(cases);

  [[nodiscard]] bool fails(const Mistake<P>& mistake) const {
    return !mistake.prints(cases, answers);
  }
};

/// An endless supply of tests from every family in turn, over all of the judge's sizes.
template <Puzzle P>
class FreshTests {
 public:
  explicit FreshTests(std::uint64_t seed) {
    for (const Family<P>& family : kit<P>().families) {
      generators_.emplace_back(
          Request{std::string(family.name), split_arguments(kit<P>().judge_sizes), "", seed});
    }
  }

  [[nodiscard]] Test<P> make(std::uint64_t index) const {
    const std::size_t family = index % generators_.size();
    const std::size_t cases = P::judge.cases_per_file;
    return {"the family " + std::string(kit<P>().families[family].name),
            generators_[family].make(index / generators_.size() * cases, cases, Workers())};
  }

 private:
  std::vector<Generator<P>> generators_;
};

/// Spread evenly over the data set.
template <Puzzle P>
[[nodiscard]] std::vector<Test<P>> mined_tests(const SuitePart& part, Random random) {
  const std::vector<InstanceOf<P>> pool = built_in_dataset<P>(part.arguments, Workers()).instances;
  std::vector<Test<P>> tests;
  tests.reserve(part.tests);
  for (std::size_t at = 0; at < part.tests; ++at) {
    const InstanceOf<P>& instance = pool[at * (pool.size() / part.tests)];
    tests.push_back({std::string(part.purpose), {kit<P>().disguise(instance, random)}});
  }
  return tests;
}

template <Puzzle P>
[[nodiscard]] std::vector<Test<P>> generated_tests(const SuitePart& part, Random random) {
  const std::size_t cases = part.cases != 0 ? part.cases : P::judge.cases_per_file;
  const Generator<P> generator({std::string(part.family), split_arguments(part.arguments),
                                std::string(part.answers), random.next()});
  std::vector<Test<P>> tests;
  for (std::uint64_t first = 0; tests.size() < part.tests; first += cases) {
    Test<P> test{std::string(part.purpose), generator.make(first, cases, Workers())};
    if (part.fails.empty() || test.fails(find_named(kit<P>().mistakes, part.fails, "mistake"))) {
      tests.push_back(std::move(test));
    }
  }
  return tests;
}

/// The tests that cover kinds of input.
template <Puzzle P>
[[nodiscard]] std::vector<Test<P>> planned_tests(std::uint64_t seed, const Workers& workers) {
  const std::span<const SuitePart> plan = kit<P>().suite;
  std::vector<std::vector<Test<P>>> parts(plan.size());
  workers.for_each(plan.size(), [&](std::size_t at) {
    parts[at] = plan[at].family.empty() ? mined_tests<P>(plan[at], Random(seed, at))
                                        : generated_tests<P>(plan[at], Random(seed, at));
  });
  std::vector<Test<P>> tests;
  for (auto& part : parts) std::ranges::move(part, std::back_inserter(tests));
  return tests;
}

/// The planned tests, and then more for each known mistake that fails too few of them. The plans
/// leave room for those within kMostSuiteTests.
template <Puzzle P>
[[nodiscard]] std::vector<Test<P>> make_suite(std::uint64_t seed, const Workers& workers) {
  std::vector<Test<P>> tests = planned_tests<P>(seed, workers);
  const std::span<const Mistake<P>> mistakes = kit<P>().mistakes;
  std::vector<int> owed(mistakes.size(), kFailuresWanted);
  workers.for_each(mistakes.size(), [&](std::size_t at) {
    for (auto test = tests.begin(); test != tests.end() && owed[at] > 0; ++test) {
      if (test->fails(mistakes[at])) --owed[at];
    }
  });

  const FreshTests<P> fresh(~seed);
  constexpr std::uint64_t kMostTries = 100'000;
  for (std::uint64_t index = 0; std::ranges::max(owed) > 0; ++index) {
    const std::size_t neediest = std::ranges::max_element(owed) - owed.begin();
    const std::string name(mistakes[neediest].name);
    if (index == kMostTries) {
      throw Error("this seed gives too few tests that fail the mistake " + name + "; try another");
    }
    Test<P> test = fresh.make(index);
    if (!test.fails(mistakes[neediest])) continue;
    for (std::size_t at = 0; at < mistakes.size(); ++at) {
      if (owed[at] > 0 && test.fails(mistakes[at])) --owed[at];
    }
    test.purpose = "aimed at the mistake " + name;
    tests.push_back(std::move(test));
  }
  return tests;
}

}  // namespace puzzlebench
