#include "puzzlebench/bench/measure/regression.hpp"

#include "puzzlebench/core/tests/support.hpp"
#include "runs.hpp"

namespace puzzlebench::testing {
namespace {

using ::testing::Contains;
using Kind = Change::Kind;

/// The verdict on one benchmark, among `others` that did not change.
Kind verdict(const std::vector<double>& before, const std::vector<double>& after, int others = 0) {
  const auto with_others = [&](const std::vector<double>& seconds) {
    std::vector<Script> scripts{{key_of("a"), seconds}};
    for (int other = 0; other < others; ++other)
      scripts.push_back({key_of(std::to_string(other)), before});
    return run_of(scripts);
  };
  return compare_runs(with_others(before), with_others(after), 0.05).changes.at(0).kind;
}

TEST(Regression, NeedsBothSignificanceAndSize) {
  EXPECT_EQ(verdict(around(1), around(1.2)), Kind::slower);
  EXPECT_EQ(verdict(around(1), around(0.8)), Kind::faster);
  EXPECT_EQ(verdict(around(1), around(1.04)), Kind::same);
  EXPECT_EQ(verdict(around(1, 0.5), around(1.2, 0.5)), Kind::unclear);
  EXPECT_EQ(verdict(around(1, 0.03), around(1.06, 0.03)), Kind::unclear);
  EXPECT_EQ(verdict({1, 1}, {2, 2}), Kind::too_few);
}

TEST(Regression, AllowsForTheNumberOfComparisons) {
  EXPECT_EQ(verdict(around(1, 0.1), around(1.13 * 1.05, 0.1)), Kind::slower);
  EXPECT_EQ(verdict(around(1, 0.1), around(1.13 * 1.05, 0.1), 20), Kind::unclear);
}

TEST(Regression, CountsATimeOutOnlyIfItIsFarBeyondTheOldTime) {
  const auto before = run_of({{key_of("a"), around(1)}});
  auto after = before;
  after.series[0].failure = Failure{.out_of_time = true, .seconds = 1.5};
  EXPECT_EQ(compare_runs(before, after, 0.05).changes.at(0).kind, Kind::unmeasured);
  after.series[0].failure = Failure{.out_of_time = true, .seconds = 3};
  EXPECT_EQ(compare_runs(before, after, 0.05).changes.at(0).kind, Kind::slower);
}

TEST(Regression, ComparesOnlyLikeWithLike) {
  const auto before = run_of({{key_of("a"), around(1)}, {key_of("gone"), around(1)}});
  auto after = run_of({{key_of("a"), around(9)}, {key_of("new"), around(1)}});
  after.datasets[0].sha256 = "another";
  after.machine.cpu = "another";
  const Difference difference = compare_runs(before, after, 0.05);
  EXPECT_EQ(difference.changes.at(0).kind, Kind::other_data);
  EXPECT_THAT(difference.only_before, ElementsAre(HasSubstr("gone")));
  EXPECT_THAT(difference.only_after, ElementsAre(HasSubstr("new")));
  EXPECT_THAT(difference.warnings, Contains(HasSubstr("machines differ")));
}

}  // namespace
}  // namespace puzzlebench::testing
