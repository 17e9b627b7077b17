#pragma once

#include <functional>
#include <span>
#include <string_view>

#include "puzzlebench/core/puzzle.hpp"

namespace puzzlebench {

/// What an earlier case of the same file leaves in a careless program.
template <Puzzle P>
struct Leftover {
  const InstanceOf<P>* instance = nullptr;  ///< Null before the first case.
  int answer = 0;
};

/// A deliberately wrong solver, for instances within the judge's limits.
template <Puzzle P>
struct Mistake {
  std::string_view name;
  std::string_view summary;
  std::function<int(const InstanceOf<P>&, const Leftover<P>&)> solve;

  /// Whether a program with this mistake prints exactly `answers` for a file.
  [[nodiscard]] bool prints(std::span<const InstanceOf<P>> file,
                            std::span<const int> answers) const {
    Leftover<P> leftover;
    for (std::size_t index = 0; index < file.size(); ++index) {
      leftover = {&file[index], solve(file[index], leftover)};
      if (leftover.answer != answers[index]) return false;
    }
    return true;
  }
};

}  // namespace puzzlebench
