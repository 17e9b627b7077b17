#pragma once

#include <algorithm>
#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "puzzlebench/core/puzzle.hpp"
#include "puzzlebench/core/text/scanner.hpp"
#include "puzzlebench/core/text/tidy.hpp"

namespace puzzlebench {

/// How far a reader has come.
struct ReadMark {
  std::uint64_t instances = 0;
  std::uint64_t lines = 0;
};

/// Instances that look tidy, cut from the input but not yet decoded.
struct TidyRun {
  ReadMark start;
  TextBuffer text;
  std::vector<std::uint32_t> sizes;
};

/// Returns the name of a puzzle other than `own` whose format `head`, the start of an input, fits.
[[nodiscard]] std::optional<std::string_view> other_puzzle_of(std::string_view head,
                                                              std::string_view own);

/// Reads a puzzle's instances one at a time, in constant memory. Bad input is an InputError.
template <Puzzle P>
class Reader {
 public:
  /// Reads as far as the first instance, and refuses an input without one.
  explicit Reader(Source source) : scanner_(std::move(source)) {
    explain_errors([&] {
      if (find_instance()) declared_ = P::read_count(scanner_);
      count_shares_line_ = scanner_.line_has_value();
      if (declared_.value_or(0) == 0 && !find_instance()) scanner_.fail_as_empty();
    });
  }

  /// Reads the next instance. Returns false at the end of the input.
  bool next(InstanceOf<P>& instance) { return next_tidy(instance) || next_untidy(instance); }

  /// Like next(), but also returns false if it might have to wait for input.
  bool next_at_hand(InstanceOf<P>& instance) {
    return next_tidy(instance) || (!may_wait() && next_untidy(instance));
  }

  /// Passes over up to `count` instances, and returns how many there were. Tidy text is checked for
  /// its shape alone, so a digit that is out of range may go unnoticed.
  std::uint64_t skip(std::uint64_t count) {
    const std::uint64_t start = count_;
    InstanceOf<P> scratch;
    while (count_ - start < count && (take_tidy(has_tidy_shape) || next(scratch))) {
    }
    return count_ - start;
  }

  /// Makes the input end after at most `count` more instances. What follows is not checked.
  void stop_after(std::uint64_t count) { last_ = count_ + std::min(count, last_ - count_); }

  [[nodiscard]] std::uint64_t count() const { return count_; }
  [[nodiscard]] bool may_wait() { return scanner_.may_wait(); }
  [[nodiscard]] bool interactive() const { return scanner_.interactive(); }

  /// How many lines have been skipped so far as titles, fences or pasted answers.
  [[nodiscard]] std::size_t title_lines() const { return scanner_.title_lines(); }

  /// The warning about an ambiguous layout, with its position. It is empty if there was none.
  [[nodiscard]] std::string warning() const { return scanner_.warning(); }

  /// Lets `take` read tidy instances without this reader. `take` gets the scanner, the number of
  /// instances read so far and the greatest total allowed, and returns the new total.
  void bypass(FunctionRef<std::uint64_t(Scanner&, std::uint64_t read, std::uint64_t last)> take) {
    if (!expects_more()) return;
    const std::uint64_t in_block = declared_ ? *declared_ - (count_ - block_start_) : last_;
    count_ = take(scanner_, count_, count_ + std::min(in_block, last_ - count_));
  }

  /// Cuts up to `limit` instances into `run`, if what comes next looks tidy. This and put_back()
  /// let a caller decode on other threads. BatchStream needs neither, but they have been released.
  bool cut_tidy(std::size_t limit, TidyRun& run) {
    run.sizes.clear();
    if (!expects_more() || !scanner_.between_lines() || !buffer_one_tidy()) return false;
    run.start = {count_, scanner_.lines_read()};
    const std::string_view text = scanner_.buffer().view();
    std::size_t bytes = 0;
    std::uint64_t lines = run.start.lines;
    for (; run.sizes.size() < limit && expects_more(); ++count_) {
      const TidyExtent extent = P::tidy_extent(text.substr(bytes));
      if (extent.bytes == 0 || extent.bytes > text.size() - bytes) break;
      run.sizes.push_back(extent.bytes);
      bytes += extent.bytes;
      lines += extent.lines;
    }
    scanner_.buffer().move_front(bytes, run.text);
    scanner_.set_lines_read(lines);
    return true;
  }

  /// Undoes every cut since `mark`. `text` is what they took.
  void put_back(ReadMark mark, std::string_view text) {
    scanner_.buffer().prepend(text);
    scanner_.set_lines_read(mark.lines);
    count_ = mark.instances;
  }

 private:
  [[nodiscard]] bool block_is_full() const { return declared_ == count_ - block_start_; }
  [[nodiscard]] bool expects_more() const { return count_ < last_ && !block_is_full(); }

