#pragma once

#include "puzzlebench/core/bricks/variants/fast/kernels.hpp"

namespace puzzlebench::bricks {

/// Depth-first search, a batch of nodes at a time. This decides which nodes come next, and the
/// kernels in expander-inl.hpp do the work.
class Explorer {
 public:
  Explorer(const Kernels& kernels, Ideas ideas, std::span<BestLine> lines, bool break_ties = false)
      : kernels_(kernels), frontier_{ideas, lines, break_ties, no_nodes(), no_nodes()} {}

  /// Starts to search the chosen boards. The best line of boards[i] is kept in lines[i].
  void admit(std::span<const Board> boards, std::span<const std::uint32_t> chosen) {
    kernels_.admit(frontier_, boards, chosen);
  }
  void admit(const Board& board) { admit({&board, 1}, kOnlyBoard); }

  /// Takes over a node that another explorer has handed out.
  void adopt(const NodeStack& nodes, std::size_t index) { frontier_.ready.push(nodes, index); }

  /// From here on, nodes consult this table.
  void use_table(Table& table) { frontier_.table = &table; }

  /// From here on, the ideas for long searches apply.
  void note_long_search();

  [[nodiscard]] bool has_full_batch() const {
    return frontier_.ready.size() + frontier_.falling.size() >= kBatch;
  }

  /// Works on one batch of nodes. Returns false if none are left.
  bool step();

  /// Removes and returns the roots of all the subtrees that are still to be searched.
  NodeStack take_unsearched();

  /// Tries every move of the nodes, and removes and returns their children.
  NodeStack take_children();

 private:
  [[nodiscard]] NodeStack no_nodes() const { return NodeStack(kernels_.board_words); }
  void step_eagerly();
  void step_cheap_first();
  void fire();
  void open();

  const Kernels& kernels_;
  Frontier frontier_;
  /// How many of the falling nodes, from the bottom, need no sorting.
  std::size_t sorted_ = 0;
  /// How many of the ready nodes, from the bottom, wait for a later batch.
  std::size_t waiting_ = 0;
};

}  // namespace puzzlebench::bricks
