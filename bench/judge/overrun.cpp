#include "puzzlebench/bench/judge/overrun.hpp"

#include <algorithm>

namespace puzzlebench {

Seconds extended_limit(Seconds limit) {
  constexpr int kLimits = 3;
  constexpr Seconds kLongest{15};
  return std::max(limit, std::min(kLimits * limit, kLongest));
}

// The expected time is rough, since programs differ in what they find hard.
Seconds hang_threshold(Seconds expected, Seconds limit) {
  constexpr int kUsualFactor = 10;
  constexpr int kLeastFactor = 5;
  const Seconds longest_wait = std::max(Seconds(30), limit);
  return kLeastFactor * expected > longest_wait ? kUnlimited
                                                : std::min(kUsualFactor * expected, longest_wait);
}

std::optional<Seconds> second_chance(const TestRun& first, const OverrunContext& context) {
  if (!first.timed_out()) return std::nullopt;
  if (!context.excusable) {
    const bool may_have_been_slowed = !context.ran_alone || was_waiting(first.ending());
    return may_have_been_slowed ? std::optional(context.limit) : std::nullopt;
  }
  // A file of several cases is quicker to settle by trying them in smaller files.
  const bool is_settled_later = first.test.cases.size() > 1 && context.to_hang > context.limit;
  if (is_settled_later || context.to_hang == kUnlimited) return std::nullopt;
  return std::max(context.to_hang, extended_limit(context.limit));
}

std::optional<Overrun> classify_overrun(const TestRun& last, const OverrunContext& context) {
  if (last.timed_out()) {
    if (last.ending().time >= context.to_hang) return Overrun::hang;
    return context.excusable ? Overrun::worst_case : Overrun::failure;
  }
  if (last.overran()) return Overrun::failure;
  if (context.excusable && last.ending().time > context.limit) return Overrun::worst_case;
  return std::nullopt;
}

}  // namespace puzzlebench
