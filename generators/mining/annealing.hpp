#pragma once

#include <bit>
#include <cstdint>

#include "puzzlebench/generators/kit.hpp"

namespace puzzlebench {

template <Puzzle P>
struct Scored {
  InstanceOf<P> instance{};
  std::int64_t score = 0;
};

/// One step of annealing at a fixed temperature, in integers: mutates the walker, and keeps the
/// edit unless it loses too much. Each `unit` of loss makes that 16 times less likely.
template <Puzzle P>
void anneal(Scored<P>& walker, const Settings& settings, Random& random, std::int64_t unit,
            const auto& score_of) {
  Scored<P> next = walker;
  kit<P>().mutate(next.instance, settings, random);
  next.score = score_of(next.instance);
  const std::int64_t slack = unit * (std::countl_zero(random.next()) / 4);
  if (next.score + slack >= walker.score) walker = next;
}

}  // namespace puzzlebench
