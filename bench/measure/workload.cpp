#include "puzzlebench/bench/measure/workload.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <utility>

#include "puzzlebench/bench/terminal/figures.hpp"
#include "puzzlebench/bench/terminal/interrupt.hpp"
#include "puzzlebench/generators/families/random.hpp"

namespace puzzlebench {

Selection Selection::slice(Segment piece) const {
  const auto chosen = std::span(places).subspan(piece.first, piece.count);
  return {instances.slice(piece.first, piece.count), {chosen.begin(), chosen.end()}};
}

Workload::Workload(const AnyPuzzle& puzzle, Instances instances)
    : puzzle_(puzzle),
      quickest_(puzzle.variant_in(Role::quickest)),
      second_opinion_(puzzle.variant_in(Role::second_opinion)),
      instances_(std::move(instances)),
      order_(size()),
      key_(size()) {
  std::iota(order_.begin(), order_.end(), 0);
  Random(0, 0).shuffle(order_);
}

Selection Workload::select(Segment piece) const {
  std::vector<std::size_t> places(piece.count);
  if (piece.count == size()) {
    std::iota(places.begin(), places.end(), 0);
    return {instances_, std::move(places)};
  }
  std::ranges::copy(std::span(order_).subspan(piece.first, piece.count), places.begin());
  std::ranges::sort(places);
  return {puzzle_.pick(instances_, places), places};
}

void Workload::find_answers(Seconds glance, Seconds limit) {
  constexpr std::size_t kMostInGlance = 1000;
  const Workers workers = Workers::of(usable_cores());
  limit_ = limit;
  ask(second_opinion_, select({0, std::min(size(), kMostInGlance)}), workers, glance);
  ask(quickest_, select({0, size()}), workers, limit);
}

void Workload::ask(const VariantInfo& referee, const Selection& selection, const Workers& workers,
                   Seconds limit) {
  const std::vector<Result> results =
      puzzle_.solve(referee, selection.instances, workers,
                    {.deadline = from_now(limit), .cancelled = interrupted});
  if (interrupted()) throw Interrupted{};
  for (std::size_t index = 0; index < results.size(); ++index) {
    if (!results[index].proven) continue;
    Known& known = key_[selection.places[index]];
    if (known.source == nullptr) known = {&referee, results[index].answer};
    if (known.source != &referee && known.answer == results[index].answer) known.confirmed = true;
  }
}

bool Workload::can_judge(std::size_t place, std::string_view solver) const {
  const Known& known = key_[place];
  if (known.source == nullptr) return false;
  return known.confirmed || known.source == &quickest_ || known.source->name != solver;
}

void Workload::ask_referees(const Selection& selection, std::string_view solver) {
  for (const VariantInfo* referee : {&quickest_, &second_opinion_}) {
    std::vector<std::size_t> open = selection.places;
    std::erase_if(open, [&](std::size_t place) { return can_judge(place, solver); });
    if (open.empty()) return;
    // Generous, since they may be slower than the solver that has just answered.
    ask(*referee, {puzzle_.pick(instances_, open), open}, Workers(), 4 * limit_);
  }
}

// The quickest variant may be the one that is wrong.
void Workload::appeal(std::size_t place, int answer, std::string_view solver) {
  Known& known = key_[place];
  if (known.source != &quickest_ || known.confirmed || solver == second_opinion_.name) return;
  const Known doubted = std::exchange(known, {});
  ask(second_opinion_, {instances_[place], {place}}, Workers(), limit_);
  if (known.source == nullptr || known.answer != answer) known = doubted;
}

std::optional<Failure> Workload::check(const Selection& selection, std::span<const Result> results,
                                       std::string_view solver) {
  if (!results.empty()) ask_referees(selection, solver);
  for (std::size_t index = 0; index < results.size(); ++index) {
    const std::size_t place = selection.places[index % selection.places.size()];
    Known& known = key_[place];
    if (known.answer != results[index].answer) appeal(place, results[index].answer, solver);
    if (known.source != nullptr && known.answer != results[index].answer) {
      return Failure{
          .message = fmt::format("disagrees on instance {}: it gave {}, and {} gave {}\n{}",
                                 place + 1, results[index].answer, known.source->name, known.answer,
                                 puzzle_.to_text(instances_[place])),
          .verdict = "wrong answer"};
    }
    if (!can_judge(place, solver)) {
      return Failure{
          .message = fmt::format("unchecked: no other solver answered instance {} in {}; "
                                 "raise --time-limit",
                                 place + 1, duration(4 * limit_.count())),
          .verdict = std::string(kUnchecked)};
    }
    known.confirmed = known.confirmed || known.source->name != solver;
  }
  return std::nullopt;
}

AnswerCounts Workload::answer_counts() const {
  AnswerCounts counts;
  for (const Known& known : key_) {
    if (known.source != nullptr) ++counts[known.answer];
  }
  return counts;
}

std::uint64_t Workload::confirmed() const {
  return std::ranges::count(key_, true, &Known::confirmed);
}

}  // namespace puzzlebench
