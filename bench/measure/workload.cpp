#include "puzzlebench/bench/measure/workload.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <utility>

#include "puzzlebench/bench/terminal/figures.hpp"
#include "puzzlebench/bench/terminal/interrupt.hpp"
#include "puzzlebench/bench/terminal/watchdog.hpp"
#include "puzzlebench/generators/families/random.hpp"

namespace puzzlebench {
namespace {

/// A referee may be slower than the solver that has just answered, so it gets this many limits.
constexpr int kLimitsForReferee = 4;

/// The three variants that settle disputes: those with a role, or else the first others.
std::vector<const VariantInfo*> referees_of(const AnyPuzzle& puzzle) {
  constexpr std::size_t kReferees = 3;  // The fewest that have a majority.
  std::vector<const VariantInfo*> referees;
  const auto add = [&](const VariantInfo& variant) {
    if (referees.size() < kReferees && std::ranges::count(referees, &variant) == 0)
      referees.push_back(&variant);
  };
  for (const Role role : {Role::quickest, Role::second_opinion, Role::baseline})
    add(puzzle.variant_in(role));
  std::ranges::for_each(puzzle.variants(), add);
  return referees;
}

}  // namespace

Selection Selection::slice(Segment piece) const {
  const auto chosen = std::span(indices).subspan(piece.first, piece.count);
  return {instances.slice(piece.first, piece.count), {chosen.begin(), chosen.end()}};
}

Workload::Workload(const AnyPuzzle& puzzle, Instances instances)
    : puzzle_(puzzle),
      quickest_(puzzle.variant_in(Role::quickest)),
      second_opinion_(puzzle.variant_in(Role::second_opinion)),
      instances_(std::move(instances)),
      order_(size()),
      first_answers_(size()) {
  std::iota(order_.begin(), order_.end(), 0);
  Random(0, 0).shuffle(order_);
}

Selection Workload::select(Segment piece) const {
  std::vector<std::size_t> indices(piece.count);
  if (piece.count == size()) {
    std::iota(indices.begin(), indices.end(), 0);
    return {instances_, std::move(indices)};
  }
  std::ranges::copy(std::span(order_).subspan(piece.first, piece.count), indices.begin());
  std::ranges::sort(indices);
  return {puzzle_.pick(instances_, indices), indices};
}

void Workload::find_answers(Seconds cross_check, Seconds limit) {
  constexpr std::size_t kMostCrossChecked = 1000;  // A fault shows long before.
  const Workers workers = Workers::of(usable_cores());
  limit_ = limit;
  for (const VariantInfo* variant : referees_of(puzzle_)) referees_.push_back({variant, limit});
  ask(second_opinion_, select({0, std::min(size(), kMostCrossChecked)}), workers, cross_check);
  ask(quickest_, select({0, size()}), workers, limit);
}

bool Workload::ask(const VariantInfo& referee, const Selection& selection, const Workers& workers,
                   Seconds limit) {
  const Watchdog watchdog(referee.name, limit);
  const std::vector<Result> results =
      puzzle_.solve(referee, selection.instances, workers,
                    {.deadline = from_now(limit), .cancelled = interrupted});
  if (interrupted()) throw Interrupted{};
  for (std::size_t at = 0; at < results.size(); ++at) {
    FirstAnswer& first = first_answers_[selection.indices[at]];
    if (results[at].proven && first.source == nullptr) first = {&referee, results[at].answer};
  }
  record({std::string(referee.name), nullptr}, selection, results);
  return std::ranges::all_of(results, &Result::proven);
}

void Workload::record(const Witness& witness, const Selection& selection,
                      std::span<const Result> results) {
  std::vector<bool>& agrees = agreements_.try_emplace(witness, size()).first->second;
  for (std::size_t at = 0; at < results.size(); ++at) {
    const std::size_t index = selection.indices[at % selection.indices.size()];
    FirstAnswer& first = first_answers_[index];
    if (!results[at].proven || first.source == nullptr) continue;
    if (results[at].answer == first.answer) {
      agrees[index] = true;
      first.confirmed = first.confirmed || first.source->name != witness.first;
    } else {
      disputes_[index].dissents.emplace(witness, results[at].answer);
    }
  }
}

bool Workload::can_judge(std::size_t index, std::string_view solver) const {
  const FirstAnswer& first = first_answers_[index];
  if (first.source == nullptr) return false;
  return first.confirmed || first.source == &quickest_ || first.source->name != solver ||
         disputes_.contains(index);
}

void Workload::fill_gaps(const Selection& selection, std::string_view solver) {
  for (const VariantInfo* referee : {&quickest_, &second_opinion_}) {
    std::vector<std::size_t> open = selection.indices;
    std::erase_if(open, [&](std::size_t index) { return can_judge(index, solver); });
    if (open.empty()) return;
    ask(*referee, {puzzle_.pick(instances_, open), open}, Workers(), kLimitsForReferee * limit_);
  }
}

// A referee's time shrinks whenever it runs out, or many hard disputes would hold up the run.
void Workload::refer(std::size_t index) {
  constexpr int kShrink = 4;
  for (Referee& referee : referees_) {
    const std::vector<GivenAnswer> given = given_at(index);
    if (referees_are_unanimous(given)) return;
    if (std::ranges::count(given, referee.variant->name, &GivenAnswer::solver) > 0) continue;
    if (!disputes_.at(index).asked.insert(referee.variant).second) continue;
    if (!ask(*referee.variant, {instances_[index], {index}}, Workers(), referee.limit))
      referee.limit /= kShrink;
  }
}

std::vector<GivenAnswer> Workload::given_at(std::size_t index) const {
  std::vector<GivenAnswer> given;
  const auto add = [&](const std::string& solver, int answer) {
    const auto is_solver = [&](const Referee& referee) { return referee.variant->name == solver; };
    given.push_back({solver, answer, std::ranges::any_of(referees_, is_solver)});
  };
  for (const auto& [witness, agrees] : agreements_) {
    if (agrees[index]) add(witness.first, first_answers_[index].answer);
  }
  for (const auto& [witness, answer] : disputes_.at(index).dissents) add(witness.first, answer);
  return given;
}

std::optional<Failure> Workload::verdict_at(std::size_t index, int answer) const {
  return verdict_on(answer, given_at(index), index + 1, puzzle_.to_text(instances_[index]));
}

std::optional<Failure> Workload::check(const Selection& selection, std::span<const Result> results,
                                       const Series& series) {
  const std::string& solver = series.key.solver;
  if (!results.empty()) fill_gaps(selection, solver);
  record({solver, &series}, selection, results);
  for (std::size_t at = 0; at < results.size(); ++at) {
    const std::size_t index = selection.indices[at % selection.indices.size()];
    if (disputes_.contains(index)) {
      refer(index);
      std::optional<Failure> failure = verdict_at(index, results[at].answer);
      if (failure && failure->verdict == kWrongAnswer) return failure;
    } else if (!can_judge(index, solver)) {
      return Failure{
          .message = fmt::format("unchecked: no other solver answered instance {} in {}; "
                                 "raise --time-limit",
                                 index + 1, duration(kLimitsForReferee * limit_.count())),
          .verdict = std::string(kUnchecked)};
    }
  }
  return std::nullopt;
}

std::optional<Failure> Workload::final_verdict(const Series& series) const {
  const Witness witness{series.key.solver, &series};
  const auto agrees = agreements_.find(witness);
  if (agrees == agreements_.end()) return std::nullopt;
  std::optional<Failure> disputed;
  for (const auto& [index, dispute] : disputes_) {
    std::vector<int> answers;
    if (agrees->second[index]) answers.push_back(first_answers_[index].answer);
    for (const auto& [dissenter, answer] : dispute.dissents) {
      if (dissenter == witness) answers.push_back(answer);
    }
    for (const int answer : answers) {
      std::optional<Failure> failure = verdict_at(index, answer);
      if (failure && failure->verdict == kWrongAnswer) return failure;
      if (!disputed) disputed = failure;
    }
  }
  return disputed;
}

Series Workload::with_final_verdict(const Series& series) const {
  Series copy = series;
  if (auto failure = final_verdict(series)) copy.failure = std::move(failure);
  return copy;
}

AnswerCounts Workload::answer_counts() const {
  AnswerCounts counts;
  for (std::size_t index = 0; index < size(); ++index) {
    if (!disputes_.contains(index)) {
      if (first_answers_[index].source != nullptr) ++counts[first_answers_[index].answer];
    } else if (const std::optional<int> answer = settled_answer(given_at(index))) {
      ++counts[*answer];
    }
  }
  return counts;
}

std::uint64_t Workload::confirmed() const {
  std::uint64_t count = 0;
  for (std::size_t index = 0; index < size(); ++index) {
    if (disputes_.contains(index) ? settled_answer(given_at(index)).has_value()
                                  : first_answers_[index].confirmed)
      ++count;
  }
  return count;
}

}  // namespace puzzlebench
