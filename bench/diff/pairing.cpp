#include "puzzlebench/bench/diff/pairing.hpp"

#include <sched.h>

#include <algorithm>
#include <cmath>

#include "puzzlebench/bench/diff/build_process.hpp"
#include "puzzlebench/bench/measure/analysis.hpp"
#include "puzzlebench/bench/measure/batch_size.hpp"
#include "puzzlebench/bench/measure/block.hpp"
#include "puzzlebench/bench/measure/stopping_rule.hpp"
#include "puzzlebench/core/schedule/threads.hpp"

namespace puzzlebench {
namespace {

/// The biases of this many pairs of processes average out to a fraction of a percent.
constexpr int kPairs = 48;

/// A parallel configuration gives up most of those pairs for a larger batch. Each pair takes it
/// three times, the fewest whose median discards a new process's cold start.
constexpr int kPairsOnBatch = 8;
constexpr int kRoundsOnBatch = 3;

/// The new build gets this many times as long, so that running out of time alone is a slowdown.
constexpr Sides<int> kPatience{1, 4};

/// Cores differ in speed from moment to moment. While this lives, new processes share ours.
class OneCore {
 public:
  OneCore() {
    cpu_set_t here;
    CPU_ZERO(&here);
    CPU_SET(::sched_getcpu(), &here);
    ::sched_setaffinity(0, sizeof here, &here);
  }
  OneCore(const OneCore&) = delete;
  OneCore& operator=(const OneCore&) = delete;
  ~OneCore() { ::sched_setaffinity(0, sizeof allowed_, &allowed_); }

 private:
  cpu_set_t allowed_ = allowed_cores();
};

class Turns {
 public:
  explicit Turns(const Pairing& pairing)
      : pairing_(pairing), limit_(std::max(Seconds(0.25), pairing.time / 4)) {}

  void run() {
    const Clock::time_point deadline = from_now(pairing_.time);
    const double instance_seconds = try_batches();
    if (failed()) return;
    const Cut cut = cut_for(instance_seconds);
    const auto slice =
        static_cast<double>(series_[0]->instances) / static_cast<double>(cut.parts * cut.slices);
    limit_ = generous_limit(limit_, Seconds(slice * instance_seconds));
    std::size_t blocks = 0;
    do {
      add_block(cut, blocks++);
    } while (!failed() && !settled(blocks) &&
             (blocks < kEnoughRepetitions || Clock::now() < deadline));
  }

 private:
  [[nodiscard]] const Key& key() const { return series_[0]->key; }
  [[nodiscard]] bool failed() const { return series_[0]->failure || series_[1]->failure; }

  [[nodiscard]] bool settled(std::size_t blocks) const {
    return pairing_.metric == Metric::work ? blocks == series_[0]->cut.parts : stopping_rule_.met();
  }

  std::vector<PartResult> time_pair(Cut cut, std::size_t block) {
    std::optional<OneCore> pinned;
    if (key().serial()) pinned.emplace();
    Sides<BuildProcess> processes{BuildProcess(pairing_.builds[0]),
                                  BuildProcess(pairing_.builds[1])};
    const std::uint64_t iterations = std::exchange(cut.iterations, 1);  // They repeat, and not we.
    Sides<Prepare> passes;
    Sides<Entrant> entrants;
    for (const int side : {0, 1}) {
      passes[side] = processes[side].passes(pairing_.puzzle, key(), iterations);
      entrants[side] = {series_[side], &passes[side], cut, kPatience[side] * limit_};
    }
    std::vector<PartResult> results = time_block(entrants, block, pairing_.workload, {});
    for (const int side : {0, 1}) series_[side]->failure = results[side].failure;
    return results;
  }

  /// The time for an instance, from ever larger parts of the data set.
  double try_batches() {
    constexpr double kTelling = 5 * kSliceSeconds;
    for (std::uint64_t parts = pairing_.workload.size();;
         parts = std::max<std::uint64_t>(parts / 8, 1)) {
      const std::vector<PartResult> results = time_pair({.parts = parts}, 0);
      const double seconds = (results[0].timing.seconds + results[1].timing.seconds) / 2;
      if (failed() || parts == 1 || seconds > kTelling) {
        return seconds / static_cast<double>(results[0].instances);
      }
    }
  }

  /// Parallel time is no sum over instances, so it is not sliced: each block takes the same batch.
  [[nodiscard]] Cut cut_for(double instance_seconds) const {
    const std::uint64_t instances = pairing_.workload.size();
    const SliceNeeds needs{instance_seconds, 2 * instance_seconds};
    if (!key().serial()) {
      const TimeShare time{.seconds = pairing_.time.count(), .blocks = kPairsOnBatch};
      const double round = kRoundsOnBatch * needs.total_seconds;
      const std::uint64_t batch = batch_size(instances, {round, round}, time);
      const double pass = static_cast<double>(batch) * instance_seconds;
      return {.parts = (instances + batch - 1) / batch,
              .rounds = kRoundsOnBatch,
              .iterations = static_cast<std::uint64_t>(std::ceil(kSliceSeconds / pass))};
    }
    Cut cut = choose_cut(instances, needs, {.seconds = pairing_.time.count(), .blocks = kPairs});
    if (pairing_.metric == Metric::work) cut.rounds = cut.iterations = 1;
    return cut;
  }

  void add_block(const Cut& cut, std::size_t block) {
    const bool serial = key().serial();
    const std::size_t on_first_part = block * cut.parts;
    const std::vector<PartResult> results = time_pair(cut, serial ? block : on_first_part);
    if (failed()) return;
    for (const int side : {0, 1}) {
      Series& series = *series_[side];
      series.cut = cut;
      if (!serial) {
        series.instances = results[side].instances;
        series.cut.parts = 1;
      }
      const double scale =
          static_cast<double>(series.instances) / static_cast<double>(results[side].instances);
      series.repetitions.push_back(repetition_of(results[side], scale, cut));
    }
    constexpr double kPrecision = 0.005;
    const Estimate ratio = paired_ratio(times_of(*series_[1]), times_of(*series_[0]));
    stopping_rule_.update(block + 1, ratio.margin() < kPrecision);
  }

  const Pairing& pairing_;
  Seconds limit_;  // For the old build's pass over a slice.
  Sides<Series*> series_ = pairing_.series;
  StoppingRule stopping_rule_;
};

}  // namespace

void time_in_turns(const Pairing& pairing) { Turns(pairing).run(); }

}  // namespace puzzlebench
