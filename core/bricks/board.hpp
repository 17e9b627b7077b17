#pragma once

#include <array>
#include <cassert>
#include <cstdint>

namespace puzzlebench::bricks {

inline constexpr int kMaxShots = 16;
inline constexpr int kMaxSide = 16;
inline constexpr int kMaxPower = 9;

inline constexpr int kJudgeShots = 4;
inline constexpr int kJudgeLeastSide = 2;
inline constexpr int kJudgeWidth = 12;
inline constexpr int kJudgeHeight = 15;

/// An instance. A cell holds a brick's power, or 0.
struct Board {
  /// cells[level][column], with level 0 at the bottom. All outside the width and height are 0.
  std::array<std::array<std::uint8_t, kMaxSide>, kMaxSide> cells{};
  int shots = 1;
  int width = 1;
  int height = 1;

  bool operator==(const Board&) const = default;
};

/// A solution: the columns to shoot at, in order.
class Shots {
 public:
  [[nodiscard]] int size() const { return size_; }
  [[nodiscard]] const std::uint8_t* begin() const { return columns_.data(); }
  [[nodiscard]] const std::uint8_t* end() const { return columns_.data() + size_; }
  [[nodiscard]] int operator[](int index) const { return columns_[index]; }

  void push(int column) {
    assert(size_ < kMaxShots);
    columns_[size_++] = static_cast<std::uint8_t>(column);
  }
  void pop() { --size_; }

 private:
  std::array<std::uint8_t, kMaxShots> columns_{};
  std::uint8_t size_ = 0;
};

}  // namespace puzzlebench::bricks
