#include "puzzlebench/bench/measure/statistics.hpp"

#include <cmath>
#include <numbers>

#include "puzzlebench/bench/measure/paired.hpp"
#include "puzzlebench/bench/measure/stopping_rule.hpp"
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
  EXPECT_NEAR(paired_seconds({1, 1.3, 50}, {1, 1.3, 1}), 1, 1e-12);
  EXPECT_NEAR(paired_seconds({12, 12, 15.6}, {2, 2, 2.6}), 12, 1e-12);
}

TEST(Paired, AnIntervalHasTheSamplingErrorUntilAllPartsAreTaken) {
  // Three blocks cannot rule out that they all err together, so the standard error is that of
  // one, which is 1. For 2 degrees, t is 4.303.
  const Estimate sample = mean_of({{1, 2, 3}, {}, 10});
  EXPECT_NEAR(sample.value, 2, 1e-12);
  EXPECT_NEAR(std::log(sample.high / 2), 4.303 / 2, 1e-3);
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

/// Gaussian noise of deviation 1, whose successive values have this correlation: an AR(1) process.
class CorrelatedNoise {
 public:
  CorrelatedNoise(std::uint64_t seed, double correlation)
      : random_(1, seed), correlation_(correlation), value_(gaussian()) {}

  double next() {
    return value_ = correlation_ * value_ + std::sqrt(1 - correlation_ * correlation_) * gaussian();
  }

 private:
  double uniform() { return (static_cast<double>(random_.next() >> 12) + 0.5) * 0x1p-52; }
  double gaussian() {
    const double radius = std::sqrt(-2 * std::log(uniform()));
    return radius * std::cos(2 * std::numbers::pi * uniform());
  }

  Random random_;
  double correlation_;
  double value_;
};

/// How often the last interval holds the true ratio. Repetitions are added until the stopping rule
/// is met, or there are `most`. The ratio of each has a deviation of 5%.
double coverage_of(double correlation, double precision, std::size_t most) {
  constexpr int kRuns = 1000;
  constexpr double kTruth = 1.8;
  double covered = 0;
  for (int run = 0; run < kRuns; ++run) {
    CorrelatedNoise noise(run, correlation);
    Blocks serial;
    Blocks parallel;
    StoppingRule rule;
    while (!rule.met() && serial.values.size() < most) {
      serial.values.push_back(kTruth);
      parallel.values.push_back(1 + 0.05 * noise.next());
      if (precision > 0)
        rule.update(serial.values.size(), paired_ratio(serial, parallel).margin() <= precision);
    }
    if (!paired_ratio(serial, parallel).excludes(kTruth)) ++covered;
  }
  return covered / kRuns;
}

TEST(Paired, AnIntervalCoversCorrelatedNoiseHoweverFewTheRepetitions) {
  for (const double correlation : {0.0, 0.5}) {
    for (const std::size_t repetitions : {3, 5, 8, 16, 64})
      EXPECT_GE(coverage_of(correlation, 0, repetitions), 0.9) << correlation << ' ' << repetitions;
  }
  EXPECT_LT(coverage_of(0, 0, 64), 0.98);
}

TEST(Paired, AnIntervalStillCoversWhereTheStoppingRuleEndsIt) {
  for (const double precision : {0.1, 0.05, 0.03})
    EXPECT_GE(coverage_of(0.5, precision, 100), 0.9) << precision;
}

TEST(Stopping, NeedsThePrecisionThroughoutTheSecondHalf) {
  const auto stop_if_precise_from = [](std::size_t first) {
    StoppingRule rule;
    std::size_t repetitions = 0;
    while (!rule.met()) {
      ++repetitions;
      rule.update(repetitions, repetitions >= first);
    }
    return repetitions;
  };
  EXPECT_EQ(stop_if_precise_from(1), StoppingRule::kFewestRepetitions);
  EXPECT_EQ(stop_if_precise_from(21), 40);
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
