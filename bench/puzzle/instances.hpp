#pragma once

#include <cassert>
#include <cstddef>
#include <memory>
#include <span>
#include <vector>

namespace puzzlebench {

/// An immutable, type-erased array of a puzzle's instances. Only the puzzle's Adapter knows their
/// type. Copies and slices share the same storage.
class Instances {
 public:
  Instances() = default;

  template <class Instance>
  explicit Instances(std::vector<Instance> instances) : stride_(sizeof(Instance)) {
    const auto owned = std::make_shared<const std::vector<Instance>>(std::move(instances));
    data_ = {owned, owned->data()};
    size_ = owned->size();
  }

  /// Makes a view, which must not outlive the instances.
  template <class Instance>
  explicit Instances(std::span<const Instance> instances)
      : data_(std::shared_ptr<void>(), instances.data()),
        stride_(sizeof(Instance)),
        size_(instances.size()) {}

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] bool empty() const { return size_ == 0; }

  [[nodiscard]] Instances slice(std::size_t first, std::size_t count) const {
    assert(first + count <= size_);
    Instances part = *this;
    part.data_ = {data_, static_cast<const std::byte*>(data_.get()) + first * stride_};
    part.size_ = count;
    return part;
  }

  /// Returns a slice of one instance.
  [[nodiscard]] Instances operator[](std::size_t index) const { return slice(index, 1); }

  template <class Instance>
  [[nodiscard]] std::span<const Instance> as() const {
    assert(empty() || stride_ == sizeof(Instance));
    return {static_cast<const Instance*>(data_.get()), size_};
  }

 private:
  std::shared_ptr<const void> data_;
  std::size_t stride_ = 0;
  std::size_t size_ = 0;
};

}  // namespace puzzlebench
