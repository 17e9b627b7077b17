#include "puzzlebench/bench/measure/statistics.hpp"

#include <cmath>

#include "puzzlebench/bench/measure/paired.hpp"
#include "puzzlebench/core/tests/support.hpp"
#include "puzzlebench/generators/families/random.hpp"

namespace puzzlebench::testing {
namespace {

/// A sample with these logarithms.
std::vector<double> exp_of(std::vector<double> logarithms) {
  for (double& value : logarithms) value = std::exp(value);
  return logarithms;
}

TEST(Statistics, StudentsTailMatchesThePrintedTables) {
  for (const auto& [degrees, t] :
       {std::pair{1, 12.706}, {2, 4.303}, {5, 2.571}, {10, 2.228}, {120, 1.980}}) {
    EXPECT_NEAR(student_tail(t, degrees), 0.025, 3e-5) << degrees;
    EXPECT_NEAR(student_tail(-t, degrees), 0.975, 3e-5) << degrees;
  }
}

TEST(Statistics, AMeanHasStudentsInterval) {
  // The logarithms have mean 3 and standard error sqrt(1/2), and t is 2.776 for 4 degrees.
  const Estimate mean = geometric_mean(exp_of({1, 2, 3, 4, 5}));
  EXPECT_NEAR(std::log(mean.value), 3, 1e-12);
  EXPECT_NEAR(std::log(mean.low), 3 - 2.776 * std::sqrt(0.5), 1e-3);
  EXPECT_NEAR(std::log(mean.high), 3 + 2.776 * std::sqrt(0.5), 1e-3);
  EXPECT_FALSE(geometric_mean(exp_of({1})).has_interval);
}

TEST(Statistics, ARatioHasWelchsInterval) {
  // The variances of the means are 1/2 and 2, which gives 5.88 degrees. t is then 2.4588.
  const Estimate factor = ratio(exp_of({2, 4, 6, 8, 10}), exp_of({1, 2, 3, 4, 5}));
  EXPECT_NEAR(std::log(factor.value), 3, 1e-12);
  EXPECT_NEAR(std::log(factor.high), 3 + 2.4588 * std::sqrt(2.5), 1e-3);
  EXPECT_FALSE(factor.excludes(1));
}

TEST(Paired, DiscardsAnInterruptionAndKeepsASlowSlice) {
  const SliceTimes baseline{{1, 1.3, 1}, {2, 2, 2.6}};
  EXPECT_NEAR(paired_seconds({{1, 1.3, 50}, {12, 12, 15.6}}, baseline), 1 + 12, 1e-12);
}

TEST(Paired, AnIntervalHasTheSamplingErrorUntilAllPartsAreTaken) {
  // The standard error is sqrt(1/3), and t is 4.303 for 2 degrees.
  const Estimate sample = mean_of({{1, 2, 3}, {}, 10});
  EXPECT_NEAR(sample.value, 2, 1e-12);
  EXPECT_NEAR(std::log(sample.high / 2), 4.303 * std::sqrt(1.0 / 3) / 2, 1e-3);
  // The first part is taken thrice, and the last is twice as large.
  const Estimate whole = mean_of({{1, 2, 3, 1, 2, 3, 1}, {1, 1, 2, 1, 1, 2, 1}, 3});
  EXPECT_NEAR(whole.low, 9.0 / 4, 1e-12);
  EXPECT_NEAR(whole.high, 9.0 / 4, 1e-12);
}

TEST(Paired, ARatioLosesWhatItsSidesShare) {
  const Estimate factor = paired_ratio({{1.1, 5.5, 2.2}}, {{1, 5, 2}});
  EXPECT_NEAR(factor.low, 1.1, 1e-12);
  EXPECT_NEAR(factor.high, 1.1, 1e-12);
}

/// How often the interval of 40 blocks holds the truth, on a machine that draws a new speed before
/// one block in `spell`.
double coverage_in_spells_of(int spell) {
  constexpr int kRuns = 1000;
  double covered = 0;
  for (int run = 0; run < kRuns; ++run) {
    Random random(spell, run);
    Blocks blocks{std::vector<double>(40)};
    for (double seconds = random.between(90, 110); double& value : blocks.values) {
      if (random.one_in(spell)) seconds = random.between(90, 110);
      value = seconds;
    }
    if (!mean_of(blocks).excludes(100)) ++covered;
  }
  return covered / kRuns;
}

TEST(Paired, AnIntervalAllowsForSpellsThatOutlastABlock) {
  EXPECT_NEAR(coverage_in_spells_of(1), 0.95, 0.025);
  EXPECT_GT(coverage_in_spells_of(4), 0.88);  // Taken as independent, they cover half the time.
}

TEST(Statistics, HolmStopsAtTheFirstTestThatFails) {
  EXPECT_THAT(holm(std::array{0.04, 0.01, 0.03, 0.015}, 0.05),
              ElementsAre(false, true, false, true));
}

TEST(Statistics, AnOutlierIsFarByBothMeasures) {
  EXPECT_EQ(count_outliers(std::array{1.0, 1.01, 0.99, 1.0, 2.0}), 1);
  EXPECT_EQ(count_outliers(std::array{1.0, 1.0, 1.0, 1.0, 1.1}), 0);
  EXPECT_EQ(count_outliers(std::array{1.0, 2.0, 4.0, 8.0, 16.0}), 0);
}

TEST(Statistics, KarpFlattRecoversAmdahlsFraction) {
  EXPECT_NEAR(karp_flatt(1 / (0.1 + 0.9 / 8), 8), 0.1, 1e-12);
}

TEST(Statistics, QuantilesAreMembersOfTheSample) {
  const std::array sorted{1.0, 2.0, 3.0, 4.0};
  EXPECT_EQ(quantile(sorted, 0.5), 2);
  EXPECT_EQ(quantile(sorted, 0.99), 4);
}

}  // namespace
}  // namespace puzzlebench::testing
