#include "puzzlebench/bench/terminal/terminal.hpp"

#include <fmt/format.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>

#include "puzzlebench/core/text/unicode.hpp"

namespace puzzlebench {
namespace {

/// A terminal is redrawn often enough to look live, and a log gets few enough lines to read.
constexpr std::chrono::milliseconds kRedrawEvery{150};
constexpr std::chrono::milliseconds kLogEvery{3000};
constexpr std::string_view kClearLine = "\r\x1b[K";

std::string_view variable(const char* name) {
  const char* value = std::getenv(name);  // NOLINT(concurrency-mt-unsafe): we set none.
  return value == nullptr ? "" : value;
}

bool can_redraw() { return ::isatty(STDERR_FILENO) != 0 && variable("TERM") != "dumb"; }

void to_stderr(std::string_view text) { (void)std::fwrite(text.data(), 1, text.size(), stderr); }

void say(std::string_view label, std::string_view message) {
  to_stderr(fmt::format("{}{}: {}\n", can_redraw() ? kClearLine : "", label, message));
}

std::size_t terminal_columns() {
  winsize size{};
  return ::ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

}  // namespace

void complain(std::string_view message) { say("puzzlebench", message); }
void warn(std::string_view message) { say("warning", printable(message)); }
void note(std::string_view message) { say("note", message); }

Ink ink_for(bool terminal) {
  return terminal && variable("NO_COLOR").empty() && variable("TERM") != "dumb" ? Ink::colour
                                                                                : Ink::plain;
}

Progress::Progress(InLogs in_logs)
    : redraws_(can_redraw()),
      enabled_(redraws_ || in_logs == InLogs::noted),
      next_(redraws_ ? start_ + kRedrawEvery : start_) {}

Progress::~Progress() {
  if (drawn_) to_stderr(kClearLine);
}

bool Progress::due() const { return enabled_ && Clock::now() >= next_.load(); }

void Progress::show(std::string_view text, double fraction) {
  if (!due()) return;
  const std::scoped_lock lock(mutex_);
  if (!due()) return;  // Another thread came first.
  next_ = Clock::now() + (redraws_ ? kRedrawEvery : kLogEvery);
  if (!redraws_) return note(printable(text));
  std::string line;
  if (fraction > 0) {
    constexpr int kBar = 20;  // This leaves most of a line for the text.
    fraction = std::min(fraction, 1.0);
    const auto left =
        static_cast<long>(Seconds(Clock::now() - start_).count() * (1 / fraction - 1));
    line = fmt::format("[{:-<{}}] {}:{:02} left  ",
                       std::string(static_cast<std::size_t>(fraction * kBar), '#'), kBar, left / 60,
                       left % 60);
  }
  line += printable(text);
  to_stderr(std::string(kClearLine).append(cut_to_width(line, terminal_columns() - 1)));
  drawn_ = true;
}

}  // namespace puzzlebench
