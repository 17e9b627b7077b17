#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "puzzlebench/core/puzzle.hpp"

namespace puzzlebench {

/// Counts of what a set of instances holds. It keeps 24 bytes of each instance.
class Tallies {
 public:
  /// Call both add_shape and add_outcome for each instance.
  void add_shape(const std::string& size, const std::string& canonical_text, bool beyond);

  /// The work of a search that was `cut_off` is left out, even if its answer is proven.
  void add_outcome(bool proven, int answer, std::uint64_t work, bool cut_off = false);
  [[nodiscard]] bool has_work() const { return !work_.empty(); }

  /// Adds the instances that come next.
  void append(const Tallies& later);

  /// The work that this percentage of the finished searches stay within. It needs has_work().
  [[nodiscard]] std::uint64_t work_percentile(int percent);

  struct Repeats {
    std::uint64_t count = 0;
    std::uint64_t first = 0;     ///< The index of the first instance that repeats another.
    std::uint64_t original = 0;  ///< The index of the instance that it repeats.
  };

  /// Finds the instances that equal an earlier one up to symmetry, by comparing 64-bit hashes.
  [[nodiscard]] Repeats repeats();

  std::uint64_t count = 0;
  std::uint64_t beyond_judge = 0;
  std::uint64_t unproven = 0;
  std::map<std::string, std::uint64_t> sizes;
  std::map<int, std::uint64_t> answers;

 private:
  struct Shape {
    std::size_t hash;
    std::uint64_t index;
  };

  std::vector<std::uint64_t> work_;
  std::vector<Shape> shapes_;
};

/// Tallies that are filled from the instances of one puzzle.
template <Puzzle P>
class Census : public Tallies {
 public:
  void add(const InstanceOf<P>& instance, const OutcomeOf<P>& outcome) {
    std::string text;
    P::write(P::canonical(instance), text);
    add_shape(P::size_label(instance), text, P::beyond_judge(instance).has_value());
    add_outcome(outcome.proven, outcome.answer, outcome.work, outcome.cut_off);
  }
};

}  // namespace puzzlebench
