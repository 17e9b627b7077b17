#include <fmt/format.h>

#include <algorithm>

#include "puzzlebench/generators/bricks/parts.hpp"

// What each family cannot make.

namespace puzzlebench::bricks {
namespace {

int most_bricks(const Settings& settings) {
  return settings[kFill].greatest == 0 ? 0 : settings[kWidth].greatest * settings[kHeight].greatest;
}

}  // namespace

std::string refuse_chain(const Demand& demand) {
  const Settings& settings = demand.settings;
  const bool one_cell = settings[kWidth].greatest == 1 && settings[kHeight].greatest == 1;
  return one_cell && settings[kPower].least > 1 ? "a chain needs at least two cells" : "";
}

std::string refuse_greedy_trap(const Demand& demand) {
  const Settings& settings = demand.settings;
  if (settings[kShots].greatest == 1) return "with one shot, the greedy one is the best";
  if (settings[kWidth].greatest == 1) return "a single column leaves no choice of shot";
  if (settings[kBombs].greatest == 0 || settings[kPower].greatest == 1) {
    return "without bombs, every shot removes one brick";
  }
  const int shots = std::max(settings[kShots].least, 2);
  if (most_bricks(settings) <= shots) {
    return fmt::format("any {} shots clear a board of so few bricks", shots);
  }
  // This bound comes from searching rows, and has no proof: three blasts that overlap take 9 cells,
  // and each further shot needs two bricks to go elsewhere.
  if (const int width = 2 * shots + 5;
      settings[kHeight].greatest == 1 && settings[kWidth].greatest < width) {
    return fmt::format("a single row needs {} columns to mislead {} greedy shots", width, shots);
  }
  return {};
}

std::string refuse_exact(const Demand& demand) {
  if (!demand.answers.contains(0)) return "each is cleared, so the answer is 0";
  const int shots = demand.settings[kShots].least;
  if (most_bricks(demand.settings) >= shots) return {};
  return fmt::format("every shot removes a brick, and these boards hold fewer than {}", shots);
}

std::string warn_of_weak_bombs(const Demand& demand) {
  const bool wants_bombs = demand.given.contains("bombs") && demand.settings[kBombs].greatest > 0;
  if (!wants_bombs || demand.settings[kPower].least > 1) return {};
  return "a bomb has a power of 2 or more, so where --power is 1, it overrides --bombs";
}

// Some seeds find such a board at once, so this is no refusal.
std::string warn_of_exact(const Demand& demand) {
  const Settings& settings = demand.settings;
  // Beyond these sizes, proving that a board needs every shot may take longer than kAmpleTime.
  constexpr int kManyShots = 12;
  constexpr int kManyBricks = 120;
  constexpr Seconds kAmpleTime{60};
  const bool slow = settings[kShots].greatest > kManyShots && settings[kPower].greatest > 1 &&
                    most_bricks(settings) * settings[kFill].greatest > kManyBricks * kWhole;
  if (!slow || demand.patience > kAmpleTime) return warn_of_weak_bombs(demand);
  return "with over 12 shots, proving that a large board needs them all may pass --time-limit; "
         "raise that, or give --fill 0.2";
}

}  // namespace puzzlebench::bricks
