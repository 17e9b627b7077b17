#pragma once

#include <mutex>
#include <string>
#include <string_view>

#include "puzzlebench/core/puzzle.hpp"

// What goes to standard error: errors, notes and progress.

namespace puzzlebench {

void complain(std::string_view message);
void warn(std::string_view message);
void note(std::string_view message);

/// Colour on a terminal, unless NO_COLOR is set.
[[nodiscard]] Ink ink_for(bool terminal);

/// A line that shows how far a job has come. Safe to use from any thread.
class Progress {
 public:
  /// What it does where standard error is no terminal.
  enum class InLogs { silent, noted };

  explicit Progress(InLogs in_logs = InLogs::silent);
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress();

  /// With a bar and the time left, where `share`, from 0 to 1, is known.
  void show(std::string_view text, double share = -1);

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
