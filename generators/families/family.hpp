#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "puzzlebench/core/schedule/solve.hpp"
#include "puzzlebench/generators/families/parameters.hpp"
#include "puzzlebench/generators/families/random.hpp"

namespace puzzlebench {

/// A Draft throws this when its time has run out, or it is cancelled.
struct OutOfTime {};

/// The context in which a family makes one instance. The instance may depend on nothing else. The
/// deadline and the runner decide only whether it is finished, never what it is.
template <Puzzle P>
struct Draft {
  Random random;
  const Settings& settings;
  std::uint64_t index = 0;
  Clock::time_point deadline = kNever;
  TaskRunner* runner = nullptr;  ///< It runs the searches, and may cancel them. Null is serial.

  /// Draws a value from the range of the parameter that has this index in the puzzle's table.
  int draw(std::size_t parameter) {
    return random.between(settings[parameter].least, settings[parameter].greatest);
  }

  void check_time() const {
    if (deadline != kNever && Clock::now() > deadline) throw OutOfTime{};
    if (runner != nullptr && runner->cancelled()) throw OutOfTime{};
  }

  /// Solves an instance exactly. Solutions and work counts vary with the processor, so a family
  /// gets only the answer.
  [[nodiscard]] int answer(const InstanceOf<P>& instance) const {
    TaskRunner serial;
    const OutcomeOf<P> outcome = solve_on<P>(runner != nullptr ? *runner : serial,
                                             fast_variant<P>(), instance, Detail::answer, deadline);
    if (!outcome.proven) throw OutOfTime{};
    return outcome.answer;
  }
};

/// What a family is asked for.
struct Demand {
  const Settings& settings;
  const Arguments& given;  ///< The arguments that the user wrote, without the defaults.
  Range answers;
  Seconds patience;  ///< The time allowed for making one instance.
};

/// A kind of instance: one row of a puzzle's table of families. A released family never changes
/// its bytes.
template <Puzzle P>
struct Family {
  std::string_view name;
  std::string_view summary;
  std::string_view defaults;  ///< "NAME=RANGE" for each parameter that it takes.

  /// Makes one attempt at an instance. If it returns nothing, it is called again.
  std::optional<InstanceOf<P>> (*attempt)(Draft<P>& draft) = nullptr;

  /// Whether an instance may be edited towards a wanted answer, as the family promises no
  /// structure.
  bool editable = false;

  /// Says why the family has no such instances, or would not find them in time. It returns an empty
  /// string if the demand may be feasible.
  std::string (*refusal)(const Demand& demand) = nullptr;

  /// Says which part of the demand the family will not meet, or returns an empty string.
  std::string (*warning)(const Demand& demand) = nullptr;
};

}  // namespace puzzlebench
