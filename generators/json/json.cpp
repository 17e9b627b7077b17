#include "puzzlebench/generators/json/json.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "puzzlebench/core/text/unicode.hpp"

namespace puzzlebench {
namespace {

/// Builds a value from the parser's events. Unlike the library's builder, it refuses repeated keys
/// and what would be costly to keep, and takes linear time for an object with many keys.
class Builder final : public Json::json_sax_t {
 public:
  Builder(std::string_view text, const std::string& name) : text_(text), name_(name) {}

  [[nodiscard]] Json result() && { return std::move(open_.front().items.front()); }

  bool null() override { return add(nullptr); }
  bool boolean(bool value) override { return add(value); }
  bool number_integer(number_integer_t value) override { return add(value); }
  bool number_unsigned(number_unsigned_t value) override { return add(value); }
  bool number_float(number_float_t value, const string_t& /*text*/) override { return add(value); }
  bool string(string_t& value) override { return add(std::move(value)); }
  bool binary(binary_t& value) override { return add(std::move(value)); }
  bool start_array(std::size_t /*size*/) override { return open(); }
  bool start_object(std::size_t /*size*/) override { return open(); }
  bool end_array() override { return add(close().items); }

  bool key(string_t& key) override {
    Container& object = open_.back();
    if (!object.taken.insert(key).second)
      throw Error(fmt::format("{}: the key {} appears twice in one object", name_, quote(key)));
    object.keys.push_back(std::move(key));
    return true;
  }

  bool end_object() override {
    Container object = close();
    Json::object_t members;
    members.reserve(object.keys.size());
    for (std::size_t at = 0; at < object.keys.size(); ++at)
      members.emplace_back(std::move(object.keys[at]), std::move(object.items[at]));
    return add(std::move(members));
  }

  bool parse_error(std::size_t bytes_read, const std::string& /*token*/,
                   const Json::exception& error) override {
    constexpr std::size_t kLongestReason = 160;
    std::string_view reason = error.what();
    const std::size_t dash = reason.find(" - ");
    reason.remove_prefix(dash != std::string_view::npos ? dash + 3 : reason.find("] ") + 2);
    throw Error(fmt::format("{}:{}: not valid JSON: {}", name_,
                            place_in(text_, std::max<std::size_t>(bytes_read, 1) - 1),
                            printable(reason.substr(0, kLongestReason))));
  }

 private:
  /// No file of ours nests nearly so deep, and the limit bounds the recursion over a value.
  static constexpr std::size_t kMostLevels = 16;

  /// The largest run file has about half as many values.
  static constexpr std::size_t kMostValues = 2'000'000;

  struct Container {
    Json::array_t items;
    std::vector<std::string> keys;  // An object has a key for each item.
    std::set<std::string> taken;
  };

  bool add(Json value) {
    require_within(++values_, kMostValues, "values");
    open_.back().items.push_back(std::move(value));
    return true;
  }

  bool open() {
    require_within(open_.size(), kMostLevels, "levels of nesting");
    open_.emplace_back();
    return true;
  }

  Container close() {
    Container closed = std::move(open_.back());
    open_.pop_back();
    return closed;
  }

  void require_within(std::size_t count, std::size_t limit, std::string_view what) const {
    if (count <= limit) return;
    throw Error(fmt::format("{}: more than the limit of {} {}", name_, limit, what));
  }

  std::string_view text_;
  const std::string& name_;
  std::vector<Container> open_ = std::vector<Container>(1);  // The first holds the result.
  std::size_t values_ = 0;
};

}  // namespace

Json parse_json(std::string_view text, const std::string& name) {
  Builder builder(text, name);
  Json::sax_parse(text, &builder, Json::input_format_t::json, /*strict=*/true,
                  /*ignore_comments=*/true);
  return std::move(builder).result();
}

std::string one_line(const Json& json) {
  return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

void JsonView::fail(std::string_view problem) const {
  throw Error(
      fmt::format("{}: {}{}{}", file_, printable(path_), path_.empty() ? "" : ": ", problem));
}

void JsonView::require(bool satisfied, std::string_view expected) const {
  if (satisfied) return;
  fail(fmt::format(
      "expected {}, found {}", expected,
      value_->is_structured() ? std::string("an ") + value_->type_name() : quote(value_->dump())));
}

bool JsonView::has(const std::string& key) const {
  require(value_->is_object(), "an object");
  return value_->contains(key);
}

JsonView JsonView::operator[](const std::string& key) const {
  if (!has(key)) fail(quote(key) + " is missing");
  return {value_->at(key), file_, path_.empty() ? key : path_ + "." + key};
}

std::vector<std::string> JsonView::keys() const {
  require(value_->is_object(), "an object");
  std::vector<std::string> keys;
  for (const auto& item : value_->items()) keys.push_back(item.key());
  return keys;
}

std::vector<JsonView> JsonView::items() const {
  require(value_->is_array(), "an array");
  std::vector<JsonView> items;
  for (const Json& item : *value_) {
    items.emplace_back(item, file_, fmt::format("{}[{}]", path_, items.size()));
  }
  return items;
}

std::string JsonView::text() const {
  require(value_->is_string(), "a string");
  return value_->get<std::string>();
}

bool JsonView::truth() const {
  require(value_->is_boolean(), "true or false");
  return value_->get<bool>();
}

double JsonView::number(double least, double greatest) const {
  if (!value_->is_number() || value_->get<double>() < least || value_->get<double>() > greatest) {
    require(false, fmt::format("a number from {} to {}", least, greatest));
  }
  return value_->get<double>();
}

std::uint64_t JsonView::whole(std::uint64_t least, std::uint64_t greatest) const {
  if (!value_->is_number_unsigned() || value_->get<std::uint64_t>() < least ||
      value_->get<std::uint64_t>() > greatest) {
    require(false, fmt::format("a whole number from {} to {}", least, greatest));
  }
  return value_->get<std::uint64_t>();
}

std::string JsonView::spelling() const {
  require(value_->is_string() || value_->is_number(), "a number or a string");
  return value_->is_string() ? text() : value_->dump();
}

void JsonView::require_version(std::uint64_t known) const {
  const std::uint64_t version = whole(1, std::numeric_limits<std::uint32_t>::max());
  if (version > known) {
    fail(
        fmt::format("format {} is newer than this puzzlebench, which reads up to format {}; "
                    "upgrade it",
                    version, known));
  }
}

}  // namespace puzzlebench
