// The vector kernels of the tuned solver, for each target. Its search starts in fast/search.cpp.

#include <algorithm>
#include <array>

#include "puzzlebench/core/bricks/variants/fast/kernels.hpp"
#include "puzzlebench/core/simd/dispatch.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "puzzlebench/core/bricks/variants/fast.cpp"
#include <hwy/foreach_target.h>

#include "puzzlebench/core/bricks/variants/fast/expander-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace puzzlebench::bricks::HWY_NAMESPACE {
namespace {

template <int Words, int Power>
constexpr Kernels kernels_of() {
  using Kind = Expander<Words, Power>;
  return {Words, Power, Kind::Nodes::kBoardWords, Kind::admit, Kind::fire, Kind::open, Kind::rate};
}

/// Powers 3, 7 and 9 are the greatest that two, three and four planes hold, and power 2 has the
/// hardest boards. Narrow boards are quick in any case, and each entry takes seconds to compile.
constexpr std::array kAllKernels{kernels_of<1, 9>(), kernels_of<2, 3>(), kernels_of<2, 9>(),
                                 kernels_of<3, 2>(), kernels_of<3, 3>(), kernels_of<3, 7>(),
                                 kernels_of<3, 9>(), kernels_of<4, 2>(), kernels_of<4, 3>(),
                                 kernels_of<4, 7>(), kernels_of<4, 9>()};

int greatest_power(std::span<const Board> boards, std::span<const std::uint32_t> chosen) {
  using Bytes = puzzlebench::HWY_NAMESPACE::Lanes<std::uint8_t>;
  auto greatest = Bytes::zero();
  for (const std::uint32_t index : chosen) {
    const auto* const cells = reinterpret_cast<const std::uint8_t*>(&boards[index].cells);
    for (std::size_t at = 0; at < sizeof(Board::cells); at += Bytes::count) {
      greatest = Max(greatest, Bytes::load(cells + at));
    }
    // No further board could change the choice.
    if (Bytes::any(greatest & Bytes::all(8))) return kMaxPower;
  }
  return std::ranges::max(Bytes::to_array(greatest));
}

const Kernels& choose_kernels(std::span<const Board> boards,
                              std::span<const std::uint32_t> chosen) {
  const int power = greatest_power(boards, chosen);
  const int words = words_for(boards[chosen.front()]);
  return *std::ranges::find_if(kAllKernels, [&](const Kernels& kernels) {
    return kernels.words == words && kernels.power >= power;
  });
}

}  // namespace
}  // namespace puzzlebench::bricks::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace puzzlebench::bricks {

PUZZLEBENCH_PAGE_ALIGNED const Kernels& kernels_for(std::span<const Board> boards,
                                                    std::span<const std::uint32_t> chosen) {
  return PUZZLEBENCH_FOR_ACTIVE_TARGET(choose_kernels)(boards, chosen);
}

}  // namespace puzzlebench::bricks
#endif
