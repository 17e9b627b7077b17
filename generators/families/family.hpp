#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "puzzlebench/core/schedule/solve.hpp"
#include "puzzlebench/generators/families/parameters.hpp"
#include "puzzlebench/generators/families/random.hpp"

namespace puzzlebench {

/// Thrown by a Draft whose time has run out, or which is no longer wanted.
struct OutOfTime {};

/// All that one instance may depend on, while it is being made. The deadline and the runner
/// decide only whether it is finished, never what it is.
template <Puzzle P>
struct Draft {
  Random random;
  const Settings& settings;
  std::uint64_t index = 0;
  Clock::time_point deadline = kNever;
  TaskRunner* runner = nullptr;  ///< Runs its searches, and may cancel it. Null is a serial one.

  /// A value from the range of the parameter at this place in the puzzle's table.
  int draw(std::size_t parameter) {
    return random.between(settings[parameter].least, settings[parameter].greatest);
  }

  void check_time() const {
    if (deadline != kNever && Clock::now() > deadline) throw OutOfTime{};
    if (runner != nullptr && runner->cancelled()) throw OutOfTime{};
  }

  /// The exact answer. Solutions and work counts vary with the processor, so they are not offered.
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
  const Arguments& given;  ///< Those that the user wrote, without the defaults.
  Range answers;
  Seconds patience;  ///< For one instance.
};

/// A kind of instance: one row of a puzzle's table of families. A released family never changes
/// its bytes.
template <Puzzle P>
struct Family {
  std::string_view name;
  std::string_view summary;
  std::string_view defaults;  ///< "NAME=RANGE" for each parameter that it takes.

  /// One attempt. If it gives nothing, it is called again.
  std::optional<InstanceOf<P>> (*attempt)(Draft<P>& draft) = nullptr;

  /// The family promises no structure, so an instance may be edited towards a wanted answer.
  bool editable = false;

  /// Why it has no such instances, or would not find them in time. Empty if it may.
  std::string (*refusal)(const Demand& demand) = nullptr;

  /// Which part of the demand it will not keep to. Empty if it keeps all.
  std::string (*warning)(const Demand& demand) = nullptr;
};

}  // namespace puzzlebench
