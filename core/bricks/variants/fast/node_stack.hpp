#pragma once

#include <cassert>
#include <span>
#include <vector>

#include "puzzlebench/core/bricks/variants/fast/line.hpp"

namespace puzzlebench::bricks {

/// Where a node's state word holds the shots that remain.
inline constexpr int kFirstShotsBit = 16;
inline constexpr int kShotsBits = 7;

/// A stack of nodes, with an array for each word of a node, so that a vector of nodes is pushed or
/// popped at once. A node is its board, its state and three more words: see node-inl.hpp.
class NodeStack {
 public:
  explicit NodeStack(std::size_t board_words) : words_(board_words + kWordsAfterBoard) {}

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] bool empty() const { return size_ == 0; }

  /// The first word of a node. Each further one is stride() words on.
  [[nodiscard]] const Word* node(std::size_t index) const { return &storage_[index]; }
  [[nodiscard]] Word* node(std::size_t index) { return &storage_[index]; }
  [[nodiscard]] std::size_t stride() const { return capacity_; }

  /// Makes room for `count` more nodes, and for whole vectors to be read and written at any of
  /// them.
  void make_room(std::size_t count) {
    if (size_ + count + kMostLanes > capacity_) grow(size_ + count + kMostLanes);
  }

  /// Adds `count` nodes for the caller to write, and returns the first. There must be room.
  Word* extend(std::size_t count) {
    assert(size_ + count + kMostLanes <= capacity_);
    size_ += count;
    return node(size_ - count);
  }

  void shrink(std::size_t count) {
    assert(count <= size_);
    size_ -= count;
  }

  void push(const NodeStack& other, std::size_t index);

  /// The most shots that any node from `first` on has left.
  [[nodiscard]] int most_shots(std::size_t first) const;

  /// Puts the nodes from `first` on in the order of their shots, with the most on top.
  void sort_by_shots(std::size_t first);

 private:
  static constexpr std::size_t kWordsAfterBoard = 4;
  static constexpr std::size_t kMostLanes = 8;

  [[nodiscard]] std::span<const Word> states_from(std::size_t first) const;
  void grow(std::size_t needed);

  std::size_t words_;
  std::vector<Word> storage_;
  std::size_t capacity_ = 0;
  std::size_t size_ = 0;
};

}  // namespace puzzlebench::bricks
