#pragma once

#include <vector>

#include "puzzlebench/core/bricks/board.hpp"
#include "puzzlebench/core/puzzle.hpp"
#include "puzzlebench/core/text/tidy.hpp"

namespace puzzlebench {

/// Brick breaking, SW Expert Academy 5656: the fewest bricks left after N shots. core/puzzle.hpp
/// explains the members that every puzzle has.
struct Bricks {
  using Instance = bricks::Board;
  using Solution = bricks::Shots;

  static constexpr std::string_view name = "bricks";
  static constexpr std::string_view root_task = "first-drop column";
  static constexpr JudgeLimits judge{
      .cases_per_file = 50,
      .seconds = 3,
      .megabytes = 256,
      .scripts = {15, 256},
      .stack_megabytes = 1,
      .toolchain = {
          .cpp_standard = 14, .java_release = 8, .java_class = "Solution", .python_is_pypy = true}};
  static constexpr bool numbered = true;
  static constexpr std::string_view separator{};

  static std::span<const Variant<Bricks>> variants();

  static int lower_bound(const Instance& /*board*/) { return 0; }
  /// Plays the shots, and returns the number of bricks left.
  static int replay(const Instance& board, const Solution& shots);
  static bool attains(const Instance& board, const Solution& shots, int answer);
  static Instance canonical(const Instance& board);
  static std::optional<std::string> beyond_judge(const Instance& board);

  static std::optional<std::uint64_t> read_count(Scanner& scanner);
  static void read(Scanner& scanner, Instance& board);
  static TidyExtent tidy_extent(std::string_view text);
  static bool decode_tidy(std::string_view text, Instance& board);
  static void write(const Instance& board, std::string& out);
  static void write_json_fields(const Instance& board, const Solution& shots, std::string& out);

  static std::vector<Feature> features(const Instance& board);
  static std::string size_label(const Instance& board);
  static std::string draw(const Instance& board);
  static std::string draw_solution(const Instance& board, const Solution& shots, Ink ink);
};

static_assert(Puzzle<Bricks>);

}  // namespace puzzlebench
