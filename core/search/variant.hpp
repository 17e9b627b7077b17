#pragma once

#include <span>
#include <string_view>

#include "puzzlebench/core/search/search.hpp"

namespace puzzlebench {

/// What the tools use a variant for. Where several have a role, it is the first one's.
enum class Role {
  none,
  baseline,        ///< Ratios are taken to it. Without one, the first variant.
  quickest,        ///< It solves unless another is named. Without one, the last variant.
  second_opinion,  ///< It shares no pruning with the quickest, and confirms its answers.
};

/// For BasicVariant::takes_split_depth, in a table.
inline constexpr bool kTakesSplitDepth = true;

/// An exact solver: one row of a puzzle's table of variants.
template <class Instance, class Solution>
struct BasicVariant {
  std::string_view name;
  std::string_view summary;
  std::string_view work_unit;

  /// Offers `search` an optimal solution, or nothing if there is none.
  void (*solve)(const Instance& instance, Search<Solution>& search) = nullptr;

  /// Optional. Solves the easy ones among several instances side by side, and marks their
  /// outcomes proven. The others go to `solve`, which starts from their `lower_bound`.
  void (*sweep)(std::span<const Instance> instances, std::span<Outcome<Solution>> outcomes,
                Detail detail) = nullptr;

  Role role = Role::none;

  /// It cuts its search as SearchState::should_split says. If not, a split depth is refused.
  bool takes_split_depth = false;
};

}  // namespace puzzlebench
