#include "puzzlebench/core/bricks/variants/fast/table.hpp"

#include <algorithm>
#include <cassert>
#include <memory>
#include <mutex>

namespace puzzlebench::bricks {
namespace {

/// The first table fits a core's own cache. Each growth moves every entry, so it is fourfold.
constexpr std::size_t kFirstBuckets = 256;
constexpr std::size_t kGrowth = 4;

/// The last growth is to the cap, and by at least this factor, which keeps peak memory within the
/// cap: the old arrays, the new buckets and the copied positions all exist at once. The factor
/// assumes that a position has at least four words.
constexpr double kLeastGrowth = 2.5;

/// The table grows when the average bucket has this many entries. Some buckets overflow by then,
/// but they lose their cheapest positions, which costs less than growing sooner.
constexpr std::size_t kEntriesBeforeGrowth = 4;

/// From this size, the positions have huge pages, which cost nothing until they are touched. So
/// they get room for any table within the default cap at once, and need not be copied again.
constexpr std::size_t kBucketsToReserveFrom = std::size_t{1} << 14;
constexpr std::size_t kBucketsToReserve = std::size_t{1} << 19;

/// With more buckets, a slot's index would not fit its 32 bits.
constexpr std::size_t kMostBuckets = std::size_t{1} << 27;

/// A task reserves about as many slots as a batch of visits needs. It wastes those that are left
/// when it ends.
constexpr std::uint32_t kSlotsAtOnce = 32;

auto& bucket_for(auto& buckets, std::uint32_t hash) { return buckets[hash * buckets.size() >> 32]; }

}  // namespace

Table::Slots Table::Slots::take(std::atomic<std::uint32_t>& taken, std::uint32_t all) {
  for (std::uint32_t first = taken.load(std::memory_order_relaxed); first < all;) {
    const std::uint32_t end = std::min(first + kSlotsAtOnce, all);
    if (taken.compare_exchange_weak(first, end, std::memory_order_relaxed)) return {first, end};
  }
  return {};
}

Table::Table(std::size_t words, std::size_t most_bytes) : words_(words) {
  const std::size_t each = sizeof(Bucket) + kWays * words * sizeof(Word);
  most_buckets_ = std::min(kMostBuckets, most_bytes / each);
  crowded_ = most_buckets_ > 0;
}

std::shared_lock<std::shared_mutex> Table::use() {
  if (crowded_.load(std::memory_order_relaxed)) {
    const std::unique_lock grower(growth_, std::try_to_lock);
    if (grower.owns_lock() && crowded_) grow();
  }
  // A shared mutex may prefer readers, and then tasks that kept coming would starve the grower.
  if (grower_waits_) {
    const std::scoped_lock until_grown(growth_);
  }
  return std::shared_lock(arrays_);
}

// A visit misses the cache twice, for its bucket and then for its position. So all the visits take
// each step together, and their misses overlap.
void Table::claim(std::span<Visit> visits, std::size_t stride, Slots& slots) {
  assert(visits.size() <= kMostVisits);
  if (buckets_.size() == 0) return;
  for (const Visit& visit : visits) __builtin_prefetch(&bucket_for(buckets_, visit.hash), 1);
  // A visit that finds its bucket locked tries again in the next round. Once a round locks nothing,
  // the rest are skipped. That is safe: the table merely fails to record them.
  for (std::size_t locked = 1; locked > 0; visits = visits.subspan(locked)) {
    std::array<Entry*, kMostVisits> entries;
    locked = 0;
    for (Visit& visit : visits) {
      entries[locked] = lock_entry(visit.hash, slots);
      if (entries[locked] != nullptr) std::swap(visits[locked++], visit);
    }
    for (std::size_t at = 0; at < locked; ++at) {
      claim_in(*entries[at], visits[at], stride);
      bucket_for(buckets_, visits[at].hash).busy.clear(std::memory_order_release);
    }
  }
}

std::size_t Table::bytes() const {
  return buckets_.size() * sizeof(Bucket) + positions_.size() * sizeof(Word);
}

void Table::grow() {
  const std::size_t wanted = std::max(kFirstBuckets, kGrowth * buckets_.size());
  const bool is_last =
      kLeastGrowth * static_cast<double>(wanted) > static_cast<double>(most_buckets_);
  // The buckets are cleared before the lock is taken, so that the other tasks search on meanwhile.
  LargeArray<Bucket> buckets(is_last ? most_buckets_ : wanted);
  std::ranges::uninitialized_default_construct(buckets);
  grower_waits_ = true;
  const std::scoped_lock alone(arrays_);
  grower_waits_ = false;
  for (const Bucket& bucket : buckets_) {
    for (const Entry& entry : bucket.entries) {
      if (entry.shots == 0) break;
      *std::ranges::min_element(bucket_for(buckets, entry.hash).entries, {}, &Entry::shots) = entry;
    }
  }
  make_room_for_positions(buckets.size());
  // The buckets are replaced last, so that the table is still whole if either allocation fails.
  buckets_ = std::move(buckets);
  crowded_ = false;
}

void Table::make_room_for_positions(std::size_t buckets) {
  if (positions_.size() >= buckets * kWays * words_) return;
  if (buckets >= kBucketsToReserveFrom) {
    buckets = std::max(buckets, std::min(kBucketsToReserve, most_buckets_));
  }
  LargeArray<Word> positions(buckets * kWays * words_);
  std::copy_n(positions_.begin(), slots_ * words_, positions.begin());
  positions_ = std::move(positions);
}

inline Word* Table::position_of(const Entry& entry) const {
  return &positions_[entry.slot * words_];
}

/// Sets more slots aside if a task has used its own. Returns false if none are left.
inline bool Table::has_slot(Slots& slots) {
  if (slots.next < slots.end) return true;
  slots = Slots::take(slots_, static_cast<std::uint32_t>(buckets_.size() * kWays));
  if (slots.next == slots.end) return false;
  if (slots.end > kEntriesBeforeGrowth * buckets_.size() && buckets_.size() < most_buckets_) {
    crowded_ = true;
  }
  return true;
}

/// Locks a hash's bucket, and returns the entry with that hash or else the cheapest to replace,
/// whose position it starts to fetch. Returns null, and holds no lock, if it cannot.
inline Table::Entry* Table::lock_entry(std::uint32_t hash, Slots& slots) {
  Bucket& bucket = bucket_for(buckets_, hash);
  if (bucket.busy.test_and_set(std::memory_order_acquire)) return nullptr;
  // This avoids a branch, which the processor could not predict.
  std::size_t cheapest = ~std::size_t{0};
  for (std::size_t way = 0; const Entry& entry : bucket.entries) {
    const std::size_t worth = (entry.shots + std::size_t{1}) * std::size_t{entry.hash != hash};
    cheapest = std::min(cheapest, worth << 8 | way++);
  }
  Entry* entry = &bucket.entries[cheapest & 0xFF];
  if (entry->shots == 0) {
    if (has_slot(slots)) {
      entry->slot = slots.next++;
    } else if (entry != bucket.entries.data()) {
      // Other tasks have the last slots. The entries before the first free one are in use.
      entry = std::ranges::min_element(bucket.entries.data(), entry, {}, &Entry::shots);
    } else {
      bucket.busy.clear(std::memory_order_release);
      return nullptr;
    }
  }
  __builtin_prefetch(position_of(*entry), 1);
  return entry;
}

/// If the entry holds another position, the visit's replaces it.
inline void Table::claim_in(Entry& entry, Visit& visit, std::size_t stride) const {
  const std::span stored(position_of(entry), words_);
  Word differences = entry.hash == visit.hash && entry.shots != 0 ? 0 : 1;
  if (differences == 0) {
    for (std::size_t at = 0; const Word word : stored) {
      differences |= word ^ visit.position[stride * at++];
    }
  }
  if (differences != 0) {
    for (std::size_t at = 0; Word& word : stored) word = visit.position[stride * at++];
  }
  if (differences != 0 || entry.shots < visit.shots) {
    entry = {.hash = visit.hash, .slot = entry.slot, .shots = visit.shots};
  }
  visit.moves = entry.shots == visit.shots ? visit.moves & ~entry.claimed : 0;
  entry.claimed |= visit.moves;
}

}  // namespace puzzlebench::bricks
