#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "puzzlebench/bench/terminal/interrupt.hpp"
#include "puzzlebench/bench/terminal/new_file.hpp"
#include "puzzlebench/core/support/descriptor.hpp"

namespace puzzlebench {

/// "-", /dev/stdout, /dev/fd/1 and their kin.
[[nodiscard]] bool names_standard_output(std::string_view path);

/// Standard output, or a file that appears whole or not at all. Every failure is an Error.
///
/// Open it once, before the work, and keep it: it holds the path against other runs. Devices and
/// pipes are written directly, and a path such as /dev/stderr goes on where that stream stands.
class Output {
 public:
  /// An empty path, or "-", is standard output. It refuses to write over any of `inputs`.
  explicit Output(const std::string& path, std::span<const std::string> inputs = {});

  [[nodiscard]] bool is_terminal() const { return ::isatty(descriptor()) != 0; }

  /// Whether this makes or replaces a file, and is no stream or device.
  [[nodiscard]] bool is_file() const { return file_.has_value(); }

  void write(std::string_view text);
  void flush();

  /// Flushes, syncs and puts the file in its place. It stays open: what is flushed from then on is
  /// appended there, and survives kill -9.
  void commit();

 private:
  [[nodiscard]] int descriptor() const { return file_ ? file_->descriptor() : stream_.get(); }
  void write_unbuffered(std::string_view text);

  std::string name_;
  std::optional<NewFile> file_;
  Descriptor stream_;
  std::string buffer_;
};

void write_file(const std::string& path, std::string_view text);

/// Writes to standard output. In a command that saves files, a failure does not stop the work.
void print(std::string_view text);

/// Makes a folder and its parents, unless it is there.
void make_folder(const std::filesystem::path& path);

/// Throws unless `path` is an empty folder that can be written, or a place where one can be made.
void require_empty_folder(const std::filesystem::path& path);

struct NamedText {
  std::string name;
  std::string text;
};

/// Puts all of the files into such a folder, or none of them.
void write_folder(const std::filesystem::path& path, std::span<const NamedText> files);

}  // namespace puzzlebench
