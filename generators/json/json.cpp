#include "puzzlebench/generators/json/json.hpp"

#include <fmt/format.h>

#include <algorithm>

#include <set>

#include "puzzlebench/core/text/unicode.hpp"

namespace puzzlebench {
namespace {

/// Reads a file once without keeping it, to refuse what would be costly to keep.
class Survey final : public nlohmann::json_sax<Json> {
 public:
  Survey(std::string_view text, const std::string& name) : text_(text), name_(name) {}

  bool null() override { return value(); }
  bool boolean(bool /*value*/) override { return value(); }
  bool number_integer(number_integer_t /*value*/) override { return value(); }
  bool number_unsigned(number_unsigned_t /*value*/) override { return value(); }
  bool number_float(number_float_t /*value*/, const string_t& /*text*/) override { return value(); }
  bool string(string_t& /*value*/) override { return value(); }
  bool binary(binary_t& /*value*/) override { return value(); }
  bool start_object(std::size_t /*size*/) override { return enter(); }
  bool start_array(std::size_t /*size*/) override { return enter(); }
  bool end_object() override { return leave(); }
  bool end_array() override { return leave(); }

  bool key(string_t& key) override {
    if (!keys_.back().insert(key).second) {
      throw Error(fmt::format("{}: the key {} appears twice in one object", name_, quote(key)));
    }
    return within(keys_.back().size(), kMostKeys, "keys in one object");
  }

  bool parse_error(std::size_t position, const std::string& /*token*/,
                   const Json::exception& error) override {
    std::string_view reason = error.what();
    const std::size_t dash = reason.find(" - ");
    reason.remove_prefix(dash != std::string_view::npos ? dash + 3 : reason.find("] ") + 2);
    throw Error(fmt::format("{}:{}: not valid JSON: {}", name_,
                            place_in(text_, std::max<std::size_t>(position, 1) - 1),
                            printable(reason.substr(0, 160))));
  }

 private:
  static constexpr std::size_t kMostLevels = 16;
  static constexpr std::size_t kMostKeys = 256;
  static constexpr std::size_t kMostValues = 1'000'000;

  [[nodiscard]] bool within(std::size_t count, std::size_t limit, std::string_view what) const {
    if (count > limit)
      throw Error(fmt::format("{}: more than the limit of {} {}", name_, limit, what));
    return true;
  }

  bool value() { return within(++values_, kMostValues, "values"); }

  bool enter() {
    keys_.emplace_back();
    return value() && within(keys_.size(), kMostLevels, "levels of nesting");
  }

  bool leave() {
    keys_.pop_back();
    return true;
  }

  std::string_view text_;
  const std::string& name_;
  std::vector<std::set<std::string>> keys_;
  std::size_t values_ = 0;
};

}  // namespace

Json parse_json(std::string_view text, const std::string& name) {
  constexpr bool kAllowComments = true;
  Survey survey(text, name);
  Json::sax_parse(text, &survey, Json::input_format_t::json, true, kAllowComments);
  return Json::parse(text, nullptr, true, kAllowComments);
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
