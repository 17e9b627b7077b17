// Who is blamed when answers differ, with referees that are made to be wrong or silent.

#include "puzzlebench/bench/catalog.hpp"
#include "puzzlebench/bench/measure/workload.hpp"
#include "puzzlebench/core/tests/support.hpp"

namespace puzzlebench::testing {
namespace {

constexpr int kRight = 7;
constexpr int kWrong = 8;
constexpr int kSilent = 0;

/// An instance is what the baseline, the second opinion and the quickest variant say to it.
struct Scripted : PuzzleDefaults {
  using Instance = std::array<int, 3>;
  using Solution = int;

  static constexpr std::string_view name = "scripted";

  template <std::size_t Referee>
  static void say(const Instance& answers, Search<int>& search) {
    while (answers[Referee] == kSilent && !search.expired()) search.add_work(1);
    search.offer(answers[Referee] + (search.expired() ? 1 : 0), 0);
  }

  static std::span<const Variant<Scripted>> variants() {
    static constexpr std::array<Variant<Scripted>, 3> kTable{
        {{"plain", "", "", say<0>, nullptr, Role::baseline},
         {"second", "", "", say<1>, nullptr, Role::second_opinion},
         {"quick", "", "", say<2>, nullptr, Role::quickest}}};
    return kTable;
  }

  static void read(Scanner& scanner, Instance& /*answers*/) { scanner.fail("no text"); }
  static void write(const Instance& /*answers*/, std::string& /*out*/) {}
};

class Referees : public ::testing::Test {
 protected:
  Referees() { catalog_.add_puzzle<Scripted>({}); }

  /// Only the quickest variant answers beforehand.
  void script(int plain, int second, int quick) {
    workload_ =
        std::make_unique<Workload>(find_puzzle(catalog_.puzzles(), Scripted::name),
                                   Instances(std::vector{std::array{plain, second, quick}}));
    workload_->find_answers(Seconds(-1), Seconds(plain == kSilent ? 0.5 : 600));
  }

  /// The verdict at once. What follows a '/' in a name tells two series of a solver apart.
  std::string answer(const std::string& name, int answer) {
    Series& series = series_[name];
    series.key.solver = name.substr(0, name.find('/'));
    const std::vector<Result> results{{answer, true}};
    return workload_->check(workload_->select({0, 1}), results, series).value_or(Failure{}).verdict;
  }

  std::string in_the_end(const std::string& name) {
    return workload_->with_final_verdict(series_.at(name)).failure.value_or(Failure{}).verdict;
  }

  Catalog catalog_;
  std::unique_ptr<Workload> workload_;
  std::map<std::string, Series> series_;
};

TEST_F(Referees, AThirdSolverClearsTheSecondOpinionWhereTheQuickestIsWrong) {
  script(kRight, kRight, kWrong);
  EXPECT_EQ(answer("quick", kWrong), "");
  EXPECT_EQ(answer("second", kRight), "");
  EXPECT_EQ(in_the_end("quick"), kWrongAnswer);
  EXPECT_EQ(in_the_end("second"), "");
  EXPECT_EQ(workload_->answer_counts(), (AnswerCounts{{kRight, 1}}));
}

TEST_F(Referees, ThoseWhoPassedOnAnOverturnedAnswerFail) {
  script(kRight, kRight, kWrong);
  EXPECT_EQ(answer("quick/new", kWrong), "");
  EXPECT_EQ(answer("copy", kWrong), "");
  EXPECT_EQ(answer("quick/old", kRight), "");
  EXPECT_EQ(in_the_end("quick/new"), kWrongAnswer);
  EXPECT_EQ(in_the_end("copy"), kWrongAnswer);
  EXPECT_EQ(in_the_end("quick/old"), "");
}

TEST_F(Referees, WithoutAThirdSolverBothAreDisputedUntilOneComes) {
  script(kSilent, kSilent, kRight);
  EXPECT_EQ(answer("quick", kRight), "");
  EXPECT_EQ(answer("kim", kWrong), "");
  EXPECT_EQ(answer("lee", kWrong), "");
  for (const std::string name : {"quick", "kim", "lee"}) EXPECT_EQ(in_the_end(name), kDisputed);
  EXPECT_EQ(workload_->confirmed(), 0);

  EXPECT_EQ(answer("park", kRight), "");
  EXPECT_EQ(in_the_end("quick"), "");
  EXPECT_EQ(in_the_end("kim"), kWrongAnswer);
}

TEST_F(Referees, TwoThatShareAMistakeDoNotClearANewBuild) {
  script(kRight, kWrong, kWrong);
  EXPECT_EQ(answer("quick/new", kWrong), "");
  EXPECT_EQ(answer("quick/old", kRight), "");
  EXPECT_EQ(in_the_end("quick/new"), kDisputed);
}

TEST_F(Referees, AWrongProgramFailsAtOnce) {
  script(kRight, kRight, kRight);
  EXPECT_EQ(answer("kim", kWrong), kWrongAnswer);
  EXPECT_EQ(answer("quick", kRight), "");
}

}  // namespace
}  // namespace puzzlebench::testing
