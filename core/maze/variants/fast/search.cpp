// The tuned solver. It looks for short paths over sets of layers. Failing that, it builds the half
// stacks that a path can climb, and joins them into cubes.

#include "puzzlebench/core/maze/variants/fast/join.hpp"
#include "puzzlebench/core/maze/variants/variants.hpp"

namespace puzzlebench::maze {
namespace {

template <class Word>
void solve_in(const Kernels<Word>& kernels, Ideas ideas, const Layers& layers,
              Search<Stacking>& search) {
  const Problem<Word> problem{Plates<Word>(layers), ideas, kernels, search};
  Bounds<Word> bounds(problem, open_cells(layers));
  if (!bounds.decide_early()) Join<Word>(problem, bounds).run();
}

}  // namespace

void solve_with(Ideas ideas, const Layers& layers, Search<Stacking>& search) {
  const TargetKernels& kernels = active_kernels();
  if (layers.side <= Grid<Narrow>::kLargestSide) {
    solve_in(kernels.narrow, ideas, layers, search);
  } else {
    solve_in(kernels.wide, ideas, layers, search);
  }
}

void sweep_with(Ideas ideas, std::span<const Layers> mazes, std::span<Outcome<Stacking>> outcomes,
                Detail detail) {
  if (ideas.sweep && ideas.direct && detail == Detail::answer) {
    active_kernels().sweep(mazes, outcomes, ideas.runs);
  }
}

void solve_fast(const Layers& layers, Search<Stacking>& search) { solve_with({}, layers, search); }

void sweep_fast(std::span<const Layers> mazes, std::span<Outcome<Stacking>> outcomes,
                Detail detail) {
  sweep_with({}, mazes, outcomes, detail);
}

}  // namespace puzzlebench::maze
