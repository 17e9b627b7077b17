#include "puzzlebench/bench/puzzle/answer_writer.hpp"

#include <filesystem>
#include <limits>
#include <ranges>

#include "puzzlebench/bench/puzzle/datasets.hpp"
#include "puzzlebench/bench/terminal/figures.hpp"

namespace puzzlebench {
namespace {

constexpr std::uint64_t kEveryInstance = std::numeric_limits<std::uint64_t>::max();

}  // namespace

struct AnswerWriter::Answers {
  std::string text;
  std::size_t read = 0;
  std::size_t solved = 0;
  std::size_t unproven = 0;
  FalseSolutions false_solutions{};
};

Source AnswerWriter::open(const std::string& file) {
  if (std::error_code ignored; file != "-" && !std::filesystem::exists(file, ignored)) {
    if (std::optional<std::string> text = dataset_text(setup_.puzzle, file, setup_.team.start()))
      return text_source(file, dataset_text_ = std::move(*text));
  }
  return open_source(file);
}

std::uint64_t AnswerWriter::count_instances(std::span<const std::string> files) {
  std::uint64_t count = 0;
  for (const std::string& file : files) {
    if (std::error_code ignored; file == "-" || std::filesystem::is_other(file, ignored)) {
      throw Error("--shard counts the instances before it solves, so it needs a file, which " +
                  (file == "-" ? "standard input" : quote(file)) + " is not");
    }
    count += setup_.puzzle.open(open(file))->skip(kEveryInstance);
  }
  return count;
}

void AnswerWriter::solve(std::span<const std::string> files, Shard shard) {
  if (!are_short(files)) setup_.team.start();
  const std::uint64_t total = shard.count == 1 ? kEveryInstance : count_instances(files);
  const std::set<std::uint64_t>& cases = setup_.cases;
  const std::uint64_t begin = cases.empty() ? shard.begin(total) : *cases.begin() - 1;
  const std::uint64_t end = cases.empty() ? shard.end(total) : *cases.rbegin();
  std::uint64_t skipped = 0;
  for (const std::string& file : files) {
    const std::uint64_t earlier = skipped + read_;
    if (earlier == end) return;
    const Source source = open(file);
    const std::unique_ptr<InstanceReader> reader = setup_.puzzle.open(source);
    skipped += reader->skip(begin - skipped);
    reader->stop_after(end - skipped - read_);
    solve_rest(*reader, earlier, source.interactive);
    remark_on(*reader, source.name);
  }
  if (const auto missing = cases.upper_bound(skipped + read_); missing != cases.end()) {
    throw Error("--case: there is no case " + std::to_string(*missing) + ", as the input has " +
                counted(skipped + read_, "instance"));
  }
}

// To replay a solution takes longer than the quickest variant needs to find it.
bool AnswerWriter::checks_solutions() const {
  const bool quickest = setup_.variant.index == setup_.puzzle.variant_in(Role::quickest).index;
  return setup_.notation == Notation::jsonl ? !quickest : setup_.notation != Notation::judge;
}

void AnswerWriter::add_answers(const Instances& instances, std::uint64_t first_case,
                               Answers& answers) const {
  const std::unique_ptr<Solving> solving = setup_.puzzle.prepare(setup_.variant, instances);
  setup_.team.run(*solving, setup_.plan);
  std::span<const std::size_t> places;
  if (checks_solutions()) places = solving->find_false_solutions();
  if (!places.empty()) answers.false_solutions.add({places.size(), first_case + places[0]});
  answers.solved += instances.size();
  answers.unproven += solving->append(setup_.notation, first_case, answers.text);
}

void AnswerWriter::solve_rest(InstanceReader& reader, std::uint64_t earlier, bool prompt) {
  const auto solve_batch = [&](std::uint64_t first, const Instances& batch, std::any& product) {
    auto& answers =
        product.has_value() ? std::any_cast<Answers&>(product) : product.emplace<Answers>();
    answers = {.text = std::move(answers.text), .read = batch.size()};
    answers.text.clear();  // It keeps its capacity.
    const std::uint64_t first_case = earlier + first + 1;
    if (setup_.cases.empty()) return add_answers(batch, first_case, answers);
    for (const std::uint64_t number :
         std::ranges::subrange(setup_.cases.lower_bound(first_case),
                               setup_.cases.lower_bound(first_case + batch.size())))
      add_answers(batch[number - first_case], number, answers);
  };
  // With --split search, threads share each instance, and so take the batches one at a time.
  const Workers alone;
  const bool shared = setup_.team.has_started() && spreads_instances(setup_.plan.schedule);
  reader.stream(shared ? setup_.team.start() : alone, solve_batch,
                [&](std::any& product) { emit(std::any_cast<Answers&>(product), prompt); });
}

// Whoever feeds a pipe may be waiting for an answer before it sends the next instance.
void AnswerWriter::emit(const Answers& answers, bool prompt) {
  constexpr std::chrono::milliseconds kLongestHeld{50};
  setup_.output.write(answers.text);
  read_ += answers.read;
  solved_ += answers.solved;
  unproven_ += answers.unproven;
  false_solutions_.add(answers.false_solutions);
  if (prompt || Clock::now() - flushed_ > kLongestHeld) {
    setup_.output.flush();
    flushed_ = Clock::now();
  }
  if (setup_.output.is_file() && progress_.due()) progress_.show(grouped(solved_) + " solved");
}

}  // namespace puzzlebench
