#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "puzzlebench/core/schedule/schedule.hpp"

namespace puzzlebench {

/// How a configuration gives its work to threads: a schedule, with its settings.
struct Scheduling {
  Schedule schedule = Schedule::serial;
  Chunking chunking{};
  int split_depth = 0;
  bool weak = false;  ///< Weak scaling: each thread brings a copy of the instances.
  bool by_program =
      false;  ///< An outside program runs its own threads, so no other member applies.

  /// The schedule's name alone, such as "search" or "program".
  [[nodiscard]] std::string split() const;

  /// The same, with each setting that is not the default: "search+grain=8+weak".
  [[nodiscard]] std::string name() const;

  [[nodiscard]] Plan plan() const;
  bool operator==(const Scheduling&) const = default;
};

/// The inverse of Scheduling::name, for reading a run file. Returns nothing for any other text.
[[nodiscard]] std::optional<Scheduling> scheduling_named(std::string_view name);

}  // namespace puzzlebench
