#include "puzzlebench/bench/puzzle/answer_writer.hpp"

#include <filesystem>
#include <limits>

#include "puzzlebench/bench/puzzle/datasets.hpp"
#include "puzzlebench/bench/terminal/figures.hpp"

namespace puzzlebench {
namespace {

constexpr std::uint64_t kEveryInstance = std::numeric_limits<std::uint64_t>::max();

}  // namespace

struct AnswerWriter::Answers {
  std::string text;
  std::size_t count = 0;
  std::size_t unproven = 0;
  FalseSolutions false_solutions;
};

std::uint64_t AnswerWriter::count_instances(std::span<const std::string> files) const {
  std::uint64_t count = 0;
  for (const std::string& file : files) {
    if (std::error_code ignored; file == "-" || std::filesystem::is_other(file, ignored)) {
      throw Error("--shard counts the instances before it solves, so it needs a file, which " +
                  (file == "-" ? "standard input" : quote(file)) + " is not");
    }
    count += setup_.puzzle.open(open_source(file))->skip(kEveryInstance);
  }
  return count;
}

void AnswerWriter::solve(std::span<const std::string> files, Shard shard) {
  const std::uint64_t total = shard.count == 1 ? kEveryInstance : count_instances(files);
  const std::uint64_t begin = shard.begin(total);
  const std::uint64_t end = shard.end(total);
  std::uint64_t skipped = 0;
  for (const std::string& file : files) {
    const std::uint64_t earlier = skipped + solved_;
    if (earlier == end) return;
    const Source source = open_source(file);
    const std::unique_ptr<InstanceReader> reader = setup_.puzzle.open(source);
    skipped += reader->skip(begin - skipped);
    reader->stop_after(end - skipped - solved_);
    solve_rest(*reader, earlier, source.interactive);
    remark_on(*reader, source.name);
  }
}

// To replay a solution takes longer than the quickest variant needs to find it.
bool AnswerWriter::checks_solutions() const {
  const bool quickest = setup_.variant.index == setup_.puzzle.variant_in(Role::quickest).index;
  return setup_.notation == Notation::jsonl ? !quickest : setup_.notation != Notation::judge;
}

void AnswerWriter::solve_rest(InstanceReader& reader, std::uint64_t earlier, bool prompt) {
  const auto solve_batch = [&](std::uint64_t first, const Instances& batch, std::any& product) {
    auto& answers =
        product.has_value() ? std::any_cast<Answers&>(product) : product.emplace<Answers>();
    const std::unique_ptr<Solving> solving = setup_.puzzle.prepare(setup_.variant, batch);
    solving->run(setup_.workers, setup_.plan);
    std::span<const std::size_t> places;
    if (checks_solutions()) places = solving->find_false_solutions();
    answers.false_solutions = {places.size(), places.empty() ? 0 : earlier + first + 1 + places[0]};
    answers.text.clear();
    answers.count = batch.size();
    answers.unproven = solving->append(setup_.notation, earlier + first + 1, answers.text);
  };
  // With --split search, threads share each instance, and so take the batches one at a time.
  const Workers alone;
  reader.stream(spreads_instances(setup_.plan.schedule) ? setup_.workers : alone, solve_batch,
                [&](std::any& product) { emit(std::any_cast<Answers&>(product), prompt); });
}

// Whoever feeds a pipe may be waiting for an answer before it sends the next instance.
void AnswerWriter::emit(const Answers& answers, bool prompt) {
  constexpr std::chrono::milliseconds kLongestHeld{50};
  setup_.output.write(answers.text);
  solved_ += answers.count;
  unproven_ += answers.unproven;
  if (false_solutions_.count == 0) false_solutions_.first_case = answers.false_solutions.first_case;
  false_solutions_.count += answers.false_solutions.count;
  if (prompt || Clock::now() - flushed_ > kLongestHeld) {
    setup_.output.flush();
    flushed_ = Clock::now();
  }
  if (setup_.output.is_file() && progress_.due()) progress_.show(grouped(solved_) + " solved");
}

}  // namespace puzzlebench
