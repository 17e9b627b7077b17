#pragma once

#include "puzzlebench/core/maze/variants/fast/bounds.hpp"

namespace puzzlebench::maze {

/// One task's queue of whole cubes. It measures them by the batch, and offers the shortest.
template <class Word>
class Cubes {
 public:
  Cubes(const Problem<Word>& problem, Bounds<Word>& bounds) : problem_(problem), bounds_(bounds) {}

  /// Adds the cube of each pair of halves, except those that plainly have no path.
  void add(const HalfColumns<Word>& lowers, const HalfColumns<Word>& uppers) {
    for (std::size_t first = 0; first < uppers.size; first += kUppersAtOnce) {
      const HalfColumns<Word> some =
          uppers.part(first, std::min(kUppersAtOnce, uppers.size - first));
      for (std::size_t done = 0; done < lowers.size && !problem_.search.stopped();) {
        done += problem_.kernels.pair_up(lowers.part(done, lowers.size - done), some, doubtful_);
        if (doubtful_.size >= kBatch) connect();
      }
    }
  }

  void add(const Half<Word>& lower, const Half<Word>& upper) {
    doubtful_.stacks[doubtful_.size] = lower.stack | upper.stack;
    doubtful_.reach[doubtful_.size] = lower.reach;
    if (++doubtful_.size >= kBatch) connect();
  }

  /// Adds a cube that is likely to have a path.
  void add_connected(Word stack) {
    connected_[connected_size_] = stack;
    if (++connected_size_ == kBatch) measure();
  }

  /// Counts stacks that the task has flooded.
  void add_work(std::uint64_t work) {
    work_ += work;
    if (work_ >= kWorkPerReport) bounds_.add_work(std::exchange(work_, 0));
  }

  /// Measures every cube that is still waiting.
  void finish() {
    // The BFS that follows has lanes to spare, and tells whether there is a path too.
    connect(/*spare_last_vector=*/true);
    measure();
    problem_.search.add_work(std::exchange(work_, 0));
  }

 private:
  /// Work is reported in amounts of this size, because each report takes a lock and checks the
  /// clock.
  static constexpr std::uint64_t kWorkPerReport = 1024;

  /// Filters the cubes by connectivity. That is several times quicker than measuring a path, and
  /// few cubes have one.
  void connect(bool spare_last_vector = false) {
    if (problem_.ideas.connect) {
      add_work(doubtful_.size);
      problem_.kernels.keep_connected(problem_.plates, doubtful_, spare_last_vector);
    }
    for (std::size_t at = 0; at < doubtful_.size; ++at) add_connected(doubtful_.stacks[at]);
    doubtful_.size = 0;
  }

  void measure() {
    const std::size_t size = std::exchange(connected_size_, 0);
    Search<Stacking>& search = problem_.search;
    if (size == 0 || search.stopped()) return;
    Batch<Word> lengths;
    std::copy_n(connected_.begin(), size, lengths.begin());
    problem_.kernels.measure(problem_.plates, {}, search.best(), {lengths.data(), size});
    for (std::size_t at = 0; at < size; ++at) {
      const auto length = static_cast<int>(lengths[at]);
      if (length == 0 || length >= search.best()) continue;
      search.offer(length, to_stacking(connected_[at], problem_.plates.side));
    }
    add_work(size);
  }

  const Problem<Word>& problem_;
  Bounds<Word>& bounds_;
  CubeBatch<Word> doubtful_;
  Batch<Word> connected_;
  std::size_t connected_size_ = 0;
  std::uint64_t work_ = 0;
};

}  // namespace puzzlebench::maze
