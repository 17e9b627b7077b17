#include "puzzlebench/core/support/large_array.hpp"

#include <sys/mman.h>

#include <new>

namespace puzzlebench {
namespace {

constexpr std::align_val_t kCacheLineAlignment{64};
constexpr std::size_t kHugePageBytes = std::size_t{2} << 20;

}  // namespace

void FreeLargeBlock::operator()(void* block) const {
  if (bytes < kHugePageBytes) return ::operator delete(block, kCacheLineAlignment);
  ::munmap(block, bytes);
}

std::unique_ptr<void, FreeLargeBlock> allocate_large_block(std::size_t bytes) {
  if (bytes < kHugePageBytes) return {::operator new(bytes, kCacheLineAlignment), {bytes}};
  void* block = ::mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (block == MAP_FAILED) throw std::bad_alloc();
  ::madvise(block, bytes, MADV_HUGEPAGE);
  return {block, {bytes}};
}

}  // namespace puzzlebench
