#pragma once

#include <cstddef>

namespace puzzlebench {

/// Says when a figure is precise enough to stop measuring. To stop at the first narrow interval
/// would favour those that are narrow by luck, and they miss the truth too often. So an interval
/// must have been narrow enough throughout the second half of the repetitions.
class StoppingRule {
 public:
  /// With fewer, the interval of autocorrelated repetitions is itself too uncertain.
  static constexpr std::size_t kFewestRepetitions = 16;

  /// After each repetition: how many there are now, and whether their interval has the precision.
  void update(std::size_t repetitions, bool precise) {
    streak_ = precise ? streak_ + 1 : 0;
    met_ = repetitions >= kFewestRepetitions && 2 * streak_ >= repetitions;
  }

  [[nodiscard]] bool met() const { return met_; }

 private:
  std::size_t streak_ = 0;
  bool met_ = false;
};

}  // namespace puzzlebench
