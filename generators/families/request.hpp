#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string>

#include "puzzlebench/core/support/named.hpp"
#include "puzzlebench/generators/families/parameters.hpp"

// What a user asks of a generator or a miner, whatever the puzzle.

namespace puzzlebench {

/// An endless sequence of instances, as a user names it.
struct Request {
  std::string family = "random";
  Arguments arguments;
  std::string answers;  ///< "LO..HI", or empty for any.
  std::uint64_t seed = 1;
};

/// The `index`-th of `count` consecutive ranges of a job, counted from 1.
struct Shard {
  std::uint64_t index = 1;
  std::uint64_t count = 1;

  /// These return where the shard starts and ends among `total` items.
  [[nodiscard]] std::uint64_t begin(std::uint64_t total) const { return edge(index - 1, total); }
  [[nodiscard]] std::uint64_t end(std::uint64_t total) const { return edge(index, total); }

 private:
  [[nodiscard]] std::uint64_t edge(std::uint64_t shards, std::uint64_t total) const {
    return shards * (total / count) + std::min(shards, total % count);
  }
};

/// What an adversarial search maximises.
enum class Goal { answer, work };

/// A miner's scores are whole numbers, so a ratio is counted in millionths.
inline constexpr double kScoreOfRatioOne = 1e6;

inline constexpr std::array<Named<Goal>, 2> kGoals{
    {{"answer", Goal::answer}, {"work", Goal::work}}};

}  // namespace puzzlebench
