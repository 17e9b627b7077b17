#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "puzzlebench/bench/terminal/interrupt.hpp"
#include "puzzlebench/core/support/descriptor.hpp"

namespace puzzlebench {

[[nodiscard]] bool names_standard_output(std::string_view path);

/// Standard output, or a file that appears whole or not at all. Every failure is an Error.
///
/// A file is written under a hidden name beside its place, and renamed by commit(). Devices and
/// pipes are written directly.
class Output {
 public:
  /// An empty path, or "-", is standard output. It refuses to replace any of `inputs`.
  explicit Output(const std::string& path, std::span<const std::string> inputs = {});
  Output(const Output&) = delete;
  Output& operator=(const Output&) = delete;
  ~Output();

  [[nodiscard]] bool is_terminal() const { return ::isatty(file_.get()) != 0; }

  void write(std::string_view text);
  void flush();
  void commit();

 private:
  void open_temporary();
  void write_through(std::string_view text);

  std::string name_;
  std::filesystem::path place_;
  std::string temporary_;
  std::optional<RemovedOnSignal> cleanup_;
  Descriptor file_;
  std::string buffer_;
};

void write_file(const std::string& path, std::string_view text);

/// Writes to standard output.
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
