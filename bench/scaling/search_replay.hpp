#pragma once

#include <array>
#include <optional>
#include <span>

#include "puzzlebench/bench/scaling/survey.hpp"

namespace puzzlebench {

inline constexpr std::array kProjectedCores{2, 4, 8, 16, 32, 64, 128, 256};

/// Cuts searches as for each number of cores, and replays their tasks on that many.
class SearchReplay {
 public:
  /// For each of kProjectedCores, in the variant's unit of work.
  using Times = std::array<double, kProjectedCores.size()>;

  explicit SearchReplay(const Subject& subject) : subject_(subject) {}

  /// How long the searches would take one after another. Nothing, if one was cut short.
  [[nodiscard]] std::optional<Times> times_of(const Survey::Slice& slice, Overheads overheads);

  /// How many searches so far cost more or less for being cut.
  [[nodiscard]] std::size_t affected() const { return affected_; }

 private:
  [[nodiscard]] bool cut(const Instances& instances, std::span<const Survey::Cost> costs, int cores,
                         FunctionRef<void(BatchUnit, const TaskGraph&)> take) const;

  const Subject& subject_;
  std::size_t affected_ = 0;
};

}  // namespace puzzlebench
