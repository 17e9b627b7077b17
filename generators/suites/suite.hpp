#pragma once

#include <algorithm>
#include <functional>
#include <iterator>
#include <numeric>
#include <string>
#include <vector>

#include "puzzlebench/generators/datasets/datasets.hpp"
#include "puzzlebench/generators/families/generator.hpp"

namespace puzzlebench {

/// A suite's size. A released suite's bytes depend on it.
inline constexpr std::size_t kMostSuiteTests = 60;

/// Each mutant must fail this many tests of a suite, so that a real bug that differs a little from
/// it is still likely to be caught.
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
  /// The kit must outlive this.
  explicit FreshTests(std::uint64_t seed, const Kit<P>& tools = kit<P>())
      : families_(tools.tested_families != 0 ? tools.families.first(tools.tested_families)
                                             : tools.families) {
    if (families_.empty()) throw Error(std::string(P::name) + " has no family to make tests from");
    for (const Family<P>& family : families_) {
      generators_.emplace_back(
          Request{std::string(family.name), split_arguments(tools.judge_sizes), "", seed},
          kUnlimited, tools);
    }
  }

  [[nodiscard]] Test<P> make(std::uint64_t index) const {
    const std::size_t family = index % generators_.size();
    const std::size_t cases = P::judge.cases_per_file;
    return {"the family " + std::string(families_[family].name),
            generators_[family].make(index / generators_.size() * cases, cases, Workers())};
  }

 private:
  std::span<const Family<P>> families_;
  std::vector<Generator<P>> generators_;
};

/// Returns the test at `index` of an endless sequence that takes each probe in turn. The kit must
/// have a probe.
template <Puzzle P>
[[nodiscard]] Test<P> probing_test(std::uint64_t seed, std::uint64_t index, const Kit<P>& tools) {
  const Probe<P>& probe = tools.probes[index % tools.probes.size()];
  Random random(seed, index);  // NOLINT(misc-const-correctness): the probe draws from it.
  return {std::string(probe.purpose), probe.make(random)};
}

/// Returns the endless sequence of tests that a program gets after the suite. Most come from
/// probes, and now and then one from a family. The kit must outlive the result.
template <Puzzle P>
[[nodiscard]] std::function<Test<P>(std::uint64_t)> tests_beyond_suite(std::uint64_t seed,
                                                                       const Kit<P>& tools) {
  return [seed, &tools, fresh = FreshTests<P>(seed, tools)](std::uint64_t index) {
    const std::uint64_t cycle = tools.probes.size() + 1;
    if (index % cycle == cycle - 1) return fresh.make(index / cycle);
    return probing_test<P>(seed, index - index / cycle, tools);
  };
}

/// Makes tests from instances that are evenly spaced in a mined data set.
template <Puzzle P>
[[nodiscard]] std::vector<Test<P>> mined_tests(const SuitePart& part, Random random,
                                               const Kit<P>& tools = kit<P>()) {
  const std::vector<InstanceOf<P>> pool = built_in_dataset<P>(part.arguments, Workers()).instances;
  std::vector<Test<P>> tests;
  tests.reserve(part.tests);
  for (std::size_t at = 0; at < part.tests; ++at) {
    const InstanceOf<P>& instance = pool[at * (pool.size() / part.tests)];
    tests.push_back({std::string(part.purpose),
                     {tools.disguise ? tools.disguise(instance, random) : instance}});
  }
  return tests;
}

template <Puzzle P>
[[nodiscard]] std::vector<Test<P>> generated_tests(const SuitePart& part, Random random,
                                                   const Kit<P>& tools = kit<P>()) {
  const std::size_t cases = part.cases != 0 ? part.cases : P::judge.cases_per_file;
  const Generator<P> generator({std::string(part.family), split_arguments(part.arguments),
                                std::string(part.answers), random.next()},
                               kUnlimited, tools);
  std::vector<Test<P>> tests;
  for (std::uint64_t first = 0; tests.size() < part.tests; first += cases) {
    Test<P> test{std::string(part.purpose), generator.make(first, cases, Workers())};
    if (part.fails.empty() || test.fails(find_named(tools.mistakes, part.fails, "mistake"))) {
      tests.push_back(std::move(test));
    }
  }
  return tests;
}

