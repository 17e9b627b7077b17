#pragma once

#include "puzzlebench/core/bricks/variants/openings.hpp"

namespace puzzlebench::bricks {

/// Tries every column for every shot, with a copy of the position at each depth. A Position must
/// have shoot(position, column) and count_bricks(position).
template <class Position>
void backtrack(const Board& board, const Position& position, Shots& shots, Search<Shots>& search,
               WorkMeter& work) {
  if (shots.size() == board.shots) return search.offer(count_bricks(position), shots);
  for (int column = 0; column < board.width && !search.expired(); ++column) {
    Position next = position;
    shoot(next, column);
    work.add();
    shots.push(column);
    backtrack(board, next, shots, search, work);
    shots.pop();
  }
}

template <class Position>
void search_exhaustively(const Board& board, const Position& start, Search<Shots>& search) {
  for_each_opening(board, search, [&](Shots& opening, WorkMeter& work) {
    Position position = start;
    for (const int column : opening) shoot(position, column);
    work.add(opening.size());
    backtrack(board, position, opening, search, work);
  });
}

}  // namespace puzzlebench::bricks
