#include <fmt/format.h>

#include <filesystem>

#include "puzzlebench/bench/commands/flags.hpp"
#include "puzzlebench/bench/puzzle/datasets.hpp"
#include "puzzlebench/bench/terminal/figures.hpp"
#include "puzzlebench/bench/terminal/output.hpp"
#include "puzzlebench/bench/terminal/terminal.hpp"

namespace puzzlebench {
namespace {

struct SolveOptions {
  const AnyPuzzle* puzzle = nullptr;
  Words files;
  std::string variant;
  int threads = kAllCores;
  std::string split = "auto";
  int split_depth = 0;
  std::string format = "judge";
  bool show = false;
  std::optional<double> time_limit;
  int table_megabytes = kTableBytes >> 20;
  std::string output;
};

Plan solving_plan(const SolveOptions& options) {
  return {.schedule = find_named(kSchedules, options.split, "split").value,
          .detail = options.format == "jsonl" || options.show ? Detail::solution : Detail::answer,
          .time_limit = options.time_limit ? Seconds(*options.time_limit) : kUnlimited,
          .table_bytes = static_cast<std::size_t>(options.table_megabytes) << 20,
          .split_depth = options.split_depth};
}

/// Solves the instances of files, and prints their answers in order as they come.
class AnswerWriter {
 public:
  explicit AnswerWriter(const SolveOptions& options)
      : options_(options),
        puzzle_(*options.puzzle),
        variant_(puzzle_.variant(options.variant)),
        workers_(workers_for(options.threads)),
        output_(options.output, options.files),
        plan_(solving_plan(options)) {
    if (options.format == "jsonl") notation_ = Notation::jsonl;
    if (options.show) {
      const bool colour = ink_for(output_.is_terminal()) == Ink::colour;
      notation_ = colour ? Notation::coloured_drawing : Notation::drawing;
    }
  }

  Status run() {
    try {
      for (const std::string& file : options_.files) solve_file(file);
    } catch (const Error&) {
      output_.flush();  // The answers before a bad instance still stand.
      throw;
    }
    output_.commit();
    if (unproven_ == 0) return Status::done;
    complain(fmt::format(
        "{} of {} reached the time limit and {} unproven{}", grouped(unproven_),
        counted(solved_, "instance"), unproven_ == 1 ? "is" : "are",
        notation_ == Notation::judge ? "; --format jsonl gives the best solutions so far" : ""));
    return Status::failed;
  }

 private:
  struct Answers {
    std::string text;
    std::size_t count = 0;
    std::size_t unproven = 0;
  };

  void solve_file(const std::string& file) {
    // Whoever feeds a pipe may be waiting for an answer before it sends the next instance.
    std::error_code ignored;
    const bool prompt = !std::filesystem::is_regular_file(file, ignored);
    const std::uint64_t earlier = solved_;
    // With --split search, threads share each instance, and so take the batches one at a time.
    const Workers alone;
    open_instances(puzzle_, open_source(file))
        ->stream(
            spreads_instances(plan_.schedule) ? workers_ : alone,
            [&](std::uint64_t first, const Instances& batch, std::any& product) {
              if (!product.has_value()) product = Answers{};
              solve_batch(batch, earlier + first + 1, std::any_cast<Answers&>(product));
            },
            [&](std::any& product) { emit(std::any_cast<Answers&>(product), prompt); });
  }

  void solve_batch(const Instances& batch, std::uint64_t first_case, Answers& answers) const {
    const std::unique_ptr<Solving> solving = puzzle_.prepare(variant_, batch);
    solving->run(workers_, plan_);
    answers.text.clear();
    answers.count = batch.size();
    answers.unproven = solving->append(notation_, first_case, answers.text);
  }

  void emit(const Answers& answers, bool prompt) {
    constexpr std::chrono::milliseconds kLongestHeld{50};
    output_.write(answers.text);
    solved_ += answers.count;
    unproven_ += answers.unproven;
    if (prompt || Clock::now() - flushed_ > kLongestHeld) {
      output_.flush();
      flushed_ = Clock::now();
    }
    if (!options_.output.empty() && progress_.due()) progress_.show(grouped(solved_) + " solved");
  }

  const SolveOptions& options_;
  const AnyPuzzle& puzzle_;
  const VariantInfo& variant_;
  Workers workers_;
  Output output_;
  Plan plan_;
  Notation notation_ = Notation::judge;
  Progress progress_;
  Clock::time_point flushed_ = Clock::now();
  std::uint64_t solved_ = 0;
  std::uint64_t unproven_ = 0;
};

Status run(const SolveOptions& options) {
  if (options.show && options.format == "jsonl") {
    throw Error("--show draws for people and --format jsonl is for programs; choose one");
  }
  if (options.show && !options.puzzle->can_draw()) {
    throw Error(fmt::format("--show: the puzzle {} has no drawing", options.puzzle->name()));
  }
  if (options.split_depth != 0 && options.split == "instances") {
    throw Error("--split-depth cuts up a search, which --split instances never does");
  }
  return AnswerWriter(options).run();
}

Action define_solve(CLI::App& app, const Invocation& invocation) {
  constexpr int kMostMegabytes = 1 << 20;
  const auto to = std::make_shared<SolveOptions>();
  add_puzzle(app, invocation, to->puzzle)->required();
  add_files(app, to->files);
  add_variant(app, to->variant, "the solver");
  add_threads(app, to->threads);
  add_choice(app, "--split", to->split, {"auto", "instances", "search"},
             "what threads share out: instances, one instance's search, or both");
  add_split_depth(app, to->split_depth);
  add_choice(app, "--format", to->format, {"judge", "jsonl"},
             "jsonl adds a solution to each answer");
  app.add_flag("--show", to->show, "draw each solution");
  add_seconds(app, "--time-limit", to->time_limit, "give up on an instance after this long");
  add_number(app, "--table-size", to->table_megabytes, 0, kMostMegabytes,
             "the most that one deep search spends on its table of positions")
      ->type_name("MB");
  add_output(app, to->output, "the answers");
  return [to] { return run(*to); };
}

}  // namespace

const Subcommand kSolve{"solve", "Solve instances exactly", "solve bricks boards.txt --show",
                        define_solve};

}  // namespace puzzlebench
