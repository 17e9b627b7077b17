#pragma once

#include <array>
#include <cassert>
#include <cstdint>

namespace puzzlebench::bricks {

// The limits of puzzlebench.
inline constexpr int kMaxShots = 16;
inline constexpr int kMaxSide = 16;
inline constexpr int kMaxPower = 9;

// The limits of the online judge.
inline constexpr int kJudgeShots = 4;
inline constexpr int kJudgeLeastSide = 2;
inline constexpr int kJudgeWidth = 12;
inline constexpr int kJudgeHeight = 15;

/// An instance: a grid of bricks, and the number of shots to play. docs/extending.md has an
/// example.
struct Board {
  /// cells[level][column] is a brick's power, or 0 for an empty cell. Level 0 is the bottom row.
  /// Every cell outside the width and height must be 0.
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
