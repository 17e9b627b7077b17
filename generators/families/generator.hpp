#pragma once

#include <algorithm>
#include <bit>
#include <optional>
#include <string>
#include <vector>

#include "puzzlebench/core/text/writer.hpp"
#include "puzzlebench/generators/families/kit.hpp"
#include "puzzlebench/generators/families/request.hpp"

namespace puzzlebench {

template <Puzzle P>
struct Scored {
  InstanceOf<P> instance{};
  std::int64_t score = 0;
};

/// Takes one step of simulated annealing at a fixed temperature, in integer arithmetic. It edits
/// the walker's instance, and keeps the edit unless the score falls too far. Each `unit` of loss
/// makes keeping it 16 times less likely.
template <Puzzle P>
void anneal(Scored<P>& walker, const Settings& settings, Random& random, std::int64_t unit,
            const auto& score_of, const Kit<P>& tools = kit<P>()) {
  Scored<P> next = walker;
  tools.mutate(next.instance, settings, random);
  next.score = score_of(next.instance);
  const std::int64_t slack = unit * (std::countl_zero(random.next()) / 4);
  if (next.score + slack >= walker.score) walker = next;
}

/// Makes the instances of a request. Each depends on the request and its own index alone.
template <Puzzle P>
class Generator {
 public:
  using Instance = InstanceOf<P>;

  /// `patience` is how long to look for one instance before it is an Error. The kit must outlive
  /// the generator.
  explicit Generator(const Request& request, Seconds patience = kUnlimited,
                     const Kit<P>& tools = kit<P>())
      : tools_(tools),
        family_(find_named(tools.families, request.family, std::string(P::name) + " family")),
        settings_(settle(tools.parameters, family_.name, family_.defaults, request.arguments)),
        seed_(request.seed),
        patience_(patience) {
    if (!request.answers.empty()) aim_at_answers(request);
    const Demand demand{settings_, request.arguments, answers_.value_or(kAnswerParameter.limits),
                        patience};
    if (family_.refusal != nullptr) refusal_ = family_.refusal(demand);
    if (family_.warning != nullptr) warn(family_.warning(demand));
  }

  [[nodiscard]] const Kit<P>& tools() const { return tools_; }
  [[nodiscard]] const Settings& settings() const { return settings_; }

  /// The ways in which the instances may depart from the request, a sentence each.
  [[nodiscard]] const std::vector<std::string>& warnings() const { return warnings_; }

  /// Throws the Error that making any instance would end in, if that is known beforehand.
  void require_feasible() const {
    if (!refusal_.empty()) throw Error(none_found(": " + refusal_));
  }

  [[nodiscard]] Instance make(std::uint64_t index) const {
    TaskRunner serial;
    return *make_on(serial, index);  // NOLINT(bugprone-unchecked-optional-access): never cancelled.
  }

  /// Like make(), but returns nothing if `runner` is cancelled first.
  [[nodiscard]] std::optional<Instance> make_on(TaskRunner& runner, std::uint64_t index) const {
    require_feasible();
    Draft<P> draft{Random(seed_, index), settings_, index, from_now(patience_), &runner};
    try {
      return answers_ ? with_answer(*answers_, draft) : member(draft);
    } catch (const OutOfTime&) {
      if (runner.cancelled()) return std::nullopt;
      throw Error(none_found(
          " in the time allowed for one. There may be none with these parameters; to look "
          "for longer, raise --time-limit"));
    }
  }

  [[nodiscard]] std::vector<Instance> make(std::uint64_t first, std::size_t count,
                                           const Workers& workers) const {
    std::vector<Instance> instances(count);
    workers.for_each(count, [&](std::size_t at) { instances[at] = make(first + at); });
    return instances;
  }

