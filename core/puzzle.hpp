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

/// The time and memory that an online judge allows a slower language. Zero means the same as for C.
struct Allowance {
  double seconds = 0;
  int megabytes = 0;
};

/// How the online judge builds and runs a submission. A field that is zero or empty sets no
/// requirement.
struct JudgeToolchain {
  int cpp_standard = 0;  ///< The newest C++ standard that it has, such as 14.
  int java_release = 0;  ///< The newest Java release that it has, such as 8.
  std::string_view java_class{};
  std::string_view macro{};  ///< The judge defines this macro, and ONLINE_JUDGE.
  bool python_is_pypy = false;
};

/// The limits that the online judge puts on a submission.
struct JudgeLimits {
  std::size_t cases_per_file;
  double seconds;
  int megabytes;
  Allowance jvm{};
  Allowance scripts{};
  int stack_megabytes = 8;
  int pypy_megabytes = 0;  ///< PyPy's limit, if it differs from that of `scripts`.
  int node_megabytes = 0;  ///< Node.js's limit, if it differs from that of `scripts`.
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
  /// Returns a value that no solution is below. A search may stop when it reaches it.
  static int lower_bound(const auto& /*instance*/) { return 0; }

  /// Instances that differ only by a symmetry have one canonical form.
  static auto canonical(const auto& instance) { return instance; }

  /// Whether a file starts with its number of instances, and each answer with "#CASE".
  static constexpr bool numbered = false;

  /// The text that is written between two instances.
  static constexpr std::string_view separator = "\n";

  /// Takes the number of instances, if the input starts with one.
  static std::optional<std::uint64_t> read_count(Scanner& /*scanner*/) { return std::nullopt; }

  /// These two are the fast path for tidy text, which is in the exact form that `write` gives. The
  /// defaults send all text to `read`.
  static TidyExtent tidy_extent(std::string_view /*text*/) { return {}; }
  static bool decode_tidy(std::string_view /*text*/, auto& /*instance*/) { return false; }

  /// Appends `,"KEY":VALUE` for each part of a solution.
  static void write_json_fields(const auto& /*instance*/, const auto& /*solution*/,
                                std::string& /*out*/) {}

  /// The instance's size in a few words.
  static std::string size_label(const auto& /*instance*/) { return {}; }
};

/// A minimisation problem. Readers, schedules and generators are written once against this concept.
/// `read` takes one instance from the scanner, and `write` appends one to a string.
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

/// A puzzle from an online judge. `beyond_judge` names the first of its limits that an instance
/// exceeds.
template <class P>
concept Judged = requires(const InstanceOf<P>& instance) {
  { P::judge } -> std::convertible_to<JudgeLimits>;
  { P::beyond_judge(instance) } -> std::same_as<std::optional<std::string>>;
};

}  // namespace puzzlebench
