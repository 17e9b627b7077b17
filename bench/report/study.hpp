#pragma once

#include <span>
#include <string>
#include <vector>

#include "puzzlebench/bench/measure/analysis.hpp"
#include "puzzlebench/bench/report/canvas.hpp"
#include "puzzlebench/bench/report/wording.hpp"

// A run's figures, arranged as people look at them.

namespace puzzlebench::reporting {

/// The index of an item in a list, to which it is added if it is new.
template <class Item>
std::size_t enlist(std::vector<Item>& list, const Item& item) {
  std::size_t index = 0;
  while (index < list.size() && list[index] != item) ++index;
  if (index == list.size()) list.push_back(item);
  return index;
}

/// Gives each solver of some runs one colour and one marker.
class Palette {
 public:
  Palette(const Texts& first, std::span<const Run> runs);

  [[nodiscard]] Pen pen(const std::string& solver) const;
  /// With the texture of its schedule.
  [[nodiscard]] Pen pen(const Key& key) const;

 private:
  Texts solvers_;
};

[[nodiscard]] Pen::Texture texture_of(const std::string& split);

/// The data sets of a sweep, in its order.
struct Sweep {
  std::string name;
  std::string parameter;
  std::vector<const Section*> steps{};
  std::vector<double> values{};
  Texts solvers{};
};

/// A solver's place over all data sets, by the geometric mean of its times. It has no rank unless
/// it has one on each.
struct Standing : Ranked {
  std::string solver;
  std::string verdict{};  ///< Or why it has no rank.
  std::uint64_t peak_bytes = 0;
  std::vector<const Place*> places{};  ///< By data set.
  std::optional<Estimate>
      versus_baseline{};  ///< Its speed over the baseline's, if both have a rank.
};

/// It points into the run.
struct Study {
  explicit Study(const Run& source);

  const Run* run;
  std::vector<Section> sections;
  Texts splits;                    ///< The parallel schedules, without their options.
  std::vector<int> thread_counts;  ///< Of those schedules, rising.
  int threads = 1;  ///< The most that have a whole physical core each, or else the fewest above 1.

  [[nodiscard]] std::vector<Sweep> sweeps() const;
};

/// From the fastest on, without the solvers that have failed. They point into the study.
[[nodiscard]] std::vector<Standing> standings_of(const Study& study);

/// The solver's time on one thread, if it is known.
[[nodiscard]] const Place* place_of(const Section& section, const std::string& solver);

/// The fastest whose time is known, if any is.
[[nodiscard]] const Place* fastest_of(const Section& section);

/// Why the solver has no time on one thread. Empty if it was not tried.
[[nodiscard]] std::string absence_of(const Section& section, const std::string& solver);

/// The solver's best speedup under a schedule, whatever its options, if it has one.
[[nodiscard]] const Row* best_row(const Section& section, const std::string& solver,
                                  const std::string& split, int threads);

/// From the recording of the same solver and schedule, whatever its threads.
[[nodiscard]] std::optional<double> projection_at(const Section& section, const Key& key,
                                                  int cores);

/// Of a row that has one.
[[nodiscard]] const Scaling& scaling_of(const Row& row);

}  // namespace puzzlebench::reporting
