#pragma once

#include <concepts>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "puzzlebench/core/search/variant.hpp"

namespace puzzlebench {

class Scanner;

/// What a judge allows a slower language. Zero is the same as for C.
struct Allowance {
  double seconds = 0;
  int megabytes = 0;
};

/// How the original judge builds and runs a submission. Zero or empty makes no demand.
struct JudgeToolchain {
  int cpp_standard = 0;  ///< The newest that it has, such as 14,
  int java_release = 0;  ///< or 8.
  std::string_view java_class{};
  std::string_view macro{};  ///< It defines this, and ONLINE_JUDGE.
  bool python_is_pypy = false;
};

/// What the original judge allows a submission.
struct JudgeLimits {
  std::size_t cases_per_file;
  double seconds;
  int megabytes;
  Allowance jvm{};
  Allowance scripts{};
  int stack_megabytes = 8;
  int pypy_megabytes = 0;  ///< Where these two differ from other scripts.
  int node_megabytes = 0;
  JudgeToolchain toolchain{};
};

/// Whether a drawing may use terminal colours. It is complete without them.
enum class Ink { plain, colour };

/// The size that an instance has if it is tidy, going by its first line alone. See text/tidy.hpp.
struct TidyExtent {
  std::uint32_t bytes = 0;  ///< 0 if the first line is not tidy, or not all there.
  std::uint32_t lines = 0;
};

/// A figure that describes an instance, such as its width. A puzzle may list those of an instance
/// in a static function `features`, with the same names in the same order for each.
struct Feature {
  std::string_view name;
  double value = 0;
};

template <class P>
using InstanceOf = typename P::Instance;
template <class P>
using OutcomeOf = Outcome<typename P::Solution>;
template <class P>
using Variant = BasicVariant<typename P::Instance, typename P::Solution>;

/// The optional members of a puzzle. One that derives from this need only supply the types
/// `Instance` and `Solution`, and `name`, `variants`, `read` and `write`.
struct PuzzleDefaults {
  /// No answer is below this.
  static int lower_bound(const auto& /*instance*/) { return 0; }

  /// Instances that differ only by a symmetry have one canonical form.
  static auto canonical(const auto& instance) { return instance; }

  /// With `numbered`, a file starts with its count and an answer with "#CASE".
  static constexpr bool numbered = false;

  /// What stands between instances.
  static constexpr std::string_view separator = "\n";

  /// Takes the number of instances, if the input starts with one.
  static std::optional<std::uint64_t> read_count(Scanner& /*scanner*/) { return std::nullopt; }

  /// The quick path for text in the exact written form.
  static TidyExtent tidy_extent(std::string_view /*text*/) { return {}; }
  static bool decode_tidy(std::string_view /*text*/, auto& /*instance*/) { return false; }

  /// Appends `,"KEY":VALUE` for each part of a solution.
  static void write_json_fields(const auto& /*instance*/, const auto& /*solution*/,
                                std::string& /*out*/) {}

  /// The instance's size in a few words.
  static std::string size_label(const auto& /*instance*/) { return {}; }
};

/// A search for the least value of a solution. Readers, schedules and generators are written once
/// against this. `read` takes one instance from the scanner, and `write` appends one.
template <class P>
concept Puzzle = std::regular<InstanceOf<P>> &&
                 requires(InstanceOf<P>& instance, Scanner& scanner, std::string& out) {
                   typename P::Solution;
                   { P::name } -> std::convertible_to<std::string_view>;
                   { P::variants() } -> std::same_as<std::span<const Variant<P>>>;
                   P::read(scanner, instance);
                   P::write(instance, out);
                   P::numbered;  // It derives from PuzzleDefaults, or has all of its members.
                 };

/// A puzzle that can be drawn in a terminal.
template <class P>
concept Drawn = requires(const InstanceOf<P>& instance, const typename P::Solution& solution) {
  { P::draw(instance) } -> std::same_as<std::string>;
  { P::draw_solution(instance, solution, Ink::plain) } -> std::same_as<std::string>;
};

/// A puzzle that can tell whether a solution keeps to the rules and has a given value.
template <class P>
concept Checkable = requires(const InstanceOf<P>& instance, const typename P::Solution& solution) {
  { P::attains(instance, solution, 0) } -> std::same_as<bool>;
};

/// A puzzle of an online judge. `beyond_judge` names the first limit that an instance passes.
template <class P>
concept Judged = requires(const InstanceOf<P>& instance) {
  { P::judge } -> std::convertible_to<JudgeLimits>;
  { P::beyond_judge(instance) } -> std::same_as<std::optional<std::string>>;
};

}  // namespace puzzlebench
