#pragma once

#include <algorithm>
#include <deque>
#include <exception>
#include <span>
#include <string>
#include <vector>

#include "puzzlebench/core/schedule/workers.hpp"
#include "puzzlebench/core/text/reader.hpp"

namespace puzzlebench {

/// Consecutive instances of an input.
template <Puzzle P>
struct Batch {
  std::uint64_t first = 0;  ///< How many instances came before these.
  std::span<const InstanceOf<P>> instances;
};

/// What stream_tidy_ranges needs of a puzzle and of a BatchStream.
struct TidyStages {
  std::uint64_t last = 0;  ///< No instance after this many is taken.
  TidyExtent (*extent)(std::string_view text) = nullptr;
  bool (*is_tidy)(std::string_view instance) = nullptr;

  /// Decodes and processes instances as far as they are tidy, and returns how many that is.
  FunctionRef<std::size_t(std::size_t slot, std::uint64_t first, std::string_view text,
                          std::span<const TidyExtent> extents)>
      process;
  Task emit;
};

/// Streams a file for as long as it is tidy. Each worker reads ranges of about `range_bytes`, and
/// cuts them into instances. Returns the total number of instances read, including
/// `instances_read`. docs/internals/reader.md describes the stages.
[[nodiscard]] std::uint64_t stream_tidy_ranges(Scanner& scanner, std::uint64_t instances_read,
                                               const TidyStages& stages, const Workers& workers,
                                               std::size_t range_bytes);

/// Streams an input through `process`, in parallel, and then `emit`, in input order, in constant
/// memory. Bad input is thrown after every instance before it has been emitted.
///
/// While a file is tidy, the workers also read and decode it in parallel. The Reader takes over at
/// the first untidy instance, and reads all of a pipe. So the Reader alone decides what is
/// accepted, and words every error.
template <Puzzle P, class Product>
class BatchStream {
 public:
  /// A Product is reused from batch to batch, so `process` must overwrite it.
  using Process = FunctionRef<void(const Batch<P>&, Product&)>;
  using Emit = FunctionRef<void(Product&)>;

  /// A range and the instances decoded from it stay in a core's own cache.
  static constexpr std::size_t kRangeBytes = std::size_t{120} << 10;

  static void run(Reader<P>& reader, const Workers& workers, Process process, Emit emit,
                  std::size_t range_bytes = kRangeBytes) {
    BatchStream stream(reader, workers, process, emit);
    stream.run_tidy_part(range_bytes);
    stream.run_rest();
  }

 private:
  /// The most instances that a slot holds, however short their text is. This many still fit a
  /// core's own cache when decoded, and one range of the judge's boards or mazes has fewer.
  static constexpr std::size_t kBatch = 1280;

  struct Slot {
    std::uint64_t first = 0;
    std::size_t count = 0;
    std::vector<InstanceOf<P>> instances;
    std::deque<Product> products;  ///< A range may have several batches.
    std::size_t batches = 0;
  };

  BatchStream(Reader<P>& reader, const Workers& workers, Process process, Emit emit)
      : reader_(reader),
        workers_(workers),
        process_(process),
        emit_(emit),
        slots_(workers.slots()) {}

  void process_batch(Slot& slot) {
    if (slot.products.size() == slot.batches) slot.products.emplace_back();
    process_({slot.first, {slot.instances.data(), slot.count}}, slot.products[slot.batches++]);
  }

  void emit_batches(std::size_t at) {
    Slot& slot = slots_[at];
    for (std::size_t batch = 0; batch < slot.batches; ++batch) emit_(slot.products[batch]);
  }

  /// Decodes instances from the front of `text`, and returns whether all were tidy.
  static bool decode(Slot& slot, std::string_view& text, std::span<const TidyExtent> extents) {
    if (slot.instances.size() < extents.size()) slot.instances.resize(extents.size());
    for (slot.count = 0; slot.count < extents.size(); ++slot.count) {
      const std::size_t bytes = extents[slot.count].bytes;
      if (!P::decode_tidy(text.substr(0, bytes), slot.instances[slot.count])) return false;
      text.remove_prefix(bytes);
    }
    return true;
  }

  void run_tidy_part(std::size_t range_bytes) {
    const auto extent = [](std::string_view text) { return P::tidy_extent(text); };
    const auto is_tidy = [](std::string_view text) {
      InstanceOf<P> instance;
      return P::decode_tidy(text, instance);
    };
    const auto process = [&](std::size_t at, std::uint64_t first, std::string_view text,
                             std::span<const TidyExtent> extents) {
      Slot& slot = slots_[at];
      slot.batches = 0;
      std::size_t done = 0;
      for (bool tidy = true; tidy && done < extents.size(); done += slot.count) {
        slot.first = first + done;
        tidy = decode(slot, text, extents.subspan(done, std::min(kBatch, extents.size() - done)));
        if (slot.count > 0) process_batch(slot);
      }
      return done;
    };
    const auto emit = [&](std::size_t at) { emit_batches(at); };
    reader_.bypass([&](Scanner& scanner, std::uint64_t read, std::uint64_t last) {
      return stream_tidy_ranges(scanner, read, {last, extent, is_tidy, process, emit}, workers_,
                                range_bytes);
    });
  }

  /// Waits for one instance, and then adds any more that can be read without waiting.
  void fill(Slot& slot) {
    for (; slot.count < kBatch; ++slot.count) {
      if (slot.instances.size() == slot.count) slot.instances.emplace_back();
      InstanceOf<P>& instance = slot.instances[slot.count];
      if (!(slot.count == 0 ? reader_.next(instance) : reader_.next_at_hand(instance))) return;
    }
  }

  void run_rest() {
    std::exception_ptr error;
    workers_.pipeline(
        [&](std::size_t at) {
          Slot& slot = slots_[at];
          slot.first = reader_.count();
          slot.count = slot.batches = 0;
          try {
            if (!error) fill(slot);
          } catch (const Error&) {
            error = std::current_exception();
          }
          return slot.count > 0;
        },
        [&](std::size_t at) { process_batch(slots_[at]); },
        [&](std::size_t at) { emit_batches(at); });
    if (error) std::rethrow_exception(error);
  }

  Reader<P>& reader_;
  const Workers& workers_;
  Process process_;
  Emit emit_;
  std::vector<Slot> slots_;
};

}  // namespace puzzlebench
