#include "puzzlebench/core/bricks/variants/fast/node_stack.hpp"

#include <algorithm>
#include <array>
#include <numeric>

namespace puzzlebench::bricks {
namespace {

int shots_in(Word state) { return static_cast<int>((state >> kFirstShotsBit) % (1 << kShotsBits)); }

}  // namespace

void NodeStack::push(const NodeStack& other, std::size_t index) {
  assert(index < other.size_ && words_ == other.words_);
  make_room(1);
  Word* const to = extend(1);
  for (std::size_t word = 0; word < words_; ++word) {
    to[word * stride()] = other.node(index)[word * other.stride()];
  }
}

int NodeStack::most_shots(std::size_t first) const {
  int most = 0;
  for (const Word state : states_from(first)) most = std::max(most, shots_in(state));
  return most;
}

// A counting sort, whose order is then applied to one array after another.
void NodeStack::sort_by_shots(std::size_t first) {
  const std::span<const Word> states = states_from(first);
  std::array<std::uint32_t, kMaxShots + 1> starts{};
  for (const Word state : states) ++starts[shots_in(state)];
  std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), 0U);
  std::vector<std::uint32_t> order(states.size());
  for (std::uint32_t index = 0; const Word state : states) {
    order[starts[shots_in(state)]++] = index++;
  }

  std::vector<Word> unsorted;
  for (std::size_t word = 0; word < words_; ++word) {
    const std::span<Word> words(node(first) + word * stride(), states.size());
    unsorted.assign(words.begin(), words.end());
    std::ranges::transform(order, words.begin(), [&](std::size_t from) { return unsorted[from]; });
  }
}

std::span<const Word> NodeStack::states_from(std::size_t first) const {
  return {node(first) + (words_ - kWordsAfterBoard) * stride(), size_ - first};
}

void NodeStack::grow(std::size_t needed) {
  // An odd number of cache lines, or the arrays would compete for the same cache sets.
  constexpr std::size_t kWordsInCacheLine = 8;
  const std::size_t capacity = (2 * needed / kWordsInCacheLine | 1) * kWordsInCacheLine;
  std::vector<Word> storage(words_ * capacity);
  for (std::size_t word = 0; word < words_; ++word) {
    std::copy_n(storage_.data() + word * capacity_, size_, storage.data() + word * capacity);
  }
  storage_ = std::move(storage);
  capacity_ = capacity;
}

}  // namespace puzzlebench::bricks
