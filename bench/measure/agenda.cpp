#include "puzzlebench/bench/measure/agenda.hpp"

#include <algorithm>
#include <utility>

namespace puzzlebench {
namespace {

using Comparisons = std::vector<Comparison*>;

template <class Kind>
Comparisons pointers_to(std::vector<Kind>& comparisons) {
  Comparisons pointers;
  for (Kind& one : comparisons) {
    if (!one.active().empty()) pointers.push_back(&one);
  }
  return pointers;
}

bool lacks_repetitions(const Comparison* one) { return one->repetitions() < kEnoughRepetitions; }

/// Whether another repetition would end nearer to the run's end than stopping now does.
bool has_time(const Comparison& one, Seconds left) {
  return one.spent() / static_cast<double>(one.repetitions()) < 2 * left;
}

/// How much of their time some comparisons have had, from 0 to 1 and beyond.
double progress_of(const Comparisons& some) {
  Seconds spent{};
  Seconds allotted{};
  for (const Comparison* one : some) {
    spent += one->spent();
    allotted += one->allotted();
  }
  return spent / allotted;
}

/// A batch that overruns its time still has its fewest rounds spread over the run, and not left to
/// its end.
double progress_of(Comparison* batch) {
  const double by_time = progress_of(Comparisons{batch});
  if (!lacks_repetitions(batch)) return by_time;
  return std::min(by_time, static_cast<double>(batch->repetitions()) / kEnoughRepetitions);
}

// A margin falls with the square root of the time, so a second takes most off the comparison whose
// margin is widest for the time that it has had. It counts as no less than the precision, since few
// blocks can agree by luck, and as no more than twice that, or one would starve the others.
Comparison* next_serial(const Comparisons& open, double precision) {
  Comparison* const behind = std::ranges::min(open, {}, &Comparison::repetitions);
  if (lacks_repetitions(behind)) return behind;
  return std::ranges::min(open, {}, [&](const Comparison* one) {
    return one->spent() / (std::clamp(one->margin(), precision, 2 * precision) * one->weight());
  });
}

}  // namespace

Comparisons Agenda::all() {
  Comparisons both = pointers_to(serial);
  std::ranges::copy(pointers_to(speedups), std::back_inserter(both));
  return both;
}

Comparison* Agenda::next(const Run& run, Seconds left) {
  if (run.repetitions > 0) {
    const Comparisons open = all();
    if (open.empty()) return nullptr;
    Comparison* const behind = std::ranges::min(open, {}, &Comparison::repetitions);
    return std::cmp_less(behind->repetitions(), run.repetitions) ? behind : nullptr;
  }
  const auto must_stop = [&](const Comparison* one) {
    return !lacks_repetitions(one) &&
           (one->repetitions() >= most_repetitions || !has_time(*one, left));
  };
  Comparisons open = pointers_to(serial);
  const double serial_progress = progress_of(open);
  std::erase_if(open,
                [&](const Comparison* one) { return must_stop(one) || one->precise_enough(); });

  // The batches stop together, so that each spans the run.
  Comparisons batches = pointers_to(speedups);
  std::erase_if(batches, must_stop);
  if (!std::ranges::all_of(batches, &Comparison::precise_enough)) {
    Comparison* const batch =
        std::ranges::min(batches, {}, [](Comparison* one) { return progress_of(one); });
    if (open.empty() || progress_of(batch) < serial_progress) return batch;
  }
  return open.empty() ? nullptr : next_serial(open, run.precision);
}

}  // namespace puzzlebench
