#include "puzzlebench/core/maze/tidy.hpp"

#include "puzzlebench/core/simd/dispatch.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "puzzlebench/core/maze/tidy.cpp"
#include <hwy/foreach_target.h>

#include "puzzlebench/core/simd/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace puzzlebench::maze::HWY_NAMESPACE {
namespace {

/// A lane holds a cell: its digit in the low byte and its separator in the high one.
using CellText = std::uint16_t;
using L = puzzlebench::HWY_NAMESPACE::Lanes<CellText>;

/// For each side, the text of a layer with no open cell.
constexpr auto kClosedLayers = [] {
  std::array<std::array<CellText, std::size_t{kMaxSide} * kMaxSide>, kMaxSide + 1> layers{};
  for (int side = 1; side <= kMaxSide; ++side) {
    for (int at = 0; at < side * side; ++at) {
      layers[side][at] = at % side == side - 1 ? '0' | '\n' << 8 : '0' | ' ' << 8;
    }
  }
  return layers;
}();

// XOR with a closed layer leaves 1 for an open cell, 0 for a closed one, and more for other text.
bool decode_layers(const char* text, Layers& layers) {
  const std::size_t side = layers.side;
  const std::size_t cells = side * side;
  auto all_values = L::zero();
  for (std::size_t level = 0; level < side; ++level, text += sizeof(CellText) * cells) {
    std::uint64_t open = 0;
    for (std::size_t first = 0; first < cells; first += L::count) {
      const auto values = IfThenElseZero(L::first(cells - first),
                                         L::load(reinterpret_cast<const CellText*>(text) + first) ^
                                             L::load(&kClosedLayers[side][first]));
      all_values = all_values | values;
      open |= L::bits(L::nonzero(values)) << first;
    }
    Layer layer = 0;
    for (std::size_t row = 0; row < side; ++row, open >>= side) {
      layer |= (open & ((1U << side) - 1)) << kMaxSide * row;
    }
    layers.open[level] = layer;
  }
  return !L::any(AndNot(L::all(1), all_values));
}

}  // namespace
}  // namespace puzzlebench::maze::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace puzzlebench::maze {

bool decode_tidy_layers(std::string_view text, Layers& layers) {
  static const auto decode = PUZZLEBENCH_FOR_ACTIVE_TARGET(decode_layers);
  const char* const start = std::to_address(text.begin());
  return decode(start, layers);
}

}  // namespace puzzlebench::maze
#endif
