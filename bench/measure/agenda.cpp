#include "puzzlebench/bench/measure/agenda.hpp"

#include <algorithm>
#include <utility>

#include "puzzlebench/bench/terminal/lists.hpp"

namespace puzzlebench {
namespace {

using Comparisons = std::vector<Comparison*>;

template <class Kind>
Comparisons active_in(std::deque<Kind>& comparisons) {
  Comparisons active;
  for (Kind& one : comparisons) {
    if (one.first_active() != nullptr) active.push_back(&one);
  }
  return active;
}

bool lacks_repetitions(const Comparison* one) { return one->repetitions() < kEnoughRepetitions; }

/// Whether another repetition would end nearer to the run's end than stopping now does.
bool has_time(const Comparison& one, Seconds left) {
  return one.spent() / to_double(one.repetitions()) < 2 * left;
}

/// The fraction of their budgets that some comparisons have spent. It may pass 1.
double fraction_spent(const Comparisons& some) {
  double spent = 0;
  double allotted = 0;
  for (const Comparison* one : some) {
    spent += one->spent().count();
    allotted += one->budget().seconds;
  }
  return spent / allotted;
}

/// A batch that overruns its budget counts its fewest rounds instead, so that those are spread over
/// the run and not left to its end.
double progress_of(Comparison* batch) {
  const double by_time = fraction_spent({batch});
  if (!lacks_repetitions(batch)) return by_time;
  return std::min(by_time, to_double(batch->repetitions()) / kEnoughRepetitions);
}

// A margin falls with the square root of the time, so a second takes most off the comparison whose
// margin is widest for the time that it has had. A margin counts as at least the precision, since
// few blocks can agree by luck, and as at most twice that, or one comparison would starve the rest.
Comparison* next_serial(const Comparisons& open, double precision) {
  Comparison* const behind = std::ranges::min(open, {}, &Comparison::repetitions);
  if (lacks_repetitions(behind)) return behind;
  return std::ranges::min(open, {}, [&](const Comparison* one) {
    return one->spent() / (std::clamp(one->margin(), precision, 2 * precision) * one->weight());
  });
}

}  // namespace

Comparisons Agenda::active() { return active_in(serial) + active_in(speedups); }

Comparison* Agenda::next(const Run& run, Seconds left) {
  if (run.repetitions > 0) {
    const Comparisons open = active();
    if (open.empty()) return nullptr;
    Comparison* const behind = std::ranges::min(open, {}, &Comparison::repetitions);
    return std::cmp_less(behind->repetitions(), run.repetitions) ? behind : nullptr;
  }
  const auto must_stop = [&](const Comparison* one) {
    return !lacks_repetitions(one) &&
           (one->repetitions() >= most_repetitions || !has_time(*one, left));
  };
  Comparisons open = active_in(serial);
  const double serial_progress = fraction_spent(open);
  std::erase_if(open,
                [&](const Comparison* one) { return must_stop(one) || one->precise_enough(); });

  // The batches stop together, so that each spans the run.
  Comparisons batches = active_in(speedups);
  std::erase_if(batches, must_stop);
  if (!std::ranges::all_of(batches, &Comparison::precise_enough)) {
    Comparison* const batch = std::ranges::min(batches, {}, progress_of);
    if (open.empty() || progress_of(batch) < serial_progress) return batch;
  }
  return open.empty() ? nullptr : next_serial(open, run.precision);
}

}  // namespace puzzlebench
