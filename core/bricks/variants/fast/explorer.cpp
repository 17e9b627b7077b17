#include "puzzlebench/core/bricks/variants/fast/explorer.hpp"

#include <algorithm>
#include <cassert>
#include <utility>

namespace puzzlebench::bricks {
namespace {

/// With fewer ready nodes, cheap-first opens more before it fires, so that the lanes stay full.
constexpr std::size_t kFewestInBatch = kBatch / 2;

/// Children with fewer shots have such small subtrees that sorting them costs more than it saves.
constexpr int kFewestShotsToSort = 5;

}  // namespace

void Explorer::note_long_search() {
  const bool is_new = !std::exchange(frontier_.long_search, true);
  if (is_new && frontier_.ideas.cheap_first) waiting_ = frontier_.ready.size();
}

bool Explorer::step() {
  if (frontier_.ready.empty() && frontier_.falling.empty()) return false;
  if (frontier_.long_search && frontier_.ideas.cheap_first) {
    step_cheap_first();
  } else {
    step_eagerly();
  }
  return true;
}

NodeStack Explorer::take_unsearched() {
  while (!frontier_.falling.empty()) open();
  waiting_ = 0;
  return std::exchange(frontier_.ready, no_nodes());
}

NodeStack Explorer::take_children() {
  assert(waiting_ == 0);
  while (!frontier_.ready.empty()) fire();
  return take_unsearched();
}

/// Children are opened as soon as there is a batch of them, or too few ready nodes for one.
void Explorer::step_eagerly() {
  const std::size_t falling = frontier_.falling.size();
  if (falling >= kBatch || (falling > 0 && frontier_.ready.size() < kBatch)) return open();
  fire();
}

/// Cheap first: a batch tries all its moves, and the children with the most shots left go first.
/// Two orders of the same moves often reach one position at different costs. The table can drop
/// the dearer visit only if that comes second. Nodes that were ready beforehand wait, and are taken
/// a batch at a time, or else each split would make the search more nearly breadth-first.
void Explorer::step_cheap_first() {
  NodeStack& falling = frontier_.falling;
  if (falling.empty() && frontier_.ready.size() == waiting_) waiting_ -= std::min(waiting_, kBatch);
  const bool batch_begun = falling.size() > sorted_;
  const std::size_t enough_to_fire = batch_begun || falling.empty() ? 1 : kFewestInBatch;
  if (frontier_.ready.size() - waiting_ >= enough_to_fire) return fire();
  if (batch_begun && falling.most_shots(sorted_) >= kFewestShotsToSort)
    falling.sort_by_shots(sorted_);
  open();
}

void Explorer::fire() {
  kernels_.fire(frontier_, std::min(kBatch, frontier_.ready.size() - waiting_));
}

void Explorer::open() {
  kernels_.open(frontier_, std::min(kBatch, frontier_.falling.size()));
  sorted_ = frontier_.falling.size();
}

}  // namespace puzzlebench::bricks
