#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "puzzlebench/core/support/error.hpp"
#include "puzzlebench/core/support/function_ref.hpp"
#include "puzzlebench/core/text/text_buffer.hpp"

namespace puzzlebench {

/// The longest line that is read, in bytes of UTF-8.
inline constexpr std::size_t kMaxLineBytes = std::size_t{16} << 20;

/// Text that is not what it should be. The message starts with NAME:LINE:COLUMN.
class InputError : public Error {
 public:
  using Error::Error;
};

/// A tolerant tokeniser for text as people save and paste it. It knows the line and column of each
/// value. It skips separators, comments and blank lines, and also titles between instances. See
/// docs/internals/reader.md.
class Scanner {
 public:
  /// What the scanner needs to know of a puzzle, to decide whether a line is data or a title.
  struct Grammar {
    FunctionRef<void(Scanner&)> read_instance;  ///< Also reads any count. Throws InputError.
    bool numbered = false;                      ///< See PuzzleDefaults::numbered.
    std::uint64_t instances_read = 0;
  };

  explicit Scanner(Source source) : source_(as_utf8(std::move(source))) {}

  /// Moves to the next value, on this line or a later one. False at the end of the input.
  bool has_value();

  /// Like has_value(), for a point where an instance may start. It also skips titles, labels and
  /// pasted answers.
  bool find_instance(const Grammar& grammar);

  /// Passes over the titles or the label of a part of an instance, such as a maze's layer, and
  /// returns whether there were any. `read_start` takes that part's first values, and throws
  /// InputError.
  bool skip_part_title(FunctionRef<void(Scanner&)> read_start);

  /// Moves to the next value on this line. False if there is none.
  bool line_has_value();

  /// How many values, and how many digits, are left on this line. Both stop counting at `enough`.
  [[nodiscard]] std::size_t values_on_line(std::size_t enough);
  [[nodiscard]] std::size_t digits_on_line(std::size_t enough);

  /// Whether brackets group the values of this line.
  [[nodiscard]] bool line_has_brackets() const { return line_has_brackets_; }

  /// How many values, and how many digits, are in the brackets that open just before the next
  /// value. Brackets state the length of a row. Both are 0 if no brackets open there, if they do
  /// not close on this line, if they hold other brackets, or if they hold one digit, as in "[1]".
  [[nodiscard]] std::size_t values_in_brackets();
  [[nodiscard]] std::size_t digits_in_brackets();

  /// These return a scanner for the rest of this line, or of the input. This scanner does not move,
  /// and must outlive the new one.
  [[nodiscard]] Scanner peek_line() const { return for_line(rest_of_line()); }
  [[nodiscard]] Scanner peek() { return look_ahead(at_); }

  /// Takes "NAME=", in either case, if that comes next on this line.
  bool take_name(std::string_view name);

  /// Takes the next value on this line if it is a whole number within the bounds.
  bool take_number(std::uint64_t least, std::uint64_t greatest, std::uint64_t& number);

  /// Takes the next digit on this line if it is at most `greatest`. It needs no separator.
  bool take_digit(int greatest, int& digit);

  /// Throws "NAME:LINE:COLUMN: expected EXPECTED, found ...", for what comes next on this line.
  [[noreturn]] void fail(std::string_view expected) const;
  [[noreturn]] void fail(std::string_view expected, std::string_view found) const;

  /// Records a warning that the text from here on is ambiguous. A later error mentions it too.
  void doubt(std::string_view reason);

  /// The first warning from doubt(), with its position and the number of others. It is empty if
  /// there is none.
  [[nodiscard]] std::string warning() const;

  /// Throws the error for an input without instances.
  [[noreturn]] void fail_as_empty() const;

  /// The current position, as "NAME:LINE:COLUMN".
  [[nodiscard]] std::string place() const;
  [[nodiscard]] std::string describe_next() const;

  [[nodiscard]] const std::string& name() const { return source_.name; }
  [[nodiscard]] std::size_t title_lines() const { return title_lines_; }

  /// The first few thousand bytes of the input, as far as they have been read.
  [[nodiscard]] std::string_view head() const { return head_; }

  /// Whether the next value may have to be waited for.
  [[nodiscard]] bool may_wait();
  [[nodiscard]] bool interactive() const { return source_.interactive; }

  // Tidy text bypasses the scanner. These calls are valid once `between_lines` has returned true.

  /// Leaves the current line and returns true, if all of it or none of it has been taken.
  bool between_lines();
  [[nodiscard]] TextBuffer& buffer() { return buffer_; }
  bool refill();
  [[nodiscard]] std::uint64_t lines_read() const { return line_number_; }
  void set_lines_read(std::uint64_t lines) { line_number_ = lines; }
  [[nodiscard]] Source& source() { return source_; }

  /// Drops the buffer and continues from the source's current position, which is after this many
  /// lines.
  void resume(std::uint64_t lines) {
    buffer_.consume(buffer_.view().size());
    ended_ = false;
    line_number_ = lines;
  }

 private:
  [[nodiscard]] static Scanner for_line(std::string_view line);
  bool next_line();
  [[nodiscard]] std::size_t find_line_end();
  [[nodiscard]] std::string_view rest_of_line() const {
    return std::string_view(line_).substr(at_);
  }
  [[nodiscard]] std::string_view next_word() const;
  [[nodiscard]] std::string_view bracketed_text();

  // These are defined in titles.cpp.
  bool skip_title(const Grammar& grammar);
  bool skip_to_named_value(const Grammar& grammar);
  bool skip_answers(const Grammar& grammar);
  [[nodiscard]] Scanner look_ahead(std::size_t from);
  [[nodiscard]] bool instance_starts_at(std::size_t at, const Grammar& grammar);

  Source source_;
  TextBuffer buffer_;
  bool ended_ = false;
  bool exhausted_ = false;
  std::string head_;

  std::string line_;            // The buffer's first line, as plain_line() gives it.
  std::size_t line_bytes_ = 0;  // That line's size in the buffer, with its line break.
  std::size_t at_ = 0;
  std::uint64_t line_number_ = 0;
  bool line_has_brackets_ = false;
  bool after_cr_ = false;  // The line ended in a CR, and an LF may yet follow.

  bool at_start_ = true;  // No value has been found yet.
  bool decimal_commas_ = false;
  std::size_t title_lines_ = 0;
  std::string likely_cause_;  // This is appended to an error's message.
  std::string first_doubt_;
  std::uint64_t doubts_ = 0;
};

/// Whether text is `lines` lines, and those after the first are a tidy grid of digits.
[[nodiscard]] bool has_tidy_shape(std::string_view text, std::size_t lines);

}  // namespace puzzlebench
