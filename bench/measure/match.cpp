#include "puzzlebench/bench/measure/match.hpp"

#include <algorithm>
#include <cmath>

#include "puzzlebench/bench/measure/analysis.hpp"
#include "puzzlebench/bench/measure/block.hpp"
#include "puzzlebench/bench/terminal/interrupt.hpp"

namespace puzzlebench {
namespace {

double real(std::uint64_t count) { return static_cast<double>(count); }
double cost_of(const Seat& seat) { return seat.trial->instance_seconds; }

/// A slice gets several times what a trial may take, so that noise does not cost a solver its row.
Entrant entrant_of(const Seat& seat, const Prepare& prepare, const Cut& cut) {
  const double slice = real(seat.series->instances) / real(cut.parts * cut.slices);
  return {seat.series->key.solver, &prepare, cut,
          4 * seat.limit + Seconds(8 * slice * cost_of(seat))};
}

/// A pass starts a program `launches` times, however its part was sliced.
void count_launches(const PartResult& startup, double scale, std::uint64_t launches,
                    Repetition& repetition) {
  const double excess = scale - real(launches) / real(startup.slices);
  Timing& timing = repetition.timing;
  repetition.startup = startup.timing.seconds * (scale - excess);
  timing.seconds =
      std::max(timing.seconds - startup.timing.seconds * excess, repetition.startup / 2);
  timing.cpu_seconds = std::max(timing.cpu_seconds - startup.timing.cpu_seconds * excess, 0.0);
}

/// Solvers of one kind and of like speed share their slices, so that their ratios are not blurred
/// by different samples.
bool share_slices(const Seat& quicker, const Seat& slower) {
  return quicker.contender->outside() == slower.contender->outside() &&
         cost_of(slower) < 3 * cost_of(quicker);
}

/// The widest of the ratios that `bench` shows for serial solvers.
double margin_to_baseline(std::span<const Series* const> serial, const Run& run) {
  const auto baseline = std::ranges::find_if(serial, [&](const Series* one) {
    return one->key.solver == run.dataset(one->key.puzzle, one->key.dataset)->baseline;
  });
  if (baseline == serial.end()) return 0;
  double widest = 0;
  for (const Series* one : serial)
    widest = std::max(widest, paired_ratio(times_of(**baseline), times_of(*one)).margin());
  return widest;
}

SliceNeeds needs_of(std::span<const Seat> seats) {
  SliceNeeds needs{.instance_seconds = cost_of(seats.front()),
                   .most = seats.front().contender->most};
  for (const Seat& seat : seats) {
    const bool outside = seat.contender->outside();
    needs.total_seconds += cost_of(seat) * (outside ? 2 : 1);
    needs.fewest = std::max(needs.fewest,
                            outside ? seat.trial->batch : seat.contender->fewest_at(cost_of(seat)));
  }
  return needs;
}

}  // namespace

std::vector<Seat> Match::seats() const {
  if (parallel() && serial_.series->failure) return {};
  std::vector<Seat> left = seats_;
  std::erase_if(left, [](const Seat& seat) { return seat.series->failure.has_value(); });
  return left;
}

// A parallel block also times two controls, and its figures depend on more than one core.
double Match::weight() const { return real(seats().size()) * (parallel() ? 3 : 1); }

std::size_t Match::blocks_to_stop() const { return parallel() ? 32 : 8; }

std::size_t Match::blocks() const {
  const std::vector<Seat> left = seats();
  return left.empty() ? 0 : left.front().series->repetitions.size();
}

double Match::widest_margin(const Run& run) const {
  double widest = 0;
  std::vector<const Series*> serial;
  for (const Seat& seat : seats()) {
    if (const auto speedups = speedups_of(*seat.series)) {
      widest = std::max(widest, speedups->own.margin());
    } else {
      serial.push_back(seat.series);
    }
  }
  for (const Place& place : rank(serial, run)) {
    if (place.rank == 0) return 1;  // More blocks may bring it out of its start-up.
    widest = std::max(widest, (serial.size() > 1 ? place.versus_best : place.seconds).margin());
  }
  return run.ranks ? widest : std::max(widest, margin_to_baseline(serial, run));
}

void Match::cut(const TimeShare& time) {
  if (seats().empty() || blocks() > 0) return;
  parallel() ? cut_parallel(time) : cut_serial(time);
}

void Match::cut_serial(const TimeShare& time) {
  std::vector<Seat> left = seats();
  std::ranges::stable_sort(left, {}, [](const Seat& seat) {
    return std::pair(seat.contender->outside(), cost_of(seat));
  });
  for (auto first = left.begin(); first != left.end();) {
    auto last = std::next(first);
    while (last != left.end() && share_slices(*std::prev(last), *last)) ++last;
    const std::span<const Seat> group(first, last);
    TimeShare share = time;
    share.seconds *= real(group.size()) / real(left.size());
    const Cut cut = choose_cut(workload_->size(), needs_of(group), share);
    for (; first != last; ++first) first->series->cut = cut;
  }
}

void Match::cut_parallel(const TimeShare& time) {
  constexpr double kTypicalTime = 0.7;  // Of a parallel pass, against a serial one.
  const std::vector<Seat> left = seats();
  const int threads = left.front().series->key.threads;
  SliceNeeds needs = needs_of(left);
  const bool wait_counts = std::ranges::any_of(left, &Contender::wait_counts, &Seat::contender);
  needs.slice_seconds = parallel_slice_seconds(threads, serial_.trial->lump_seconds, wait_counts);
  needs.parallel = true;
  needs.total_seconds = 2 * cost_of(serial_) + kTypicalTime * needs.total_seconds *
                                                   real(left.front().series->instances) /
                                                   real(workload_->size());
  const Cut cut = choose_cut(workload_->size(), needs, time);
  for (const Seat& seat : left) seat.series->cut = cut;
}

// A profile has no discount for its last instance, so it takes a long slice if that is soon done.
std::uint64_t Match::instances_to_observe(const Seat& seat) const {
  constexpr double kSoon = 0.1;
  const Series& series = *seat.series;
  const double seconds = parallel_slice_seconds(series.key.threads, seat.trial->lump_seconds, true);
  const double instances =
      std::min(std::min(seconds, kSoon) / cost_of(seat), real(workload_->size()));
  return std::max(static_cast<std::uint64_t>(instances),
                  piece_of(workload_->size(), 0, series.cut.parts * series.cut.slices).count);
}

void Match::observe() {
  for (const Seat& seat : seats()) {
    if (!seat.contender->observe || seat.series->profile) continue;
    const Selection slice = workload_->select({0, instances_to_observe(seat)});
    Series observed = *seat.series;
    seat.contender->observe(slice.instances, Workers(observed.key.threads), 4 * seat.limit,
                            observed);
    if (interrupted()) throw Interrupted{};
    *seat.series = std::move(observed);
  }
}

void Match::add_block(const Stopwatch& stopwatch, const Run& run) {
  const Clock::time_point start = stopwatch.now();
  parallel() ? add_parallel_block(stopwatch) : add_serial_block(stopwatch);
  spent_ += stopwatch.now() - start;
  margin_ = widest_margin(run);
}

void Match::add_serial_block(const Stopwatch& stopwatch) {
  const std::vector<Seat> left = seats();
  std::vector<Entrant> entrants;
  for (const Seat& seat : left) {
    const Contender& contender = *seat.contender;
    entrants.push_back(entrant_of(seat, contender.prepare, seat.series->cut));
    if (contender.outside())
      entrants.push_back(entrant_of(seat, contender.control, seat.series->cut));
  }
  const std::vector<PartResult> tallies =
      time_block(entrants, blocks(), *workload_, Workers(), stopwatch);
  for (auto next = tallies.begin(); const Seat& seat : left) {
    Series& series = *seat.series;
    const PartResult& tally = *next++;
    const PartResult* const startup = seat.contender->outside() ? &*next++ : nullptr;
    series.failure = tally.failure;
    series.peak_bytes = std::max(series.peak_bytes, tally.peak_bytes);
    if (tally.failure) continue;
    const double scale = real(workload_->size()) / real(tally.instances);
    Repetition& added = series.repetitions.emplace_back(repetition_of(tally, scale, series.cut));
    if (startup != nullptr) count_launches(*startup, scale, series.launches, added);
  }
}

// A slice need be long only for those that share out its instances. The others take it in pieces,
// before and after them.
Cut Match::in_pieces(const Seat& seat, Cut cut, int threads) const {
  if (seat.contender->fewest_at(cost_of(seat)) > 1) return cut;
  const double part = real(workload_->size()) / real(cut.parts);
  const double pieces = part * cost_of(seat) / parallel_slice_seconds(threads, 0, false);
  cut.slices = std::max(cut.slices, static_cast<std::uint64_t>(std::min(pieces, std::ceil(part))));
  return cut;
}

void Match::add_parallel_block(const Stopwatch& stopwatch) {
  const std::vector<Seat> left = seats();
  const Seat& first = left.front();
  const Cut cut = first.series->cut;
  const Workers workers(first.series->key.threads);
  const Cut serial_cut = in_pieces(serial_, cut, workers.threads());
  std::vector<Entrant> entrants{entrant_of(serial_, serial_.contender->prepare, serial_cut)};
  if (first.contender->control)
    entrants.push_back(entrant_of(first, first.contender->control, serial_cut));
  const std::size_t controls = entrants.size();
  for (const Seat& seat : left) {
    entrants.push_back(
        entrant_of(seat, seat.contender->prepare, in_pieces(seat, cut, workers.threads())));
  }
  for (Entrant& entrant : entrants)
    entrant.limit *= std::max(workers.threads() / usable_cores(), 1);

  const std::vector<PartResult> tallies =
      time_block(entrants, blocks(), *workload_, workers, stopwatch);
  const PartResult& serial = tallies.front();
  const PartResult& machine = tallies[controls - 1];
  serial_.series->failure = serial.failure;
  if (serial.failure) return;
  for (std::size_t index = controls; const Seat& seat : left) {
    Series& series = *seat.series;
    const PartResult& tally = tallies[index++];
    series.failure = tally.failure ? tally.failure : machine.failure;
    if (series.failure) continue;
    const double scale = real(series.instances) / real(tally.instances);
    const Repetition alone = repetition_of(serial, scale, cut);
    Repetition& added = series.repetitions.emplace_back(
        repetition_of(tally, real(workload_->size()) / real(tally.instances), cut));
    added.controls = {alone.timing.seconds, alone.work,
                      machine.timing.seconds * scale / workers.threads()};
  }
}

}  // namespace puzzlebench
