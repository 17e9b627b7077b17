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

/// A node that has come to its position.
struct Visit {
  Word* position;  ///< Its first word.
  std::uint32_t hash;
  std::uint16_t moves;  ///< Bit x is the move on column x.
  std::uint8_t shots;
};

/// A transposition table: the positions that one search has reached, and the moves that it has
/// taken on from each. All its tasks share it. Positions are compared whole, so a table can forget
/// but never mistake.
///
/// It starts empty and grows with the search. Once it is as large as it may be, a new position
/// replaces one that has few shots left, which is cheap to search again.
class Table {
 public:
  /// Room for positions that one task has set aside, so that tasks seldom write the same counter.
  struct Places {
    std::uint32_t next = 0;
    std::uint32_t end = 0;

    /// The next few of `all` places, counted in `taken`. It is empty if none are left.
    [[nodiscard]] static Places take(std::atomic<std::uint32_t>& taken, std::uint32_t all);
  };

  /// The most visits in one claim().
  static constexpr std::size_t kMostVisits = 64;

  /// For positions of `words` words. The pages that it has touched never exceed `most_bytes`.
  Table(std::size_t words, std::size_t most_bytes);

  /// Grows the table if it is crowded, and keeps it in place until the lock is released.
  [[nodiscard]] std::shared_lock<std::shared_mutex> use();

  /// Takes out of each visit the moves that have been claimed, and claims the rest. A visit keeps
  /// no moves if its position has been reached with more shots. The words of a position are
  /// `stride` apart. The visits may change their order. The table must be in use().
  void claim(std::span<Visit> visits, std::size_t stride, Places& places);

  /// The size of its arrays, including the room that it has not touched yet.
  [[nodiscard]] std::size_t bytes() const;

 private:
  static constexpr std::size_t kWays = 5;

  struct Entry {
    std::uint32_t hash = 0;
    std::uint32_t place = 0;  ///< Of its position.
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
  [[nodiscard]] bool has_place(Places& places);
  [[nodiscard]] Entry* lock_entry(std::uint32_t hash, Places& places);
  void claim_in(Entry& entry, Visit& visit, std::size_t stride) const;

  std::size_t words_;
  std::size_t most_buckets_;
  LargeArray<Bucket> buckets_;
  /// In the order in which they came, so only the pages in use are ever touched.
  LargeArray<Word> positions_;
  std::atomic<bool> crowded_;
  std::atomic<bool> grower_waits_ = false;
  // Written by every task, so kept off the line that they all read.
  alignas(64) std::atomic<std::uint32_t> places_ = 0;
  /// Shared while the arrays are in use, and exclusive to replace them.
  std::shared_mutex arrays_;
  std::mutex growth_;  ///< Held by the one task that grows the table.
};

}  // namespace puzzlebench::bricks
