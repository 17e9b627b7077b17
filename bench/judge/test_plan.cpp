#include "puzzlebench/bench/judge/test_plan.hpp"

namespace puzzlebench {

TestPlan::TestPlan(const AnyPuzzle& puzzle, const TestFiles& files, bool whole) {
  for (const TestFile& file : files) {
    light.push_back(whole ? file : cases_of(puzzle, file, false));
    if (!whole) doubtful.push_back(cases_of(puzzle, file, true));
  }
  light = by_effort(puzzle, std::move(light));
  doubtful = by_effort(puzzle, std::move(doubtful));
  heavy.assign(light.end() - std::ssize(light) / 2, light.end());
  light.resize(light.size() - heavy.size());
}

// One file that is drawn at random may be unusually light or heavy, so this takes the median of
// several by effort. Where a file is a single instance, it takes the quartiles too.
void TestPlan::excuse_worst_cases(const AnyPuzzle& puzzle) {
  constexpr std::size_t kDrawn = 15;
  if (puzzle.families().empty()) return;
  const std::size_t cases = puzzle.judge_limits().cases_per_file;
  const auto maker = puzzle.generator(
      {std::string(puzzle.families().front().name), split_arguments(puzzle.judge_sizes())},
      kUnlimited);
  TestFiles drawn;
  for (std::size_t file = 0; file < kDrawn; ++file) {
    const TestFile test =
        test_of(puzzle, "ordinary random input", maker->make(file * cases, cases, Workers()));
    drawn.push_back(cases_of(puzzle, test, false));
  }
  drawn = by_effort(puzzle, std::move(drawn));
  if (drawn.empty()) return;
  ordinary = {drawn[drawn.size() / 2]};
  if (cases == 1) ordinary = {drawn[drawn.size() / 4], ordinary[0], drawn[3 * drawn.size() / 4]};
}

}  // namespace puzzlebench
