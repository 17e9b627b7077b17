#pragma once

#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <mutex>
#include <shared_mutex>
#include <span>

#include "puzzlebench/core/bricks/variants/fast/line.hpp"
#include "puzzlebench/core/support/large_array.hpp"

namespace puzzlebench::bricks {

/// One node's lookup in the transposition table.
struct Visit {
  Word* position;  ///< The first word of the node's position.
  std::uint32_t hash;
  std::uint16_t moves;  ///< Bit x is the move on column x.
  std::uint8_t shots;
};

/// A transposition table: the positions that one search has reached, and the moves that some node
/// has claimed from each. All the search's tasks use it. Positions are compared whole, so the table
/// may forget a position, but never confuses two.
///
/// It starts empty and grows with the search. Once it is as large as it may be, a new position
/// replaces one that has few shots left, which is cheap to search again.
class Table {
 public:
  /// Room for positions that one task has set aside, so that tasks seldom write the same counter.
  struct Slots {
    std::uint32_t next = 0;
    std::uint32_t end = 0;

    /// Reserves the next few of `all` slots, and counts them in `taken`. The result is empty if
    /// none are left.
    [[nodiscard]] static Slots take(std::atomic<std::uint32_t>& taken, std::uint32_t all);
  };

  /// The most visits in one claim().
  static constexpr std::size_t kMostVisits = 64;

  /// Makes a table for positions of `words` words. The memory that it touches never exceeds
  /// `most_bytes`.
  Table(std::size_t words, std::size_t most_bytes);

  /// Grows the table if it is crowded, and keeps it from moving until the lock is released.
  [[nodiscard]] std::shared_lock<std::shared_mutex> use();

  /// Takes out of each visit the moves that have been claimed, and claims the rest. A visit keeps
  /// no moves if its position has been reached with more shots. The words of a position are
  /// `stride` apart. The visits may change their order. The table must be in use().
  void claim(std::span<Visit> visits, std::size_t stride, Slots& slots);

  /// The size of its arrays, including the room that it has not touched yet.
  [[nodiscard]] std::size_t bytes() const;

 private:
  /// The associativity: as many entries as fit a cache line beside the bucket's lock.
  static constexpr std::size_t kWays = 5;

  struct Entry {
    std::uint32_t hash = 0;
    std::uint32_t slot = 0;  ///< The index of its position in `positions_`.
    std::uint16_t claimed = 0;
    std::uint8_t shots = 0;  ///< 0 if the entry is free.
  };

  /// The entries that a hash may use, in one cache line.
  struct alignas(64) Bucket {
    std::array<Entry, kWays> entries;
    std::atomic_flag busy;
  };

  void grow();
  void make_room_for_positions(std::size_t buckets);
  [[nodiscard]] Word* position_of(const Entry& entry) const;
  [[nodiscard]] bool has_slot(Slots& slots);
  [[nodiscard]] Entry* lock_entry(std::uint32_t hash, Slots& slots);
  void claim_in(Entry& entry, Visit& visit, std::size_t stride) const;

  std::size_t words_;
  std::size_t most_buckets_;
  LargeArray<Bucket> buckets_;
  /// Positions are stored in order of arrival, so only the pages in use are ever touched.
  LargeArray<Word> positions_;
  std::atomic<bool> crowded_;
  std::atomic<bool> grower_waits_ = false;
  // Every task writes this, so it is kept off the cache line that they all read.
  alignas(64) std::atomic<std::uint32_t> slots_ = 0;
  /// Tasks hold this shared while they use the arrays, and the grower holds it exclusively.
  std::shared_mutex arrays_;
  std::mutex growth_;  ///< Held by the one task that grows the table.
};

}  // namespace puzzlebench::bricks
