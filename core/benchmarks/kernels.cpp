// Micro-benchmarks of the kernels of `fast`, on the active vector target. An item is one board,
// one maze or one cube, of the judges' sizes.

#include <benchmark/benchmark.h>

#include <numeric>

#include "puzzlebench/core/simd/dispatch.hpp"
#include "puzzlebench/core/tests/fixed_instances.hpp"
#include "puzzlebench/core/text/reader.hpp"
#include "puzzlebench/core/text/writer.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "puzzlebench/core/benchmarks/kernels.cpp"
#include <hwy/foreach_target.h>

#include "puzzlebench/core/bricks/variants/fast/position-inl.hpp"
#include "puzzlebench/core/maze/variants/fast/fill-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace puzzlebench::HWY_NAMESPACE {
namespace {

namespace board_kernels = bricks::HWY_NAMESPACE;
namespace maze_kernels = maze::HWY_NAMESPACE;
using Position = board_kernels::Position<3, bricks::kMaxPower>;

/// Makes the compiler keep a value, and forget what it knows of it.
HWY_INLINE void escape(auto& value) {
  auto* address = &value;
  benchmark::DoNotOptimize(address);
}

/// Times `kernel` on a vector of boards and the cells that a shot at their middle column digs.
HWY_INLINE void on_boards(benchmark::State& state, const auto& kernel) {
  using namespace board_kernels;
  std::vector<bricks::Board> boards;
  while (boards.size() < L::count) {
    boards.push_back(testing::full_board(static_cast<unsigned>(boards.size()), 4, 12, 15, 9));
  }
  std::array<std::uint32_t, L::count> all;
  std::iota(all.begin(), all.end(), 0);
  Position position;
  position.pack(boards, all);
  const auto bombs = position.above(1);
  auto dug = Position::Set::of([&](int word) HWY_ATTR { return ~at_or_below(bombs[word] >> 1); }) &
             position.bricks() & Position::Set::in(L::all(1U << 6));
  for ([[maybe_unused]] const auto iteration : state) {
    escape(position);
    escape(dug);
    auto result = kernel(position, dug);
    escape(result);
  }
  state.SetItemsProcessed(state.iterations() * std::int64_t{L::count});
}

void blast(benchmark::State& state) {
  on_boards(state, [](const Position& position, const auto& dug)
                       HWY_ATTR { return position.bombs().blast(dug); });
}

void gravity(benchmark::State& state) {
  on_boards(state, [](Position position, const auto& dug) HWY_ATTR {
    position.remove(dug);
    position.apply_gravity();
    return position;
  });
}

void turn(benchmark::State& state) {
  maze::Layers layers = testing::sparse_maze(1, 5);
  for ([[maybe_unused]] const auto iteration : state) {
    escape(layers);
    maze::Plates<maze::Narrow> plates(layers);
    escape(plates);
  }
  state.SetItemsProcessed(state.iterations());
}

void flood_fill(benchmark::State& state) {
  using L = Lanes<maze::Narrow>;
  maze::Layers layers = testing::sparse_maze(1, 5);
  for (maze::Layer& layer : layers.open) layer = ~layer & maze::all_cells(5);
  const maze::Plates<maze::Narrow> plates(layers);
  constexpr unsigned kLayersInOrder = 0b10000'01100'01000'00100'00000;
  auto stacks = hn::Iota(L::tag, 0) & L::all(maze::kTurns - 1);
  stacks = stacks | L::all(kLayersInOrder);
  for ([[maybe_unused]] const auto iteration : state) {
    escape(stacks);
    maze_kernels::Flood<maze::Narrow, 5> flood(plates, stacks);
    flood.enter<0>(L::all(maze::Grid<maze::Narrow>::kEntrance));
    flood.fill();
    escape(flood);
  }
  state.SetItemsProcessed(state.iterations() * std::int64_t{L::count});
}

}  // namespace
}  // namespace puzzlebench::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace puzzlebench {
namespace {

/// With tabs, the text goes to the tolerant reader and not to the vector path.
template <Puzzle P>
void add_parsing(const InstanceOf<P>& instance) {
  constexpr int kCount = 1000;
  for (const char gap : {' ', '\t'}) {
    std::string text = to_text<P>(std::vector(kCount, instance));
    std::ranges::replace(text, ' ', gap);
    const std::string name = std::string(P::name) + (gap == ' ' ? "/parse" : "/parse-untidy");
    benchmark::RegisterBenchmark(name.c_str(), [text](benchmark::State& state) {
      for ([[maybe_unused]] const auto iteration : state) {
        Reader<P> reader(text_source("", text));
        for (InstanceOf<P> read; reader.next(read);) benchmark::DoNotOptimize(read);
      }
      state.SetItemsProcessed(state.iterations() * kCount);
    });
  }
}

void add_kernels() {
  benchmark::AddCustomContext("vector target", std::string(name_of(active_target())));
  benchmark::RegisterBenchmark("bricks/blast", PUZZLEBENCH_FOR_ACTIVE_TARGET(blast));
  benchmark::RegisterBenchmark("bricks/gravity", PUZZLEBENCH_FOR_ACTIVE_TARGET(gravity));
  add_parsing<Bricks>(testing::full_board(1, 4, 12, 15));
  benchmark::RegisterBenchmark("maze/turn", PUZZLEBENCH_FOR_ACTIVE_TARGET(turn));
  benchmark::RegisterBenchmark("maze/flood-fill", PUZZLEBENCH_FOR_ACTIVE_TARGET(flood_fill));
  add_parsing<Maze>(testing::sparse_maze(1, 5));
}

}  // namespace
}  // namespace puzzlebench

int main(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  puzzlebench::add_kernels();
  return benchmark::RunSpecifiedBenchmarks() > 0 ? 0 : 2;
}
#endif
