#include <fmt/format.h>

#include <filesystem>

#include "puzzlebench/bench/commands/commands.hpp"
#include "puzzlebench/bench/commands/inputs.hpp"
#include "puzzlebench/bench/terminal/output.hpp"
#include "puzzlebench/core/schedule/solve.hpp"
#include "puzzlebench/core/schedule/stream.hpp"
#include "puzzlebench/core/text/writer.hpp"

namespace puzzlebench {
namespace {

template <Puzzle P>
class SolveCommand {
 public:
  SolveCommand(const SolveOptions& options, const Catalog& catalog)
      : options_(options),
        jsonl_(options.format == "jsonl"),
        variant_(catalog.find<P>(options.variant)),
        workers_(Workers::of(threads_for(options.threads))),
        output_(options.output, files_or_stdin(options.files)),
        ink_(ink_for(output_.is_terminal())),
        plan_{.schedule = find_named(kSchedules, options.split, "split").value,
              .detail = jsonl_ || options.show ? Detail::solution : Detail::answer,
              .time_limit = options.time_limit ? Seconds(*options.time_limit) : kUnlimited} {}

  Status run() {
    try {
      for (const std::string& file : files_or_stdin(options_.files)) solve_file(file);
    } catch (const Error&) {
      output_.flush();  // The answers before a bad instance still stand.
      throw;
    }
    output_.commit();
    if (unproven_ == 0) return Status::done;
    complain(fmt::format("{} of {} reached the time limit and {} unproven", grouped(unproven_),
                         counted(solved_, "instance"), unproven_ == 1 ? "is" : "are"));
    return Status::failed;
  }

 private:
  struct Answers {
    std::vector<OutcomeOf<P>> outcomes;
    std::string text;
    std::uint64_t unproven = 0;
  };

  void solve_file(const std::string& file) {
    Reader<P> reader = open_instances<P>(open_source(file));
    // Whoever feeds a pipe may be waiting for an answer before it sends the next instance.
    std::error_code ignored;
    const bool prompt = !std::filesystem::is_regular_file(file, ignored);
    const std::uint64_t earlier = solved_;
    // With --split search, threads share each instance, and so take the batches one at a time.
    const Workers alone;
    BatchStream<P, Answers>::run(
        reader, spreads_instances(plan_.schedule) ? workers_ : alone,
        [&](const Batch<P>& batch, Answers& answers) { solve_batch(batch, earlier, answers); },
        [&](Answers& answers) { emit(answers, prompt); });
  }

  void solve_batch(const Batch<P>& batch, std::uint64_t earlier, Answers& answers) const {
    answers.outcomes.resize(batch.instances.size());
    solve_all<P>(variant_, batch.instances, answers.outcomes, workers_, plan_);
    answers.text.clear();
    answers.unproven = 0;
    for (std::size_t at = 0; at < batch.instances.size(); ++at) {
      const std::uint64_t number = earlier + batch.first + at + 1;
      const OutcomeOf<P>& outcome = answers.outcomes[at];
      if (jsonl_) {
        append_json(number, batch.instances[at], outcome, answers.text);
      } else {
        append_text(number, batch.instances[at], outcome, answers.text);
      }
      answers.unproven += outcome.proven ? 0 : 1;
    }
  }

  static void append_json(std::uint64_t number, const InstanceOf<P>& instance,
                          const OutcomeOf<P>& outcome, std::string& out) {
    out += R"({"case":)";
    append_number(number, out);
    out += R"(,"answer":)";
    if (outcome.proven) {
      append_number(outcome.answer, out);
      if (outcome.answer != kNoSolution) P::write_json_fields(instance, outcome.solution, out);
    } else {
      out += R"(null,"unproven":true)";
    }
    out += "}\n";
  }

  void append_text(std::uint64_t number, const InstanceOf<P>& instance, const OutcomeOf<P>& outcome,
                   std::string& out) const {
    append_answer<P>(number, outcome.proven ? std::optional(outcome.answer) : std::nullopt, out);
    if (!options_.show) return;
    const bool solved = outcome.proven && outcome.answer != kNoSolution;
    out += solved ? P::draw_solution(instance, outcome.solution, ink_) : P::draw(instance);
    out += '\n';
  }

  void emit(const Answers& answers, bool prompt) {
    constexpr std::chrono::milliseconds kLongestHeld{50};
    output_.write(answers.text);
    solved_ += answers.outcomes.size();
    unproven_ += answers.unproven;
    if (prompt || Clock::now() - flushed_ > kLongestHeld) {
      output_.flush();
      flushed_ = Clock::now();
    }
    if (!options_.output.empty() && progress_.due()) progress_.show(grouped(solved_) + " solved");
  }

  const SolveOptions& options_;
  bool jsonl_;
  const Variant<P>& variant_;
  Workers workers_;
  Output output_;
  Ink ink_;
  Plan plan_;
  Progress progress_;
  Clock::time_point flushed_ = Clock::now();
  std::uint64_t solved_ = 0;
  std::uint64_t unproven_ = 0;
};

}  // namespace

Status run(const SolveOptions& options, const Invocation& invocation) {
  if (options.show && options.format == "jsonl") {
    throw Error("--show draws for people and --format jsonl is for programs; choose one");
  }
  return with_puzzle(options.puzzle, [&]<Puzzle P>(P) {
    return SolveCommand<P>(options, invocation.catalog).run();
  });
}

}  // namespace puzzlebench
