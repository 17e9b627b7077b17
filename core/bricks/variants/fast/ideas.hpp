#pragma once

#include <span>

#include "puzzlebench/core/bricks/board.hpp"
#include "puzzlebench/core/search/search.hpp"
#include "puzzlebench/core/support/named.hpp"

namespace puzzlebench::bricks {

/// The ideas of `fast` that can be switched off, to test each and to measure what it buys.
struct Ideas {
  bool dig = true;        ///< A move digs through the 1s on a column and sets off its bomb.
  bool one_order = true;  ///< Moves on separate columns are tried from left to right only.
  bool cover = true;      ///< A last shot is skipped if an earlier one sets off its bomb.
  bool twins = true;      ///< Of two moves that set each other off, only one is followed.
  bool sweep = true;      ///< Easy boards share vectors.
};

inline constexpr std::array<Named<bool Ideas::*>, 5> kIdeas{{
    {"dig", &Ideas::dig},
    {"one-order", &Ideas::one_order},
    {"cover", &Ideas::cover},
    {"twins", &Ideas::twins},
    {"sweep", &Ideas::sweep},
}};

void solve_with(Ideas ideas, const Board& board, Search<Shots>& search);
void sweep_with(Ideas ideas, std::span<const Board> boards, std::span<Outcome<Shots>> outcomes,
                Detail detail);

}  // namespace puzzlebench::bricks
