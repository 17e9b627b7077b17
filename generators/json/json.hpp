#pragma once

#include <cstdint>
#include <nlohmann/json.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "puzzlebench/core/support/error.hpp"

// Reading JSON that users may have written or damaged. This header is not installed.

namespace puzzlebench {

using Json = nlohmann::ordered_json;

/// Parses a file's text, which may have comments. Errors start with NAME:LINE:COLUMN. The depth and
/// the number of values are limited, which bounds the memory.
[[nodiscard]] Json parse_json(std::string_view text, const std::string& name);

/// Compact text, in which bytes that are not UTF-8 become U+FFFD.
[[nodiscard]] std::string one_line(const Json& json);

/// A value, and where it stands in its file. Asking for the wrong type is an Error that says so.
class JsonView {
 public:
  JsonView(const Json& value, std::string file, std::string path = "")
      : value_(&value), file_(std::move(file)), path_(std::move(path)) {}

  [[nodiscard]] bool has(const std::string& key) const;
  [[nodiscard]] JsonView operator[](const std::string& key) const;
  [[nodiscard]] std::vector<std::string> keys() const;
  [[nodiscard]] std::vector<JsonView> items() const;

  [[nodiscard]] std::string text() const;
  [[nodiscard]] bool truth() const;
  [[nodiscard]] double number(double least, double greatest) const;
  [[nodiscard]] std::uint64_t whole(std::uint64_t least, std::uint64_t greatest) const;

  /// A string as it is, or a number as it is written.
  [[nodiscard]] std::string spelling() const;

  /// Checks that this is a format's version, and not a later one than `known`.
  void require_version(std::uint64_t known) const;

  [[noreturn]] void fail(std::string_view problem) const;

 private:
  void require(bool satisfied, std::string_view expected) const;

  const Json* value_;
  std::string file_;
  std::string path_;
};

}  // namespace puzzlebench
