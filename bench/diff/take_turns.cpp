#include "puzzlebench/bench/diff/take_turns.hpp"

#include "puzzlebench/bench/diff/messages.hpp"
#include "puzzlebench/bench/measure/variant_solver.hpp"
#include "puzzlebench/bench/runs/build_info.hpp"
#include "puzzlebench/core/simd/target.hpp"

namespace puzzlebench {
namespace {

Json greeting(const Puzzles& puzzles) {
  Json variants;
  for (const AnyPuzzle* puzzle : puzzles) {
    for (const VariantInfo& variant : puzzle->variants()) {
      variants[std::string(puzzle->name())][std::string(variant.name)] = variant.work_unit;
    }
  }
  return {{"protocol", kTurnsProtocol},
          {"compiler", build_info().compiler},
          {"flags", build_info().flags},
          {"target", name_of(active_target())},
          {"variants", variants}};
}

/// The slices that have been sent, each ready to be timed. They all have one number of threads.
class Slices {
 public:
  explicit Slices(const Puzzles& puzzles) : puzzles_(puzzles) {}

  void add(const JsonView& request, std::string_view text) {
    const AnyPuzzle& puzzle = find_puzzle(puzzles_, request["puzzle"].text());
    const auto threads = static_cast<int>(request["threads"].whole(1, Workers::kMostThreads));
    if (!workers_)
      workers_ = threads > 1 ? std::make_unique<Workers>(threads) : std::make_unique<Workers>();
    passes_.push_back(variant_pass(puzzle, puzzle.variant(request["variant"].text()),
                                   puzzle.open(text_source("a slice", text))->read_all(),
                                   {.scheduling = {schedule_on(threads)}, .threads = threads},
                                   *workers_));
  }

  Json time(const JsonView& request) {
    constexpr std::uint64_t kMostIterations = 1'000'000'000;
    Pass& pass = *passes_.at(request["slice"].whole(0, passes_.size()));
    const Seconds limit(request["limit"].number(0, kUnlimited.count()));
    workers_->gather();
    const PassResult result = pass.time(request["iterations"].whole(1, kMostIterations), limit, {});
    std::vector<int> answers;
    for (const Result& one : result.results) {
      if (one.finished()) answers.push_back(one.answer);
    }
    return {{"seconds", result.timing.seconds},
            {"cpu_seconds", result.timing.cpu_seconds},
            {"work", result.work()},
            {"answers", answers}};
  }

 private:
  const Puzzles& puzzles_;
  std::unique_ptr<Workers> workers_;
  std::vector<std::unique_ptr<Pass>> passes_;
};

}  // namespace

void take_turns(const Puzzles& puzzles) {
  if (!send_message(kTurnsDescriptor, {greeting(puzzles)})) {
    throw Error(std::string(kTakeTurns) +
                " is how diff starts a build; try 'puzzlebench diff --help'");
  }
  Slices slices(puzzles);
  while (const std::optional<Message> message = receive_message(kTurnsDescriptor)) {
    const JsonView request(message->head, "diff's message");
    Json reply = Json::object();
    if (request.has("slice")) {
      reply = slices.time(request);
    } else {
      slices.add(request, message->text);
    }
    if (!send_message(kTurnsDescriptor, {reply})) return;
  }
}

}  // namespace puzzlebench
