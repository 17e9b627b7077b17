#pragma once

#include <concepts>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "puzzlebench/generators/json/json.hpp"

namespace puzzlebench {

/// A JSON value that is being either read or written, as in Boost.Serialization. A function that
/// lists a struct's fields to an archive therefore serves both directions.
///
/// Each field has a format. That of a struct is such a function. That of a scalar is a callable
/// that reads it from a JsonView, and has `write(value)` if the value is not stored as it is. A
/// vector, map or optional takes the format of its elements. Reading throws an Error that says
/// where and why.
class JsonArchive {
 public:
  explicit JsonArchive(Json& output) : output_(&output) {}
  explicit JsonArchive(JsonView input) : input_(std::move(input)) {}

  [[nodiscard]] static Json written(auto value, const auto& format) {
    Json json;
    JsonArchive{json}.transfer(value, format);
    return json;
  }

  [[nodiscard]] bool reading() const { return input_.has_value(); }

  /// A member that every file has.
  void field(const char* key, auto& value, const auto& format) {
    (input_ ? JsonArchive((*input_)[key]) : JsonArchive((*output_)[key])).transfer(value, format);
  }

  /// A member that a file may lack, in which case `value` stays. Returns whether it is there.
  bool optional(const char* key, auto& value, const auto& format, bool is_written = true) {
    const bool present = input_ ? input_->has(key) : is_written;
    if (present) field(key, value, format);
    return present;
  }

  template <class Value>
  void optional(const char* key, std::optional<Value>& value, const auto& format) {
    optional(key, value, format, value.has_value());
  }

  /// A member that is written for other tools, and never read.
  void derived(const char* key, Json value) {
    if (!input_) (*output_)[key] = std::move(value);
  }

  /// Starts a struct that is stored as an array of `least` to `most` cells.
  void row(const std::string& expected, std::size_t least, std::size_t most = SIZE_MAX) {
    if (input_) cells_ = input_->items();
    require(cells_.size() >= least && cells_.size() <= most, "expected " + expected);
  }

  /// The next cell of a row. If it is the last, it may be an optional.
  template <class Value>
  void cell(Value& value, const auto& format) {
    if constexpr (requires { value.has_value(); }) {
      if (input_ ? next_cell_ == cells_.size() : !value) return;
    }
    (input_ ? JsonArchive(cells_[next_cell_++]) : JsonArchive(output_->emplace_back()))
        .transfer(value, format);
  }

  /// Refuses what was read, unless it satisfies a condition.
  void require(bool satisfied, std::string_view problem) const {
    if (input_ && !satisfied) input_->fail(problem);
  }

 private:
  template <class Value, class Format>
  void transfer(Value& value, const Format& format) {
    if constexpr (std::invocable<Format, JsonArchive&, Value&>) {
      format(*this, value);
    } else if (input_) {
      value = static_cast<Value>(std::invoke(format, *input_));
    } else if constexpr (requires { format.write(value); }) {
      *output_ = format.write(value);
    } else {
      *output_ = value;
    }
  }

  template <class Value>
  void transfer(std::optional<Value>& value, const auto& format) {
    transfer(value ? *value : value.emplace(), format);
  }

  template <class Value>
  void transfer(std::vector<Value>& values, const auto& format) {
    if (input_) {
      cells_ = input_->items();
      values.assign(cells_.size(), {});
    } else {
      *output_ = Json::array();
    }
    for (Value& value : values) cell(value, format);
  }

  template <class Index, class Value>
  void transfer(std::map<Index, Value>& values, const auto& format) {
    std::vector<std::pair<Index, Value>> pairs(values.begin(), values.end());
    transfer(pairs, format);
    if (input_) values = {pairs.begin(), pairs.end()};
  }

  Json* output_ = nullptr;
  std::optional<JsonView> input_;
  std::vector<JsonView> cells_;
  std::size_t next_cell_ = 0;
};

}  // namespace puzzlebench
