#include "puzzlebench/generators/json/json.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "puzzlebench/core/text/unicode.hpp"

namespace puzzlebench {
namespace {

/// The parser's callback. It refuses repeated keys, and what would be costly to keep.
class Limits {
 public:
  explicit Limits(const std::string& name) : name_(&name) {}

  bool operator()(int /*depth*/, Json::parse_event_t event, Json& parsed) {
    using Event = Json::parse_event_t;
    if (event == Event::key) {
      add_key(parsed.get<std::string>());
      return true;
    }
    if (event == Event::object_end || event == Event::array_end) {
      if (parsed.is_array()) parsed = std::move(open_.back().items);
      open_.pop_back();
    } else {
      require_within(++values_, kMostValues, "values");
    }
    if (event == Event::object_start || event == Event::array_start) {
      open_.push_back({.is_array = event == Event::array_start});
      require_within(open_.size(), kMostLevels, "levels of nesting");
      return true;
    }
    // With a callback, the parser goes through a whole array after each object in it. So an array's
    // items wait here until it ends, which keeps the time linear.
    if (open_.empty() || !open_.back().is_array) return true;
    open_.back().items.push_back(std::move(parsed));
    return false;
  }

 private:
  static constexpr std::size_t kMostLevels = 16;
  static constexpr std::size_t kMostKeys = 256;
  static constexpr std::size_t kMostValues = 1'000'000;

  struct Container {
    bool is_array;
    Json::array_t items{};
    std::set<std::string> keys{};
  };

  void add_key(const std::string& key) {
    if (!open_.back().keys.insert(key).second) {
      throw Error(fmt::format("{}: the key {} appears twice in one object", *name_, quote(key)));
    }
    require_within(open_.back().keys.size(), kMostKeys, "keys in one object");
  }

  void require_within(std::size_t count, std::size_t limit, std::string_view what) const {
    if (count <= limit) return;
    throw Error(fmt::format("{}: more than the limit of {} {}", *name_, limit, what));
  }

  const std::string* name_;
  std::vector<Container> open_;
  std::size_t values_ = 0;
};

Error not_json(const std::string& place, const Json::exception& error) {
  std::string_view reason = error.what();
  const std::size_t dash = reason.find(" - ");
  reason.remove_prefix(dash != std::string_view::npos ? dash + 3 : reason.find("] ") + 2);
  return Error{fmt::format("{}: not valid JSON: {}", place, printable(reason.substr(0, 160)))};
}

}  // namespace

Json parse_json(std::string_view text, const std::string& name) {
  try {
    return Json::parse(text, Limits(name), /*allow_exceptions=*/true, /*ignore_comments=*/true);
  } catch (const Json::parse_error& error) {
    throw not_json(name + ":" + place_in(text, std::max<std::size_t>(error.byte, 1) - 1), error);
  } catch (const Json::out_of_range& error) {
    throw not_json(name, error);  // It has no place, but quotes the number.
  }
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
