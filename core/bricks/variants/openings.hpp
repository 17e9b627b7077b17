#pragma once

#include <string>

#include "puzzlebench/core/bricks/board.hpp"
#include "puzzlebench/core/search/search.hpp"

namespace puzzlebench::bricks {

/// Runs the root tasks of the backtracking variants. An opening is the first few shots of a line.
/// There is a task for each first-drop column, or for each longer opening if the schedule wants
/// more tasks or the user a deeper split.
inline void for_each_opening(const Board& board, SearchState& search,
                             FunctionRef<void(Shots& opening, WorkMeter& work)> task) {
  const auto width = static_cast<std::size_t>(board.width);
  std::size_t count = width;
  int length = 1;
  // A task replays its opening, so it keeps two shots of its own to make that cost small.
  const int usual = board.shots - 2;
  for (; length < board.shots && search.should_split(length, usual, count, width); ++length) {
    count *= width;
  }

  const auto run = [&](std::size_t index) {
    Shots opening;
    for (std::size_t place = count / width; opening.size() < length; place /= width) {
      opening.push(static_cast<int>(index / place % width));
    }
    WorkMeter work(search);
    task(opening, work);
  };
  const auto name = [&](std::size_t index) {
    return "column " + std::to_string(index / (count / width));
  };
  search.for_each_task(count, run, name);
}

}  // namespace puzzlebench::bricks
