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
template <Puzzle P, class Product>
class BatchStream {
 public:
  /// A Product is reused from batch to batch, so `process` must overwrite it.
  using Process = FunctionRef<void(const Batch<P>&, Product&)>;
  using Emit = FunctionRef<void(Product&)>;

  static void run(Reader<P>& reader, const Workers& workers, Process process, Emit emit) {
    BatchStream stream(reader, workers, process, emit);
    stream.run_tidy_part();
    stream.run_rest();
  }

 private:
  static constexpr std::size_t kBatch = 1024;

  struct Slot {
    TidyRun run;
    bool decoded = false;
    std::uint64_t first = 0;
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

  void run_rest() {
    std::exception_ptr error;
    const auto fill = [&](std::size_t at) {
      Slot& slot = slots_[at];
      slot.first = reader_.count();
      slot.instances.clear();
      try {
        for (InstanceOf<P> instance; !error && reader_.next(instance);) {
          slot.instances.push_back(instance);
          if (slot.instances.size() == kBatch || reader_.may_wait()) break;
        }
      } catch (const Error&) {
        error = std::current_exception();
      }
      return !slot.instances.empty();
    };
    workers_.pipeline(
        fill,
        [&](std::size_t at) {
          process_({slots_[at].first, slots_[at].instances}, slots_[at].product);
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