  bool find_instance() {
    const bool count_may_follow = declared_ ? block_is_full() : count_ == 0;
    const auto read_instance = [&](Scanner& ahead) {
      if (count_may_follow) (void)P::read_count(ahead);
      if (!ahead.has_value()) ahead.fail("an instance");
      InstanceOf<P> instance;
      P::read(ahead, instance);
    };
    return scanner_.find_instance({read_instance, P::numbered, count_});
  }

  /// Reads on until an instance that looks tidy is buffered whole. False if none comes next.
  bool buffer_one_tidy() {
    // No tidy first line is this long, so shorter text without a line break may be the start of
    // one.
    constexpr std::size_t kLongestFirstLine = 24;
    for (;;) {
      const std::string_view text = scanner_.buffer().view();
      const std::size_t bytes = P::tidy_extent(text).bytes;
      if (bytes != 0 && bytes <= text.size()) return true;
      const bool partial =
          text.size() < kLongestFirstLine && text.find('\n', 1) == std::string_view::npos;
      if ((bytes == 0 && !partial) || !scanner_.refill()) return false;
    }
  }

  /// Takes the next instance if it looks tidy, is buffered whole, and `accept` takes its text.
  template <class Accept>
  bool take_tidy(const Accept& accept) {
    if (!expects_more() || !scanner_.between_lines()) return false;
    const std::string_view text = scanner_.buffer().view();
    const TidyExtent extent = P::tidy_extent(text);
    if (extent.bytes == 0 || extent.bytes > text.size()) return false;
    if (!accept(text.substr(0, extent.bytes), extent.lines)) return false;
    scanner_.buffer().consume(extent.bytes);
    scanner_.set_lines_read(scanner_.lines_read() + extent.lines);
    ++count_;
    return true;
  }

  bool next_tidy(InstanceOf<P>& instance) {
    return take_tidy([&](std::string_view text, std::size_t /*lines*/) {
      return P::decode_tidy(text, instance);
    });
  }

  bool next_untidy(InstanceOf<P>& instance) {
    if (count_ == last_) return false;
    bool more = false;
    explain_errors([&] {
      more = find_instance();
      if (more && block_is_full() && start_block()) more = find_instance();
      if (declared_ && more == block_is_full()) refuse_count(*declared_, instance);
      if (more) P::read(scanner_, instance);
    });
    if (more) ++count_;
    return more;
  }

  /// Takes the count of a further block. It must be laid out as the first count was, on its own
  /// line or not, since a surplus row also starts with a number.
  bool start_block() {
    if (!count_shares_line_ && scanner_.values_on_line(2) > 1) return false;
    std::uint64_t count = 0;
    if (!scanner_.take_number(1, std::numeric_limits<std::uint64_t>::max(), count)) return false;
    declared_ = count;
    block_start_ = count_;
    return true;
  }

  /// Throws an error that gives both the declared count and the number of instances present.
  [[noreturn]] void refuse_count(std::uint64_t declared, InstanceOf<P>& scratch) {
    const std::string expected =
        std::to_string(declared) + (declared == 1 ? " case" : " cases") + ", as declared";
    const std::uint64_t read = count_ - block_start_;
    if (read < declared) scanner_.fail(expected, "only " + std::to_string(read));
    const std::string start = scanner_.place() + ": expected " + expected + ", found ";
    const std::string surplus = scanner_.describe_next();
    constexpr std::uint64_t kCountedAtMost = 100'000;  // The input may be endless.
    std::uint64_t present = read;
    try {
      for (; find_instance() && present < read + kCountedAtMost; ++present) {
        P::read(scanner_, scratch);
      }
    } catch (const InputError&) {
      throw InputError(start + (present == read ? surplus + " after the last one"
                                                : "at least " + std::to_string(present)));
    }
    throw InputError(start + (scanner_.has_value() ? "more than " : "") + std::to_string(present));
  }

  template <class Read>
  void explain_errors(const Read& read) {
    try {
      read();
    } catch (const InputError& error) {
      const auto other = other_puzzle_of(scanner_.head(), P::name);
      if (!other) throw;
      throw InputError(std::string(error.what()) + "; this looks like " + std::string(*other) +
                       " input, not " + std::string(P::name));
    }
  }

  Scanner scanner_;
  std::uint64_t count_ = 0;
  std::uint64_t last_ = std::numeric_limits<std::uint64_t>::max();
  std::optional<std::uint64_t> declared_;  // The count of the current block.
  std::uint64_t block_start_ = 0;          // How many instances came before that block.
  bool count_shares_line_ = false;
};

/// Reads every instance of an input.
template <Puzzle P>
[[nodiscard]] std::vector<InstanceOf<P>> read_all(Source source) {
  Reader<P> reader(std::move(source));
  std::vector<InstanceOf<P>> instances;
  for (InstanceOf<P> instance; reader.next(instance);) instances.push_back(instance);
  return instances;
}

template <Puzzle P>
[[nodiscard]] std::vector<InstanceOf<P>> parse(std::string_view text) {
  return read_all<P>(text_source("<text>", text));
}

}  // namespace puzzlebench
