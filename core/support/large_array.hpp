#pragma once

#include <cstddef>
#include <memory>
#include <type_traits>

namespace puzzlebench {

struct FreeLargeBlock {
  std::size_t bytes = 0;
  void operator()(void* block) const;
};

/// Uninitialised memory that starts on a cache line. A long block has huge pages where Linux offers
/// them, with which fewer reads miss the TLB, and goes back to the system when it is freed.
[[nodiscard]] std::unique_ptr<void, FreeLargeBlock> allocate_large_block(std::size_t bytes);

/// An array for reading at random, in such a block. Its items start uninitialised.
template <class T>
  requires std::is_trivially_destructible_v<T>
class LargeArray {
 public:
  LargeArray() = default;
  explicit LargeArray(std::size_t size)
      : block_(allocate_large_block(size * sizeof(T))), size_(size) {}

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] T* begin() const { return static_cast<T*>(block_.get()); }
  [[nodiscard]] T* end() const { return begin() + size_; }
  [[nodiscard]] T& operator[](std::size_t index) const { return begin()[index]; }

 private:
  std::unique_ptr<void, FreeLargeBlock> block_;
  std::size_t size_ = 0;
};

}  // namespace puzzlebench
