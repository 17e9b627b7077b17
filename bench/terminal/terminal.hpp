#pragma once

#include <atomic>
#include <mutex>
#include <string>
#include <string_view>

#include "puzzlebench/core/puzzle.hpp"

// What goes to standard error: errors, notes and progress.

namespace puzzlebench {

void complain(std::string_view message);
void warn(std::string_view message);
void note(std::string_view message);

/// Chooses colour for a terminal, unless NO_COLOR is set.
[[nodiscard]] Ink ink_for(bool terminal);

/// A line that shows how far a job has come. Any thread may use it.
class Progress {
 public:
  /// Whether progress is written as notes when standard error is not a terminal.
  enum class InLogs { silent, noted };

  explicit Progress(InLogs in_logs = InLogs::silent);
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress();

  /// Shows the text. If the fraction that is done is known, it adds a bar and the time left.
  void show(std::string_view text, double fraction = -1);
  void show_count(std::string_view text, std::uint64_t done, std::uint64_t total) {
    show(text, static_cast<double>(done) / static_cast<double>(total));
  }

  /// Whether show() would draw now. Ask before building a costly text.
  [[nodiscard]] bool due() const;

 private:
  bool redraws_;
  bool enabled_;
  bool drawn_ = false;
  Clock::time_point start_ = Clock::now();
  std::atomic<Clock::time_point> next_;
  std::mutex mutex_;
};

}  // namespace puzzlebench