  /// Writes the instances from `begin` to `end` as one file, in order and in constant memory.
  /// `write` gets each piece of text, and how many instances that makes.
  void stream(std::uint64_t begin, std::uint64_t end, const Workers& workers,
              FunctionRef<void(std::string_view text, std::uint64_t done)> write) const {
    struct Piece {
      std::uint64_t begin = 0;
      std::uint64_t end = 0;
      std::string text;
    };
    // A piece of kLargestPiece cheap instances is worth the cost of a task. Instances that need a
    // search go in smaller pieces, down to one, so that even a few of them keep every core busy.
    constexpr std::uint64_t kLargestPiece = 256;
    constexpr std::uint64_t kPiecesWanted = 4096;
    const std::uint64_t least = family_.editable && !answers_ ? kLargestPiece : 1;
    std::vector<Piece> pieces(workers.slots());
    std::uint64_t next = begin;
    require_feasible();
    write(file_header<P>(end - begin), 0);
    workers.pipeline(
        [&](std::size_t slot) {
          const std::uint64_t size =
              std::clamp<std::uint64_t>((end - next) / kPiecesWanted, least, kLargestPiece);
          pieces[slot].begin = next;
          pieces[slot].end = next += std::min(size, end - next);
          return pieces[slot].begin < end;
        },
        [&](std::size_t slot) {
          Piece& piece = pieces[slot];
          piece.text.clear();
          for (std::uint64_t index = piece.begin; index < piece.end; ++index) {
            append_instance<P>(make(index), index - begin, piece.text);
          }
        },
        [&](std::size_t slot) { write(pieces[slot].text, pieces[slot].end - begin); });
  }

 private:
  void aim_at_answers(const Request& request) {
    const Range answers = parse_range(kAnswerParameter, request.answers);
    const std::string reason = tools_.rules_out ? tools_.rules_out(settings_, answers) : "";
    if (!reason.empty()) throw Error("no answer can match " + request.answers + ": " + reason);
    answers_ = answers;
    if (edits()) warn(edited_shares(tools_.parameters, request.arguments));
  }

  void warn(std::string warning) {
    if (!warning.empty()) warnings_.push_back(std::move(warning));
  }

  [[nodiscard]] bool edits() const { return family_.editable && tools_.mutate != nullptr; }

  [[nodiscard]] std::string none_found(const std::string& why) const {
    return "found no instance of the family '" + std::string(family_.name) + "'" +
           (answers_ ? " with such an answer" : "") + why;
  }

  Instance member(Draft<P>& draft) const {
    for (;; draft.check_time()) {
      if (const std::optional<Instance> instance = family_.attempt(draft)) return *instance;
    }
  }

  /// Draws instances until an answer is in the range. If the family is editable, the nearest miss
  /// of every few draws is annealed towards the range, for longer each time. The generated bytes
  /// depend on the constants here.
  Instance with_answer(Range wanted, Draft<P>& draft) const {
    constexpr int kDraws = 64;  // Plain draws come first, so a common answer needs no editing.
    constexpr std::uint64_t kFirstSteps = 4096;  // Each restart anneals for half as long again.
    constexpr std::int64_t kFar = 1000;          // Having no solution is worse than any other miss.
    const auto nearness = [&](const Instance& instance) -> std::int64_t {
      draft.check_time();
      const int answer = draft.answer(instance);
      if (answer == kNoSolution && !wanted.contains(answer)) return -kFar;
      return -std::abs(answer - std::clamp(answer, wanted.least, wanted.greatest));
    };
    for (std::uint64_t steps = kFirstSteps;; steps += steps / 2) {
      Scored<P> walker{{}, -kFar - 1};
      for (int draw = 0; draw < kDraws && walker.score < 0; ++draw) {
        const Instance instance = member(draft);
        if (const std::int64_t score = nearness(instance); score > walker.score) {
          walker = {instance, score};
        }
      }
      for (std::uint64_t step = 0; edits() && step < steps && walker.score < 0; ++step) {
        anneal<P>(walker, settings_, draft.random, 1, nearness, tools_);
      }
      if (walker.score == 0) return walker.instance;
    }
  }

  const Kit<P>& tools_;
  const Family<P>& family_;
  Settings settings_;
  std::optional<Range> answers_;
  std::uint64_t seed_;
  Seconds patience_;
  std::string refusal_;
  std::vector<std::string> warnings_;
};

}  // namespace puzzlebench
