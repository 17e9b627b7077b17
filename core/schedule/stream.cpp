#include "puzzlebench/core/schedule/stream.hpp"

#include <algorithm>
#include <atomic>
#include <utility>

#include "puzzlebench/core/text/seekable.hpp"

namespace puzzlebench {
namespace {

/// A guess at where instances start must be followed by this many. A row of a board can look like a
/// header, and now and then a few rows like a whole board, but hardly ever several times running.
constexpr std::size_t kInstancesInGuess = 3;

/// A range's last instance may run on past its end by this much, which is more than a board or a
/// maze ever takes. A longer one ends the tidy text.
constexpr std::size_t kOverrunBytes = 2048;

struct TidyPosition {
  std::uint64_t offset = 0;
  ReadMark mark;
};

/// The instances that start in one range of the input's bytes. Offsets count from `origin`.
struct Range {
  std::uint64_t origin = 0;
  std::size_t bytes = 0;
  std::vector<char> storage;
  std::string_view text;  ///< The range's bytes, and the overrun.

  std::size_t start = 0;  ///< The offset of the first instance.
  std::size_t next = 0;   ///< The offset just after the last instance.
  std::uint64_t lines = 0;
  std::vector<TidyExtent> extents;

  std::uint64_t first = 0;  ///< How many instances came before these.
  bool all_tidy = true;     ///< Every instance that was cut turned out to be tidy.

  /// Keeps only the first `count` instances.
  void truncate(std::size_t count) {
    for (; extents.size() > count; extents.pop_back()) {
      next -= extents.back().bytes;
      lines -= extents.back().lines;
    }
  }
};

/// Workers read and cut ranges side by side, each from a guess at where its first instance starts.
/// A short serial stage then checks each guess against the end of the range before, and numbers the
/// instances. So a wrong guess costs time, and never changes what is read.
///
/// The two parallel stages are not inlined, so that a profile shows them by name.
class RangePipeline {
 public:
  RangePipeline(const SeekableRead& input, TidyPosition start, const TidyStages& stages,
                std::size_t slots)
      : input_(input),
        stages_(stages),
        ranges_(slots),
        assigned_(start.offset),
        checked_(start),
        emitted_(start) {}

  /// Returns the position after the last instance that was emitted.
  TidyPosition run(const Workers& workers, std::size_t range_bytes) {
    workers.pipeline([&](std::size_t slot) { return assign(ranges_[slot], range_bytes); },
                     [&](std::size_t slot) { read_and_cut(ranges_[slot]); },
                     [&](std::size_t slot) { check_and_number(ranges_[slot]); },
                     [&](std::size_t slot) { process(slot); },
                     [&](std::size_t slot) { emit(slot); });
    return emitted_;
  }

 private:
  bool assign(Range& range, std::size_t bytes) {
    if (assigned_ >= input_.size || !cutting_ || !emitting_) return false;
    range.origin = std::exchange(assigned_, assigned_ + bytes);
    range.bytes = bytes;
    return true;
  }

  [[gnu::noinline]] void read_and_cut(Range& range) const {
    const std::size_t wanted = range.bytes + kOverrunBytes;
    range.storage.resize(wanted + kTidyPadding);
    std::size_t size = 0;
    try {
      size = input_.read_at(range.origin, {range.storage.data(), wanted});
    } catch (const Error&) {
      size = 0;  // The reader will meet the error in its turn.
    }
    range.text = {range.storage.data(), size};
    std::size_t start = 0;
    while (start < range.bytes && !starts_instances(range.text.substr(start))) {
      const std::size_t line_break = range.text.find('\n', start);
      if (line_break == std::string_view::npos) break;
      start = line_break + 1;
    }
    cut(range, start);
  }

  [[nodiscard]] bool starts_instances(std::string_view text) const {
    for (std::size_t count = 0; count < kInstancesInGuess; ++count) {
      const std::size_t bytes = stages_.extent(text).bytes;
      if (bytes > text.size() || text.empty()) return count > 0;
      if (bytes == 0 || !stages_.is_tidy(text.substr(0, bytes))) return false;
      text.remove_prefix(bytes);
    }
    return true;
  }

  /// Cuts by the headers alone, as far as the text looks tidy.
  void cut(Range& range, std::size_t start) const {
    range.extents.clear();
    range.start = range.next = start;
    range.lines = 0;
    while (range.next < std::min(range.bytes, range.text.size())) {
      const TidyExtent extent = stages_.extent(range.text.substr(range.next));
      if (extent.bytes == 0 || extent.bytes > range.text.size() - range.next) break;
      range.extents.push_back(extent);
      range.next += extent.bytes;
      range.lines += extent.lines;
    }
  }

  void check_and_number(Range& range) {
    if (!cutting_) return range.truncate(0);
    const std::size_t start = checked_.offset - range.origin;
    if (range.start != start) cut(range, start);
    range.truncate(stages_.last - checked_.mark.instances);
    range.first = checked_.mark.instances;
    pass(range, checked_);
    cutting_ = range.next >= range.bytes;
  }

  [[gnu::noinline]] void process(std::size_t slot) {
    Range& range = ranges_[slot];
    range.all_tidy = true;
    if (range.extents.empty()) return;
    const std::size_t tidy =
        stages_.process(slot, range.first, range.text.substr(range.start), range.extents);
    range.all_tidy = tidy == range.extents.size();
    range.truncate(tidy);
  }

  void emit(std::size_t slot) {
    const Range& range = ranges_[slot];
    if (!emitting_) return;
    if (!range.extents.empty()) stages_.emit(slot);
    pass(range, emitted_);
    emitting_ = range.all_tidy;
  }

  static void pass(const Range& range, TidyPosition& position) {
    position.offset += range.next - range.start;
    position.mark.instances += range.extents.size();
    position.mark.lines += range.lines;
  }

  const SeekableRead& input_;
  const TidyStages& stages_;
  std::vector<Range> ranges_;
  // How far each serial stage has come, and whether the last two go on.
  std::uint64_t assigned_;
  TidyPosition checked_;
  TidyPosition emitted_;
  std::atomic<bool> cutting_ = true;
  std::atomic<bool> emitting_ = true;
};

}  // namespace

std::uint64_t stream_tidy_ranges(Scanner& scanner, std::uint64_t instances_read,
                                 const TidyStages& stages, const Workers& workers,
                                 std::size_t range_bytes) {
  const SeekableRead* const input = as_seekable(scanner.source());
  if (input == nullptr || !scanner.between_lines()) return instances_read;
  const TextBuffer& buffer = scanner.buffer();
  const TidyPosition start{input->position() - buffer.view().size(),
                           {instances_read, scanner.lines_read()}};
  if (start.offset + range_bytes >= input->size) return instances_read;
  if (buffer.view().size() < kOverrunBytes) scanner.refill();
  const std::size_t first_bytes = stages.extent(buffer.view()).bytes;
  if (first_bytes == 0) return instances_read;

  // A range is a multiple of the first instance's size. If all instances have that size, each range
  // then starts at one. Mazes need this, if no blank line shows where they start.
  range_bytes = (range_bytes / first_bytes + 1) * first_bytes;
  const TidyPosition end =
      RangePipeline(*input, start, stages, workers.slots()).run(workers, range_bytes);
  input->seek(end.offset);
  scanner.resume(end.mark.lines);
  return end.mark.instances;
}

}  // namespace puzzlebench
