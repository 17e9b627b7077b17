#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "puzzlebench/bench/runs/run.hpp"
#include "puzzlebench/generators/datasets/datasets.hpp"

namespace puzzlebench {

/// A data set or its first instances, with the answers that every solver must give. Copies share
/// both.
template <Puzzle P>
class Workload {
 public:
  /// `fast` supplies the answers that it finds within `time`. Each of the others is settled by the
  /// first solver to give one.
  Workload(Dataset<P> dataset, const Workers& workers, Seconds time)
      : name_(dataset.name), size_(dataset.instances.size()), shared_(std::make_shared<Shared>()) {
    shared_->dataset = std::move(dataset);
    shared_->key.resize(size_);
    shared_->solvers.emplace_back(fast_variant<P>().name);
    const auto outcomes =
        solve_all<P>(fast_variant<P>(), instances(), workers, {.deadline = from_now(time)});
    for (std::size_t index = 0; index < size_; ++index) {
      if (outcomes[index].proven) shared_->key[index] = {outcomes[index].answer, 0};
    }
  }

  [[nodiscard]] Workload first(std::size_t count) const {
    Workload sample = *this;
    sample.name_ += '@' + std::to_string(count);
    sample.size_ = count;
    return sample;
  }

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] std::uint64_t usual_sample() const { return shared_->dataset.sample; }
  [[nodiscard]] std::span<const InstanceOf<P>> instances() const {
    return std::span(shared_->dataset.instances).first(size_);
  }

  [[nodiscard]] DatasetInfo info() const {
    const std::string& whole = shared_->dataset.name;
    DatasetInfo info{std::string(P::name), name_, checksum_of<P>(instances()), size_,
                     whole == name_ ? "" : whole};
    for (const std::optional<Known>& known : std::span(shared_->key).first(size_)) {
      if (known) ++info.answers[known->answer];
    }
    return info;
  }

  /// A failure that shows the instance, if this answer to it differs from the known one.
  [[nodiscard]] std::optional<Failure> check(std::size_t index, int answer,
                                             const std::string& solver) const {
    std::optional<Known>& known = shared_->key[index];
    if (!known) {
      if (shared_->solvers.back() != solver) shared_->solvers.push_back(solver);
      known = {answer, shared_->solvers.size() - 1};
    }
    if (known->answer == answer) return std::nullopt;
    return Failure{.message = "disagrees on instance " + std::to_string(index + 1) + ": it gave " +
                              std::to_string(answer) + ", and " + shared_->solvers[known->solver] +
                              " gave " + std::to_string(known->answer) + '\n' +
                              to_text<P>(instances().subspan(index, 1))};
  }

 private:
  struct Known {
    int answer;
    std::size_t solver;
  };

  struct Shared {
    Dataset<P> dataset;
    std::vector<std::optional<Known>> key;
    std::vector<std::string> solvers;
  };

  std::string name_;
  std::size_t size_;
  std::shared_ptr<Shared> shared_;
};

}  // namespace puzzlebench
