#pragma once

#include <algorithm>
#include <functional>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "puzzlebench/core/puzzle.hpp"

namespace puzzlebench {

/// Counts of what a set of instances holds. It keeps 24 bytes of each instance.
template <Puzzle P>
class Census {
 public:
  void add(const InstanceOf<P>& instance, const OutcomeOf<P>& outcome) {
    ++sizes[P::size_label(instance)];
    if (P::beyond_judge(instance)) ++beyond_judge;
    if (outcome.proven) {
      ++answers[outcome.answer];
      work_.push_back(outcome.work);
    } else {
      ++unproven;
    }
    text_.clear();
    P::write(P::canonical(instance), text_);
    shapes_.push_back({std::hash<std::string>()(text_), count++});
  }

  /// Adds the instances that come next.
  void append(const Census& later) {
    for (const auto& [size, number] : later.sizes) sizes[size] += number;
    for (const auto& [answer, number] : later.answers) answers[answer] += number;
    work_.insert(work_.end(), later.work_.begin(), later.work_.end());
    for (const Shape& shape : later.shapes_) shapes_.push_back({shape.hash, count + shape.index});
    count += later.count;
    beyond_judge += later.beyond_judge;
    unproven += later.unproven;
  }

  /// The work that this share of the proven instances, of which there must be one, stay within.
  [[nodiscard]] std::uint64_t work_percentile(int percent) {
    const auto place = work_.begin() + (std::max<std::size_t>(work_.size() * percent, 1) - 1) / 100;
    std::ranges::nth_element(work_, place);
    return *place;
  }

  struct Repeats {
    std::uint64_t count = 0;
    std::uint64_t first = 0;     ///< The index of the first instance that repeats another,
    std::uint64_t original = 0;  ///< and of that other.
  };

  /// Instances that equal an earlier one up to symmetry, going by 64-bit hashes.
  [[nodiscard]] Repeats repeats() {
    std::ranges::sort(shapes_, {}, [](Shape shape) { return std::pair(shape.hash, shape.index); });
    Repeats repeats;
    for (std::size_t at = 1; at < shapes_.size(); ++at) {
      if (shapes_[at].hash != shapes_[at - 1].hash) continue;
      if (++repeats.count == 1 || shapes_[at].index < repeats.first) {
        repeats.first = shapes_[at].index;
        repeats.original = shapes_[at - 1].index;
      }
    }
    return repeats;
  }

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
  std::string text_;
};

}  // namespace puzzlebench
