#pragma once

#include <concepts>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "puzzlebench/core/search/variant.hpp"
#include "puzzlebench/core/text/tidy.hpp"

namespace puzzlebench {

class Scanner;

/// What the original judge allows a submission.
struct JudgeLimits {
  std::size_t cases_per_file;
  double seconds;
  int megabytes;
};

/// Whether a drawing may use terminal colours. It is complete without them.
enum class Ink { plain, colour };

template <class P>
using InstanceOf = typename P::Instance;
template <class P>
using OutcomeOf = Outcome<typename P::Solution>;
template <class P>
using Variant = BasicVariant<typename P::Instance, typename P::Solution>;

/// All that a puzzle supplies. Readers, schedules and commands are written once against this.
template <class P>
concept Puzzle =
    std::regular<InstanceOf<P>> &&
    requires(const InstanceOf<P>& instance, const typename P::Solution& solution,
             InstanceOf<P>& target, Scanner& scanner, std::string_view text, std::string& out) {
      { P::name } -> std::convertible_to<std::string_view>;
      { P::variants() } -> std::same_as<std::span<const Variant<P>>>;

      // The rules. No answer is below `lower_bound`; `replay` gives the value that a solution
      // attains; instances that differ only by a symmetry have one `canonical` form.
      { P::lower_bound(instance) } -> std::same_as<int>;
      { P::replay(instance, solution) } -> std::same_as<int>;
      { P::canonical(instance) } -> std::same_as<InstanceOf<P>>;

      // The judge. `beyond_judge` names the first of its limits that an instance passes.
      { P::judge } -> std::convertible_to<JudgeLimits>;
      { P::beyond_judge(instance) } -> std::same_as<std::optional<std::string>>;

      // Reading. `read_count` takes the number of instances, if the input starts with one.
      // `tidy_extent` and `decode_tidy` are the quick path for text in the exact written form.
      { P::read_count(scanner) } -> std::same_as<std::optional<std::uint64_t>>;
      P::read(scanner, target);
      { P::tidy_extent(text) } -> std::same_as<TidyExtent>;
      { P::decode_tidy(text, target) } -> std::same_as<bool>;

      // Writing. With `numbered`, a file starts with its count and an answer with "#CASE".
      // `separator` stands between instances.
      { P::numbered } -> std::convertible_to<bool>;
      { P::separator } -> std::convertible_to<std::string_view>;
      P::write(instance, out);
      P::write_json_fields(instance, solution, out);

      // Showing.
      { P::size_label(instance) } -> std::same_as<std::string>;
      { P::draw(instance) } -> std::same_as<std::string>;
      { P::draw_solution(instance, solution, Ink::plain) } -> std::same_as<std::string>;
    };

}  // namespace puzzlebench
