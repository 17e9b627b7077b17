#include "puzzlebench/bench/judge/test_plan.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "puzzlebench/bench/puzzle/datasets.hpp"
#include "puzzlebench/bench/terminal/figures.hpp"
#include "puzzlebench/bench/terminal/terminal.hpp"
#include "puzzlebench/core/support/error.hpp"

namespace puzzlebench {
namespace {

Instances within_limits(const AnyPuzzle& puzzle, const Instances& all, const std::string& name) {
  std::vector<std::size_t> kept;
  std::string why;
  for (std::size_t at = 0; at < all.size(); ++at) {
    const std::optional<std::string> beyond = puzzle.beyond_judge(all[at]);
    if (!beyond) kept.push_back(at);
    if (beyond && why.empty()) why = fmt::format("in instance {}, {}", at + 1, *beyond);
  }
  if (why.empty()) return all;
  note(fmt::format("{}: left out {} beyond the judge's limits: {} (see --any-size)",
                   printable(name), counted(all.size() - kept.size(), "instance"), why));
  return puzzle.pick(all, kept);
}

}  // namespace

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
  constexpr std::size_t kDrawn = 15;  // Both quartiles and the median are then single files.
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

TestFiles tests_in(const AnyPuzzle& puzzle, const Words& datasets, bool any_size,
                   const Workers& workers) {
  TestFiles tests;
  for (const std::string& name : datasets) {
    Instances all = open_dataset(puzzle, name, workers).instances;
    if (!any_size) all = within_limits(puzzle, all, name);
    const std::size_t most =
        any_size && puzzle.numbered() ? all.size() : puzzle.judge_limits().cases_per_file;
    for (std::size_t first = 0; first < all.size(); first += most)
      tests.push_back({name, all.slice(first, std::min(most, all.size() - first))});
  }
  if (tests.empty())
    throw Error("nothing is within the judge's limits; --any-size takes the files as they are");
  workers.for_each(tests.size(),
                   [&](std::size_t at) { tests[at].answers = puzzle.answers(tests[at].cases); });
  return tests;
}

std::string test_name(std::size_t index) { return fmt::format("{:02}", index + 1); }

TestFile test_of(const AnyPuzzle& puzzle, std::string purpose, const Instances& cases) {
  return {std::move(purpose), puzzle.join({&cases, 1}), puzzle.answers(cases)};
}

TestFile cases_of(const AnyPuzzle& puzzle, const TestFile& test, bool doubtful) {
  std::vector<std::size_t> kept;
  std::vector<int> answers;
  for (std::size_t at = 0; at < test.cases.size(); ++at) {
    if (puzzle.doubt(test.cases[at]).empty() == doubtful) continue;
    kept.push_back(at);
    answers.push_back(test.answers[at]);
  }
  if (kept.size() == test.cases.size()) return test;
  return {test.purpose, puzzle.pick(test.cases, kept), answers};
}

TestFile slice_of(const TestFile& test, std::size_t first, std::size_t count) {
  const auto answers = std::span(test.answers).subspan(first, count);
  return {test.purpose, test.cases.slice(first, count), {answers.begin(), answers.end()}};
}

TestFile start_of(const AnyPuzzle& puzzle, const TestFile& test, double effort) {
  std::size_t count = 1;
  while (count < test.cases.size() && puzzle.effort(test.cases.slice(0, count + 1)) <= effort)
    ++count;
  return slice_of(test, 0, count);
}

TestFiles mix_of(const AnyPuzzle& puzzle, const TestFiles& tests, double effort) {
  std::multimap<double, TestFile> cases;  // The key is the effort before the case in its own test.
  for (const TestFile& test : tests) {
    double before = 0;
    for (std::size_t at = 0; at < test.cases.size(); before += puzzle.effort(test.cases[at++]))
      cases.emplace(before, slice_of(test, at, 1));
  }
  std::vector<Instances> instances;
  Words purposes;
  TestFile all{"a mix of the tests' cases"};
  for (const auto& [before, one] : cases) {
    instances.push_back(one.cases);
    purposes.push_back(one.purpose);
    all.answers.push_back(one.answers.front());
  }
  all.cases = puzzle.join(instances);

  const std::size_t most = puzzle.judge_limits().cases_per_file;
  TestFiles files;
  for (std::size_t first = 0; first < all.cases.size(); first += files.back().cases.size()) {
    const TestFile next = slice_of(all, first, std::min(most, all.cases.size() - first));
    TestFile& file = files.emplace_back(start_of(puzzle, next, effort));
    if (file.cases.size() == 1) file.purpose = purposes[first];
  }
  return files;
}

TestFiles by_effort(const AnyPuzzle& puzzle, TestFiles tests) {
  std::erase_if(tests, [](const TestFile& test) { return test.cases.empty(); });
  std::ranges::stable_sort(tests, {},
                           [&](const TestFile& test) { return puzzle.effort(test.cases); });
  return tests;
}

std::size_t numbers_in(const AnyPuzzle& puzzle, const Instances& cases) {
  return split_words(puzzle.to_text(cases)).size();
}

}  // namespace puzzlebench
