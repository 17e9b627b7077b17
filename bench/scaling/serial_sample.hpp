#pragma once

#include <optional>
#include <vector>

#include "puzzlebench/bench/scaling/simulation.hpp"
#include "puzzlebench/bench/scaling/subject.hpp"

namespace puzzlebench::scaling {

/// What one instance costs on one thread.
struct InstanceCost {
  std::size_t index = 0;  ///< Its position in the data set.
  std::uint64_t work = 0;
  bool has_own_search = false;  ///< Otherwise it was solved beside others, in vector lanes.
};

/// A growing random sample of a data set, solved serially. Its order is the same on every run.
class SerialSample {
 public:
  struct Slice {
    Instances instances;
    std::vector<InstanceCost> costs;
  };

  explicit SerialSample(Subject subject);

  /// Solves and returns further instances, unless none is left or the plan's limits end a search.
  std::optional<Slice> grow();

  [[nodiscard]] const std::vector<InstanceCost>& costs() const { return costs_; }
  [[nodiscard]] Seconds wall_time() const { return wall_time_; }

  /// The scheduler's costs in the variant's unit of work. Empty tasks are timed beside each slice,
  /// so that the machine's drift cancels.
  [[nodiscard]] Overheads overheads() const;

 private:
  Subject subject_;
  Workers one_thread_{1};
  std::vector<std::size_t> order_;
  std::vector<InstanceCost> costs_;
  Seconds wall_time_{};
  double work_ = 0;
  double empty_tasks_ = 0;  ///< How many would take as much CPU time as that work did.
};

}  // namespace puzzlebench::scaling
