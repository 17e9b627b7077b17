// The vector kernels of the tuned solver, for each target. Its search starts in fast/search.cpp.

#include "puzzlebench/core/maze/variants/fast/kernels.hpp"
#include "puzzlebench/core/simd/dispatch.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "puzzlebench/core/maze/variants/fast.cpp"
#include <hwy/foreach_target.h>

#include "puzzlebench/core/maze/variants/fast/halves-inl.hpp"
#include "puzzlebench/core/maze/variants/fast/runs-inl.hpp"
#include "puzzlebench/core/maze/variants/fast/sweep-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace puzzlebench::maze::HWY_NAMESPACE {
namespace {

template <class Word>
constexpr Kernels<Word> kKernels{cross_runs<Word>, grow<Word>,   turn_over<Word>,
                                 pair_up<Word>,    spread<Word>, keep_connected<Word>,
                                 measure<Word>};

TargetKernels target_kernels() { return {kKernels<Narrow>, kKernels<Wide>, sweep}; }

}  // namespace
}  // namespace puzzlebench::maze::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace puzzlebench::maze {

PUZZLEBENCH_PAGE_ALIGNED const TargetKernels& active_kernels() {
  static const TargetKernels kernels = PUZZLEBENCH_FOR_ACTIVE_TARGET(target_kernels)();
  return kernels;
}

}  // namespace puzzlebench::maze
#endif
