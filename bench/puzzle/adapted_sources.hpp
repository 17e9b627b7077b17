#pragma once

#include <vector>

#include "puzzlebench/bench/puzzle/any_puzzle.hpp"
#include "puzzlebench/core/schedule/stream.hpp"
#include "puzzlebench/generators/mining/miner.hpp"

// The parts of Adapter that instances come from: a reader, a generator and a miner.

namespace puzzlebench {

template <Puzzle P>
class AdaptedReader final : public InstanceReader {
 public:
  explicit AdaptedReader(Source source) : reader_(std::move(source)) {}

  void stream(const Workers& workers, Process process, FunctionRef<void(std::any&)> emit) override {
    BatchStream<P, std::any>::run(
        reader_, workers,
        [&](const Batch<P>& batch, std::any& product) {
          process(batch.first, Instances(batch.instances), product);
        },
        emit);
  }

  [[nodiscard]] Instances read_all() override {
    std::vector<InstanceOf<P>> instances;
    for (InstanceOf<P> instance; reader_.next(instance);) instances.push_back(instance);
    return Instances(std::move(instances));
  }

  std::uint64_t skip(std::uint64_t count) override { return reader_.skip(count); }
  void stop_after(std::uint64_t count) override { reader_.stop_after(count); }
  [[nodiscard]] std::size_t title_lines() const override { return reader_.title_lines(); }
  [[nodiscard]] std::string warning() const override { return reader_.warning(); }

 private:
  Reader<P> reader_;
};

template <Puzzle P>
class AdaptedMaker final : public InstanceMaker {
 public:
  explicit AdaptedMaker(const Generator<P>& generator) : generator_(generator) {}

  [[nodiscard]] std::span<const std::string> warnings() const override {
    return generator_.warnings();
  }

  [[nodiscard]] Instances make(std::uint64_t first, std::size_t count,
                               const Workers& workers) const override {
    return Instances(generator_.make(first, count, workers));
  }

  void stream(std::uint64_t begin, std::uint64_t end, const Workers& workers,
              Write write) const override {
    generator_.stream(begin, end, workers, write);
  }

  [[nodiscard]] Instances edit(const Instances& one, Random& random) const override {
    if (generator_.tools().mutate == nullptr) return {};
    std::vector<InstanceOf<P>> edited(1, one.as<InstanceOf<P>>().front());
    generator_.tools().mutate(edited.front(), generator_.settings(), random);
    return Instances(std::move(edited));
  }

 private:
  Generator<P> generator_;
};

template <Puzzle P>
class AdaptedMining final : public Mining {
 public:
  AdaptedMining(const Generator<P>& start, const Variant<P>& variant, const MiningPlan& plan)
      : start_(start), miner_(start_, variant, plan.goal, plan.start.seed, plan.shard, plan.keep) {}

  void divide_by_work_of(const Variant<P>& other) { miner_.divide_by_work_of(other); }

  [[nodiscard]] std::span<const std::string> warnings() const override { return start_.warnings(); }

  void run_round(std::uint64_t most, const Workers& workers, FunctionRef<bool()> stop) override {
    miner_.run_round(most, workers, stop);
  }

  [[nodiscard]] std::uint64_t steps() const override { return miner_.steps(); }

  [[nodiscard]] std::optional<std::int64_t> best_score() const override {
    if (miner_.best().empty()) return std::nullopt;
    return miner_.best().begin()->first;
  }

  [[nodiscard]] Instances best() const override {
    std::vector<InstanceOf<P>> instances;
    for (const auto& [score, instance] : miner_.best()) instances.push_back(instance);
    return Instances(std::move(instances));
  }

 private:
  Generator<P> start_;
  Miner<P> miner_;
};

}  // namespace puzzlebench
