#include "puzzlebench/core/bricks/variants/fast/table.hpp"

#include <algorithm>
#include <bit>
#include <cassert>
#include <mutex>

namespace puzzlebench::bricks {
namespace {

constexpr std::size_t kFirstBuckets = 256;
constexpr std::size_t kGrowth = 4;

/// With more, a place would not fit its 32 bits.
constexpr std::size_t kMostBuckets = std::size_t{1} << 27;

constexpr Word kOdd = 0x9E37'79B9'7F4A'7C15;

auto& bucket_for(auto& buckets, std::uint32_t hash) { return buckets[hash * buckets.size() >> 32]; }

void for_each_lane(const Visits& visits, const auto& action) {
  for (Word lanes = visits.lanes; lanes != 0; lanes &= lanes - 1) action(std::countr_zero(lanes));
}

}  // namespace

Table::Table(std::size_t words, std::size_t most_bytes) : words_(words) {
  assert(words <= Visits::kMostWords && Block{}.size() % words == 0);
  // The last block may be part empty. While the table grows, it holds the old buckets too.
  const std::size_t usable = most_bytes - std::min(most_bytes, sizeof(Block));
  const std::size_t each = sizeof(Bucket) + sizeof(Bucket) / 2 + kWays * words * sizeof(Word);
  most_buckets_ = std::min(kMostBuckets, usable / each);
  crowded_ = most_buckets_ > 0;
}

std::shared_lock<std::shared_mutex> Table::use() {
  if (crowded_.load(std::memory_order_relaxed)) {
    const std::scoped_lock alone(growth_);
    if (crowded_.exchange(false)) grow();
  }
  return std::shared_lock(growth_);
}

void Table::prepare(Visits& visits) const {
  if (buckets_.empty()) visits.lanes = 0;
  for_each_lane(visits, [&](int lane) {
    Word hash = 0;
    for (std::size_t word = 0; word < words_; word += 2) {
      const Word first = visits.positions[word][lane] * kOdd;
      hash = (std::rotl(hash ^ first, 29) + visits.positions[word + 1][lane]) * kOdd;
      hash ^= hash >> 32;
    }
    visits.hashes[lane] = static_cast<std::uint32_t>(hash);
    __builtin_prefetch(&bucket_for(buckets_, visits.hashes[lane]), 1);
  });
}

void Table::claim(Visits& visits) {
  for_each_lane(visits, [&](int lane) {
    Bucket& bucket = bucket_for(buckets_, visits.hashes[lane]);
    // To pass a busy bucket by is only to forget.
    if (bucket.busy.test_and_set(std::memory_order_acquire)) return;
    Entry& entry = entry_for(bucket, visits, lane);
    if (entry.shots < visits.shots[lane]) {
      entry.shots = static_cast<std::uint8_t>(visits.shots[lane]);
      entry.claimed = 0;
    }
    visits.moves[lane] &= entry.shots == visits.shots[lane] ? ~Word{entry.claimed} : 0;
    entry.claimed |= static_cast<std::uint16_t>(visits.moves[lane]);
    bucket.busy.clear(std::memory_order_release);
  });
}

std::size_t Table::bytes() const {
  return buckets_.size() * sizeof(Bucket) + blocks_.size() * sizeof(Block);
}

void Table::grow() {
  const std::size_t wanted = std::max(kFirstBuckets, kGrowth * buckets_.size());
  std::vector<Bucket> larger(2 * wanted > most_buckets_ ? most_buckets_ : wanted);
  for (const Bucket& bucket : buckets_) {
    for (const Entry& entry : bucket.entries) {
      if (entry.shots == 0) break;
      *std::ranges::min_element(bucket_for(larger, entry.hash).entries, {}, &Entry::shots) = entry;
    }
  }
  buckets_ = std::move(larger);
  while (blocks_.size() * Block{}.size() < buckets_.size() * kWays * words_) {
    blocks_.push_back(std::make_unique_for_overwrite<Block>());
  }
}

std::span<Word> Table::position_of(const Entry& entry) const {
  constexpr std::size_t kBlockWords = std::tuple_size_v<Block>;
  const std::size_t first = entry.place * words_;
  return std::span(*blocks_[first / kBlockWords]).subspan(first % kBlockWords, words_);
}

bool Table::holds(const Entry& entry, const Visits& visits, int lane) const {
  if (entry.hash != visits.hashes[lane] || entry.shots == 0) return false;
  Word differences = 0;
  for (std::size_t at = 0; const Word word : position_of(entry)) {
    differences |= word ^ visits.positions[at++][lane];
  }
  return differences == 0;
}

/// The entry that holds the visit's position. A new one has no shots.
Table::Entry& Table::entry_for(Bucket& bucket, const Visits& visits, int lane) {
  std::size_t cheapest = ~std::size_t{0};
  for (std::size_t way = 0; way < kWays; ++way) {
    if (holds(bucket.entries[way], visits, lane)) return bucket.entries[way];
    cheapest = std::min(cheapest, std::size_t{bucket.entries[way].shots} << 8 | way);
  }
  Entry& entry = bucket.entries[cheapest & 0xFF];
  if (entry.shots == 0) {
    entry.place = places_.fetch_add(1, std::memory_order_relaxed);
    if (entry.place == 2 * buckets_.size() && buckets_.size() < most_buckets_) crowded_ = true;
  }
  entry = {.hash = visits.hashes[lane], .place = entry.place};
  for (std::size_t at = 0; Word& word : position_of(entry)) word = visits.positions[at++][lane];
  return entry;
}

}  // namespace puzzlebench::bricks
