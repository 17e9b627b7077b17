#pragma once

#include <optional>
#include <string_view>

#include "puzzlebench/core/schedule/solve.hpp"
#include "puzzlebench/generators/families/parameters.hpp"
#include "puzzlebench/generators/families/random.hpp"

namespace puzzlebench {

/// Thrown by a Draft whose time has run out.
struct OutOfTime {};

/// All that one instance may depend on, while it is being made. The deadline decides only whether
/// it is finished, never what it is.
template <Puzzle P>
struct Draft {
  Random random;
  const Settings& settings;
  std::uint64_t index = 0;
  Clock::time_point deadline = kNever;

  /// A value from the range of the parameter at this place in the puzzle's table.
  int draw(std::size_t parameter) {
    return random.between(settings[parameter].least, settings[parameter].greatest);
  }

  void check_time() const {
    if (deadline != kNever && Clock::now() > deadline) throw OutOfTime{};
  }

  /// The exact answer. Solutions and work counts vary with the processor, so they are not offered.
  [[nodiscard]] int answer(const InstanceOf<P>& instance) const {
    const OutcomeOf<P> outcome = solve<P>(fast_variant<P>(), instance, Detail::answer, deadline);
    if (!outcome.proven) throw OutOfTime{};
    return outcome.answer;
  }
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
};

}  // namespace puzzlebench
