#pragma once

#include <vector>

#include "puzzlebench/core/maze/layers.hpp"
#include "puzzlebench/core/puzzle.hpp"
#include "puzzlebench/core/text/tidy.hpp"

namespace puzzlebench {

/// The stacked maze, Baekjoon 16985: the shortest path between opposite corners of a cube whose
/// layers may be reordered and turned. core/puzzle.hpp explains the members that every puzzle has.
struct Maze {
  using Instance = maze::Layers;
  using Solution = maze::Stacking;

  static constexpr std::string_view name = "maze";
  static constexpr std::string_view root_task = "layer order";
  static constexpr JudgeLimits judge{.cases_per_file = 1,
                                     .seconds = 2,
                                     .megabytes = 512,
                                     .jvm = {5, 1040},
                                     .scripts = {8, 1056},
                                     .stack_megabytes = 512,
                                     .pypy_megabytes = 1152,
                                     .node_megabytes = 1024,
                                     .toolchain = {.java_class = "Main", .macro = "BOJ"}};
  static constexpr bool numbered = false;
  static constexpr std::string_view separator = "\n";

  static std::span<const Variant<Maze>> variants();

  static int lower_bound(const Instance& layers) { return maze::direct_length(layers.side); }
  /// Returns the length of the shortest path through this stacking, or kNoSolution.
  static int replay(const Instance& layers, const Solution& stacking);
  static bool attains(const Instance& layers, const Solution& stacking, int answer);
  static Instance canonical(const Instance& layers);
  static std::optional<std::string> beyond_judge(const Instance& layers);

  static std::optional<std::uint64_t> read_count(Scanner& scanner);
  static void read(Scanner& scanner, Instance& layers);
  static TidyExtent tidy_extent(std::string_view text);
  static bool decode_tidy(std::string_view text, Instance& layers);
  static void write(const Instance& layers, std::string& out);
  static void write_json_fields(const Instance& layers, const Solution& stacking, std::string& out);

  static std::vector<Feature> features(const Instance& layers);
  static std::string size_label(const Instance& layers);
  static std::string draw(const Instance& layers);
  static std::string draw_solution(const Instance& layers, const Solution& stacking, Ink ink);
};

static_assert(Puzzle<Maze>);

}  // namespace puzzlebench
