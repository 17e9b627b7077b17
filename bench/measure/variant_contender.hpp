#pragma once

#include <string>

#include "puzzlebench/bench/measure/contender.hpp"

namespace puzzlebench {

/// A way to spread a variant over threads.
struct Arrangement {
  Schedule schedule = Schedule::serial;
  int threads = 1;
  Chunking chunking{};
  int split_depth = 0;
  bool weak = false;  ///< A copy of the instances for each thread.

  /// As in a Key.
  [[nodiscard]] std::string name() const;
  [[nodiscard]] Plan plan() const;
  [[nodiscard]] std::size_t copies() const { return weak ? threads : 1; }
  bool operator==(const Arrangement&) const = default;
};

/// The puzzle must outlive the contender.
[[nodiscard]] Contender variant_contender(const AnyPuzzle& puzzle, const VariantInfo& variant,
                                          const DatasetInfo& dataset,
                                          const Arrangement& arrangement);

/// Has a parallel contender also record its tasks and project its speedup.
void add_recording(Contender& contender, const AnyPuzzle& puzzle, const VariantInfo& variant,
                   const Instances& dataset, const Arrangement& arrangement);

}  // namespace puzzlebench
