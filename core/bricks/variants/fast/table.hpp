#pragma once

#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <shared_mutex>
#include <span>
#include <vector>

#include "puzzlebench/core/bricks/variants/fast/line.hpp"

namespace puzzlebench::bricks {

/// A vector of nodes that have come to their positions.
struct Visits {
  static constexpr std::size_t kMostLanes = 8;
  static constexpr std::size_t kMostWords = 16;
  using Lanes = std::array<Word, kMostLanes>;

  std::array<Lanes, kMostWords> positions;  ///< [word][lane]
  Lanes shots;
  Lanes moves;  ///< Bit x is the move on column x.
  std::array<std::uint32_t, kMostLanes> hashes;
  Word lanes;  ///< A bit for each that holds a visit.
};

/// The positions that one search has reached, and the moves that it has taken on from each. All
/// its tasks share it. Positions are compared whole, so a table can forget but never mistake.
///
/// It starts empty and grows with the search. Once it is as large as it may be, a new position
/// replaces one that has few shots left, which is cheap to search again.
class Table {
 public:
  /// For positions of `words` words. It never holds more than `most_bytes`.
  Table(std::size_t words, std::size_t most_bytes);

  /// Grows the table if it is crowded, and keeps it in place until the lock is released.
  [[nodiscard]] std::shared_lock<std::shared_mutex> use();

  /// Finds the hashes of the visits, and starts to fetch their entries. The table must be in use().
  void prepare(Visits& visits) const;

  /// Takes out of each prepared visit the moves that have been claimed, and claims the rest. A
  /// visit keeps no moves if its position has been reached with more shots.
  void claim(Visits& visits);

  [[nodiscard]] std::size_t bytes() const;

 private:
  static constexpr std::size_t kWays = 5;

  struct Entry {
    std::uint32_t hash = 0;
    std::uint32_t place = 0;  ///< Of its position in the blocks.
    std::uint16_t claimed = 0;
    std::uint8_t shots = 0;  ///< 0 if the entry is free.
  };

  /// The entries that a hash may use, in one cache line.
  struct alignas(64) Bucket {
    std::array<Entry, kWays> entries;
    std::atomic_flag busy;
  };

  /// Positions lie in the order in which they came, and blocks are not cleared. So only the pages
  /// in use are ever touched.
  using Block = std::array<Word, std::size_t{3} * 1024>;

  void grow();
  [[nodiscard]] std::span<Word> position_of(const Entry& entry) const;
  [[nodiscard]] bool holds(const Entry& entry, const Visits& visits, int lane) const;
  [[nodiscard]] Entry& entry_for(Bucket& bucket, const Visits& visits, int lane);

  std::size_t words_;
  std::size_t most_buckets_;
  std::vector<Bucket> buckets_;
  std::vector<std::unique_ptr<Block>> blocks_;
  std::atomic<bool> crowded_;
  // Written by every task, so kept off the line that they all read.
  alignas(64) std::atomic<std::uint32_t> places_ = 0;
  std::shared_mutex growth_;
};

}  // namespace puzzlebench::bricks
