#pragma once

#include <span>
#include <string_view>

#include "puzzlebench/core/search/search.hpp"

namespace puzzlebench {

/// What the commands use a variant for. If several variants have a role, the first of them is used.
enum class Role {
  none,
  baseline,        ///< Time ratios are relative to it. The default is the first variant.
  quickest,        ///< It solves unless another is named. The default is the last variant.
  second_opinion,  ///< It cross-checks the quickest, with which it has no pruning in common.
};

/// A readable value for BasicVariant::takes_split_depth in a table of variants.
inline constexpr bool kTakesSplitDepth = true;

/// An exact solver: one row of a puzzle's table of variants.
template <class Instance, class Solution>
struct BasicVariant {
  std::string_view name;
  std::string_view summary;
  std::string_view work_unit;

  /// Offers `search` an optimal solution, or nothing if there is none.
  void (*solve)(const Instance& instance, Search<Solution>& search) = nullptr;

  /// This is optional. It solves the easy ones among several instances together, as in SIMD lanes,
  /// and marks their outcomes proven. The others go to `solve`, which starts from their
  /// `lower_bound`.
  void (*sweep)(std::span<const Instance> instances, std::span<Outcome<Solution>> outcomes,
                Detail detail) = nullptr;

  Role role = Role::none;

  /// Whether the variant obeys SearchState::should_split. If it does not, a split depth is refused.
  bool takes_split_depth = false;
};

}  // namespace puzzlebench
