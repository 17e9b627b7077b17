#pragma once

#include <span>

#include "puzzlebench/core/bricks/board.hpp"
#include "puzzlebench/core/search/search.hpp"
#include "puzzlebench/core/support/named.hpp"

namespace puzzlebench::bricks {

/// The ideas of `fast` that can be switched off, to test each and to measure what it buys.
struct Ideas {
  bool dig = true;          ///< A move digs through the 1s on a column and sets off its bomb.
  bool one_order = true;    ///< Moves on separate columns are tried from left to right only.
  bool twins = true;        ///< Of two moves that set each other off, only one is followed.
  bool cover = true;        ///< A last move is skipped if an earlier one sets off its bomb.
  bool volley = true;       ///< Last moves are skipped if even all at once cannot beat the best.
  bool erosion = true;      ///< A node is pruned if all its lines at once cannot beat the best.
  bool table = true;        ///< No move is tried twice from one position.
  bool cheap_first = true;  ///< The children with the most shots left are searched first.
  bool beam = true;         ///< A long search looks among the emptiest boards for a line to beat.
  bool floor = true;        ///< A search ends once it leaves only what no blast can reach.
  bool sweep = true;        ///< Easy boards are searched together, in the same vectors.

  /// A task checks the state that it shares with others after this many steps, which take some tens
  /// of microseconds. The table, the beam and splitting all wait for the first check, so tests on
  /// small boards take fewer steps.
  int steps_between_checks = 16;

  /// Erosion and cheap-first cost time at every node. They earn it back only where positions have
  /// many cheap moves, and those are the searches that go on for longer than this.
  unsigned checks_in_short_search = 128;
};

inline constexpr std::array<Named<bool Ideas::*>, 11> kIdeas{{
    {"dig", &Ideas::dig},
    {"one-order", &Ideas::one_order},
    {"twins", &Ideas::twins},
    {"cover", &Ideas::cover},
    {"volley", &Ideas::volley},
    {"erosion", &Ideas::erosion},
    {"table", &Ideas::table},
    {"cheap-first", &Ideas::cheap_first},
    {"beam", &Ideas::beam},
    {"floor", &Ideas::floor},
    {"sweep", &Ideas::sweep},
}};

void solve_with(Ideas ideas, const Board& board, Search<Shots>& search);
void sweep_with(Ideas ideas, std::span<const Board> boards, std::span<Outcome<Shots>> outcomes,
                Detail detail);

}  // namespace puzzlebench::bricks