/// Makes the tests of the kit's test plan, which cover the kinds of input.
template <Puzzle P>
[[nodiscard]] std::vector<Test<P>> planned_tests(std::uint64_t seed, const Workers& workers,
                                                 const Kit<P>& tools = kit<P>()) {
  const std::span<const SuitePart> plan = tools.suite;
  std::vector<std::vector<Test<P>>> parts(plan.size());
  workers.for_each(plan.size(), [&](std::size_t at) {
    parts[at] = plan[at].family.empty() ? mined_tests<P>(plan[at], Random(seed, at), tools)
                                        : generated_tests<P>(plan[at], Random(seed, at), tools);
  });
  std::vector<Test<P>> tests;
  for (auto& part : parts) std::ranges::move(part, std::back_inserter(tests));
  return tests;
}

/// Returns the half of the tests that take the least Kit::effort, the lightest first.
template <Puzzle P>
[[nodiscard]] std::vector<Test<P>> lighter_half(std::vector<Test<P>> tests, const Kit<P>& tools) {
  if (tools.effort == nullptr) return tests;
  std::ranges::stable_sort(tests, {}, [&](const Test<P>& test) {
    return std::transform_reduce(test.cases.begin(), test.cases.end(), 0.0, std::plus(),
                                 tools.effort);
  });
  tests.resize((tests.size() + 1) / 2);
  return tests;
}

/// Adds tests from `supply` until each mutant fails kFailuresWanted tests, or there are `most`
/// tests. Failures on the `counted` tests count too.
template <Puzzle P>
void aim_at(const std::vector<Mistake<P>>& mistakes, const std::vector<Test<P>>& counted,
            const auto& supply, std::size_t most, const Workers& workers,
            std::vector<Test<P>>& tests) {
  if (mistakes.empty()) return;
  std::vector<int> owed(mistakes.size(), kFailuresWanted);
  workers.for_each(mistakes.size(), [&](std::size_t at) {
    for (auto test = counted.begin(); test != counted.end() && owed[at] > 0; ++test) {
      if (test->fails(mistakes[at])) --owed[at];
    }
  });

  // This only ends a search that would otherwise never succeed.
  constexpr std::uint64_t kMostTries = 100'000;
  for (std::uint64_t index = 0; std::ranges::max(owed) > 0 && tests.size() < most; ++index) {
    const std::size_t neediest = std::ranges::max_element(owed) - owed.begin();
    const std::string name(mistakes[neediest].name);
    if (index == kMostTries) {
      throw Error("this seed gives too few tests that fail the mistake " + name + "; try another");
    }
    Test<P> test = supply(index);
    if (!test.fails(mistakes[neediest])) continue;
    for (std::size_t at = 0; at < mistakes.size(); ++at) {
      if (owed[at] > 0 && test.fails(mistakes[at])) --owed[at];
    }
    test.purpose = "aimed at the mistake " + name;
    tests.push_back(std::move(test));
  }
}

/// Makes the planned tests, and then more for each mutant that fails too few of them. The plans
/// leave room for those within kMostSuiteTests. Probes take the room that is left, so that changing
/// a probe or a subtle mutant never changes an earlier test.
template <Puzzle P>
[[nodiscard]] std::vector<Test<P>> make_suite(std::uint64_t seed, const Workers& workers,
                                              const Kit<P>& tools = kit<P>()) {
  std::vector<Test<P>> tests = planned_tests<P>(seed, workers, tools);
  std::vector<Mistake<P>> plain;
  std::vector<Mistake<P>> subtle;
  for (const Mistake<P>& one : tools.mistakes) {
    if (!one.for_hints_only) (one.subtle ? subtle : plain).push_back(one);
  }
  if (!plain.empty()) {
    const FreshTests<P> fresh(~seed, tools);
    const auto from_family = [&](std::uint64_t index) { return fresh.make(index); };
    aim_at<P>(plain, tests, from_family, tests.max_size(), workers, tests);
  }
  if (tools.probes.empty()) return tests;

  std::uint64_t probed = 0;
  const auto next_probe = [&](auto... /*index*/) {
    return probing_test<P>(~seed, probed++, tools);
  };
  // The last tests are reserved for subtle mutants that the probes before them have missed.
  constexpr std::size_t kRoomToAim = 12;
  while (tests.size() + kRoomToAim < kMostSuiteTests) tests.push_back(next_probe());
  aim_at<P>(subtle, lighter_half(tests, tools), next_probe, kMostSuiteTests, workers, tests);
  while (tests.size() < kMostSuiteTests) tests.push_back(next_probe());
  return tests;
}

}  // namespace puzzlebench
