#include <atomic>
#include <bit>

#include "puzzlebench/core/tests/support.hpp"
#include "puzzlebench/generators/datasets/checksum.hpp"
#include "puzzlebench/generators/families/generator.hpp"
#include "puzzlebench/generators/maze/flawed.hpp"
#include "puzzlebench/generators/maze/parts.hpp"

// What the families do at the ends of their sizes.

namespace puzzlebench::testing {
namespace {

Request request(std::string_view family, std::string_view arguments, std::string answers = "") {
  return {std::string(family), split_arguments(arguments), std::move(answers)};
}

template <Puzzle P>
std::string refusal(const Request& asked, Seconds patience = kUnlimited) {
  return error_of([&] { Generator<P>(asked, patience).require_feasible(); });
}

/// Cancels a draft after so many questions, which stand in for a clock.
class Impatient final : public TaskRunner {
 public:
  explicit Impatient(int questions) : left_(questions) {}
  [[nodiscard]] bool cancelled() const override { return --left_ < 0; }

 private:
  mutable std::atomic<int> left_;
};

/// Each family either makes an instance of these sizes, or refuses, and then its attempts do fail.
template <Puzzle P>
void expect_made_or_rightly_refused(const std::string& sizes) {
  for (const Family<P>& family : kit<P>().families) {
    const Request asked = request(family.name, sizes);
    const Generator<P> generator(asked);
    if (refusal<P>(asked) == "no error") {
      Impatient runner(1'000'000);
      EXPECT_TRUE(generator.make_on(runner, 0).has_value()) << family.name << " " << sizes;
      continue;
    }
    Draft<P> draft{Random(1, 0), generator.settings()};
    for (; draft.index < 300; ++draft.index) {
      ASSERT_FALSE(family.attempt(draft).has_value()) << family.name << " " << sizes;
    }
  }
}

TEST(Demands, SmallBoardsAreMadeOrRightlyRefused) {
  for (const char* shots : {"shots=1", "shots=2", "shots=3", "shots=4", "shots=16"}) {
    for (const char* width : {" width=1", " width=2", " width=3", " width=8"}) {
      for (const char* height : {" height=1", " height=2", " height=5"}) {
        expect_made_or_rightly_refused<Bricks>(std::string(shots) + width + height);
      }
    }
  }
  expect_made_or_rightly_refused<Bricks>("shots=2 width=9 height=1");
}

TEST(Demands, SmallMazesAreMadeOrRightlyRefused) {
  for (const char* side : {"side=2", "side=3", "side=4", "side=2..4"}) {
    expect_made_or_rightly_refused<Maze>(side);
  }
}

TEST(Demands, AnswersThatAFamilyNeverHasAreRefused) {
  EXPECT_THAT(refusal<Maze>(request("blocked", "", "12")), HasSubstr("the answer is -1"));
  EXPECT_THAT(refusal<Maze>(request("planted", "", "-1")), HasSubstr("each has a path"));
  EXPECT_THAT(refusal<Maze>(request("trap", "", "-1..12")), HasSubstr("12 moves or fewer"));
  EXPECT_EQ(refusal<Maze>(request("trap", "side=2..5", "11")), "no error");
  EXPECT_THAT(refusal<Bricks>(request("exact", "", "1..9")), HasSubstr("the answer is 0"));
  EXPECT_THAT(refusal<Bricks>(request("greedy-trap", "power=1")), HasSubstr("without bombs"));
}

TEST(Demands, ASearchThatIsTooLongIsRefusedUnlessItIsGivenTime) {
  const Seconds usual(10);
  EXPECT_THAT(refusal<Maze>(request("blocked", "side=8"), usual), HasSubstr("'walled'"));
  EXPECT_THAT(refusal<Maze>(request("needle", "side=8"), usual), HasSubstr("--density"));
  EXPECT_EQ(refusal<Maze>(request("blocked", "side=8 density=0.2"), usual), "no error");
  EXPECT_EQ(refusal<Maze>(request("needle", "side=8"), Seconds(60)), "no error");
  EXPECT_THAT(Generator<Maze>(request("blocked", "side=5..8"), usual).warnings(),
              ElementsAre(HasSubstr("at side 8")));
  EXPECT_THAT(Generator<Bricks>(request("exact", "shots=16"), usual).warnings(),
              ElementsAre(HasSubstr("--time-limit")));
}

TEST(Demands, ThoseThatAreNotKeptGetAWarning) {
  const auto warnings = [](const Request& asked) { return Generator<Bricks>(asked).warnings(); };
  EXPECT_THAT(warnings(request("random", "bombs=0 fill=1", "7")),
              ElementsAre(HasSubstr("--fill and --bombs")));
  EXPECT_THAT(warnings(request("sparse", "bombs=0.5 power=1")),
              ElementsAre(HasSubstr("overrides --bombs")));
  EXPECT_THAT(Generator<Maze>(request("random", "density=0.5", "20")).warnings(),
              ElementsAre(HasSubstr("--density")));
  EXPECT_THAT(warnings(request("random", "width=5 power=1", "7")), IsEmpty());
  EXPECT_THAT(warnings(request("sparse", "bombs=0.1", "100")), IsEmpty());
}

TEST(Demands, ALongSearchCanBeCancelled) {
  for (const char* family : {"blocked", "backward", "needle"}) {
    Impatient runner(100);
    EXPECT_EQ(Generator<Maze>(request(family, "side=8")).make_on(runner, 0), std::nullopt)
        << family;
  }
}

TEST(Walled, HasNoPathAndKeepsItsDensity) {
  for (const auto& layers :
       Generator<Maze>(request("walled", "side=2..5 density=0..1")).make(0, 40, {})) {
    EXPECT_EQ(solve_flawed(layers, {}), kNoSolution) << to_text<Maze>({&layers, 1});
  }
  int open = 0;
  for (const auto& layers : Generator<Maze>(request("walled", "side=8")).make(0, 20, {})) {
    for (const maze::Layer layer : layers.open) open += std::popcount(layer);
  }
  EXPECT_NEAR(open, 20 * 256, 200);
}

TEST(StackingCounter, AgreesWithAPlainSearch) {
  const Generator<Maze> generator(request("planted", "side=4 density=0.2..0.45"));
  const Draft<Maze> draft{Random(1, 0), generator.settings()};
  for (const maze::Layers& layers : generator.make(0, 30, {})) {
    maze::Layers widest = layers;
    widest.open[1] |= maze::cell(1, 1) | maze::cell(2, 0);
    maze::StackingCounter confined(draft);
    confined.confine(widest, {});
    for (const int axis : {-1, 0, 1, 2}) {
      const int steps_back = 1 + (axis & 1);
      std::size_t expected = 0;
      for_each_path(layers, {.missing_step = axis < 0 ? -1 : 3 + axis},
                    [&](const auto&, int moves) {
                      expected += moves <= maze::direct_length(4) + 2 * steps_back ? 1 : 0;
                      return true;
                    });
      EXPECT_EQ(2 * maze::StackingCounter(draft).count(layers, {steps_back, axis}, 9999), expected);
      EXPECT_EQ(2 * confined.count(layers, {steps_back, axis}, 9999), expected);
    }
  }
}

template <Puzzle P>
std::string checksum(const Request& asked) {
  return sha256(to_text<P>(Generator<P>(asked).make(0, 8, {}))).substr(0, 16);
}

// The first release gave these.
TEST(Golden, OtherSizes) {
  EXPECT_EQ(checksum<Maze>(request("needle", "side=3..6 density=0..0.5")), "8561498268df7e56");
  EXPECT_EQ(checksum<Maze>(request("backward", "side=3..6 density=0..0.3")), "f1600245f1527991");
  EXPECT_EQ(checksum<Bricks>(request("exact", "shots=5..8 width=6 height=8")), "340a93963eaecb06");
}

}  // namespace
}  // namespace puzzlebench::testing
