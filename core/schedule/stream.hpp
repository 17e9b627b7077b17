#pragma once

#include <atomic>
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

/// Streams an input through `process`, in parallel, and then `emit`, in input order, in constant
/// memory. Bad input is thrown after every instance before it has been emitted.
///
/// While the text looks tidy it is cut by its headers alone and decoded in parallel. The rest,
/// from the first run that turns out not to be tidy, is decoded by the reader itself. So what is
/// accepted, and every error, is the tolerant reader's.
///
/// A pipe is never cut so: the cut could wait for more text while an answer is owed.
template <Puzzle P, class Product>
class BatchStream {
 public:
  /// A Product is reused from batch to batch, so `process` must overwrite it.
  using Process = FunctionRef<void(const Batch<P>&, Product&)>;
  using Emit = FunctionRef<void(Product&)>;

  static void run(Reader<P>& reader, const Workers& workers, Process process, Emit emit) {
    BatchStream stream(reader, workers, process, emit);
    if (!reader.interactive()) stream.run_tidy_part();
    stream.run_rest();
  }

 private:
  static constexpr std::size_t kBatch = 1024;

  struct Slot {
    TidyRun run;
    bool decoded = false;
    std::uint64_t first = 0;
    std::size_t count = 0;
    std::vector<InstanceOf<P>> instances;
    Product product;
  };

  BatchStream(Reader<P>& reader, const Workers& workers, Process process, Emit emit)
      : reader_(reader),
        workers_(workers),
        process_(process),
        emit_(emit),
        slots_(workers.slots()) {}

  static bool decode(Slot& slot) {
    const std::size_t count = slot.run.sizes.size();
    slot.instances.reserve(kBatch);
    if (slot.instances.size() < count) slot.instances.resize(count);
    std::string_view text = slot.run.text.view();
    for (std::size_t index = 0; index < count; ++index) {
      const std::size_t bytes = slot.run.sizes[index];
      if (!P::decode_tidy(text.substr(0, bytes), slot.instances[index])) return false;
      text.remove_prefix(bytes);
    }
    return true;
  }

  void run_tidy_part() {
    std::atomic<bool> misjudged = false;
    ReadMark resume_at;
    std::string unread;
    workers_.pipeline(
        [&](std::size_t at) { return !misjudged && reader_.cut_tidy(kBatch, slots_[at].run); },
        [&](std::size_t at) {
          Slot& slot = slots_[at];
          slot.decoded = decode(slot);
          if (!slot.decoded) return;
          process_({slot.run.start.instances, {slot.instances.data(), slot.run.sizes.size()}},
                   slot.product);
        },
        [&](std::size_t at) {
          Slot& slot = slots_[at];
          if (slot.decoded && !misjudged) return emit_(slot.product);
          if (!misjudged.exchange(true)) resume_at = slot.run.start;
          unread.append(slot.run.text.view());
        });
    if (misjudged) reader_.put_back(resume_at, unread);
  }

  /// Waits for one instance, and adds those that are at hand.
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
          slot.count = 0;
          try {
            if (!error) fill(slot);
          } catch (const Error&) {
            error = std::current_exception();
          }
          return slot.count > 0;
        },
        [&](std::size_t at) {
          Slot& slot = slots_[at];
          process_({slot.first, {slot.instances.data(), slot.count}}, slot.product);
        },
        [&](std::size_t at) { emit_(slots_[at].product); });
    if (error) std::rethrow_exception(error);
  }

  Reader<P>& reader_;
  const Workers& workers_;
  Process process_;
  Emit emit_;
  std::vector<Slot> slots_;
};

}  // namespace puzzlebench
