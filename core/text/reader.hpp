#pragma once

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

/// The name of a puzzle other than `own` that the start of an input reads as.
[[nodiscard]] std::optional<std::string_view> other_puzzle_of(std::string_view head,
                                                              std::string_view own);

/// Reads a puzzle's instances one at a time, in constant memory. Bad input is an InputError.
template <Puzzle P>
class Reader {
 public:
  /// Reads as far as the first instance, and refuses an input without one.
  explicit Reader(Source source) : scanner_(std::move(source)) {
    explain_errors([&] {
      if (scanner_.has_value()) declared_ = P::read_count(scanner_);
      if (declared_.value_or(0) == 0 && !scanner_.has_value()) {
        throw InputError(scanner_.name() + ": empty: it holds no instances");
      }
    });
  }

  /// Returns false at the end of the input.
  bool next(InstanceOf<P>& instance) {
    if (!(expects_more() && next_tidy(instance))) {
      bool found = false;
      explain_errors([&] { found = next_untidy(instance); });
      if (!found) return false;
    }
    ++count_;
    return true;
  }

  [[nodiscard]] std::uint64_t count() const { return count_; }
  [[nodiscard]] bool may_wait() { return scanner_.may_wait(); }

  /// How many lines before the first number were skipped as a title.
  [[nodiscard]] std::size_t title_lines() const { return scanner_.title_lines(); }

  /// Cuts up to `limit` instances into `run`, if what comes next looks tidy.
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
  [[nodiscard]] bool expects_more() const { return !declared_ || count_ < *declared_; }

  /// Reads on until an instance that looks tidy is buffered whole. False if none comes next.
  bool buffer_one_tidy() {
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

  bool next_tidy(InstanceOf<P>& instance) {
    if (!scanner_.between_lines()) return false;
    const std::string_view text = scanner_.buffer().view();
    const TidyExtent extent = P::tidy_extent(text);
    if (extent.bytes == 0 || extent.bytes > text.size()) return false;
    if (!P::decode_tidy(text.substr(0, extent.bytes), instance)) return false;
    scanner_.buffer().consume(extent.bytes);
    scanner_.set_lines_read(scanner_.lines_read() + extent.lines);
    return true;
  }

  bool next_untidy(InstanceOf<P>& instance) {
    const bool more = scanner_.has_value();
    if (declared_ && more != expects_more()) refuse_count(*declared_, instance);
    if (more) P::read(scanner_, instance);
    return more;
  }

  /// Throws an error that gives both the declared count and the number of instances present.
  [[noreturn]] void refuse_count(std::uint64_t declared, InstanceOf<P>& scratch) {
    const std::string expected =
        std::to_string(declared) + (declared == 1 ? " case" : " cases") + ", as declared";
    if (count_ < declared) scanner_.fail(expected, "only " + std::to_string(count_));
    const std::string start = scanner_.place() + ": expected " + expected + ", found ";
    const std::string surplus = scanner_.describe_next();
    constexpr std::uint64_t kCountedAtMost = 100'000;  // The input may be endless.
    std::uint64_t present = count_;
    try {
      for (; scanner_.has_value() && present < count_ + kCountedAtMost; ++present) {
        P::read(scanner_, scratch);
      }
    } catch (const InputError&) {
      throw InputError(start + (present == count_ ? surplus + " after the last one"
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
  std::optional<std::uint64_t> declared_;
  std::uint64_t count_ = 0;
};

/// Every instance of an input.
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
