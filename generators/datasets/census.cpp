#include "puzzlebench/generators/datasets/census.hpp"

#include <algorithm>
#include <functional>

namespace puzzlebench {

void Tallies::add_shape(const std::string& size, const std::string& canonical_text, bool beyond) {
  ++sizes[size];
  if (beyond) ++beyond_judge;
  shapes_.push_back({std::hash<std::string>()(canonical_text), count++});
}

void Tallies::add_outcome(bool proven, int answer, std::uint64_t work, bool cut_off) {
  if (proven) {
    ++answers[answer];
    if (!cut_off) work_.push_back(work);
  } else {
    ++unproven;
  }
}

void Tallies::append(const Tallies& later) {
  for (const auto& [size, number] : later.sizes) sizes[size] += number;
  for (const auto& [answer, number] : later.answers) answers[answer] += number;
  work_.insert(work_.end(), later.work_.begin(), later.work_.end());
  for (const Shape& shape : later.shapes_) shapes_.push_back({shape.hash, count + shape.index});
  count += later.count;
  beyond_judge += later.beyond_judge;
  unproven += later.unproven;
}

std::uint64_t Tallies::work_percentile(int percent) {
  const std::size_t rank = (std::max<std::size_t>(work_.size() * percent, 1) - 1) / 100;
  const auto place = work_.begin() + static_cast<std::ptrdiff_t>(rank);
  std::ranges::nth_element(work_, place);
  return *place;
}

Tallies::Repeats Tallies::repeats() {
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

}  // namespace puzzlebench
