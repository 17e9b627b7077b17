#pragma once

#include <algorithm>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "puzzlebench/generators/families/kit.hpp"

namespace puzzlebench {

/// Shrinks a failing file, as in delta debugging: it drops cases and simplifies the rest for as
/// long as the file still fails.
template <Puzzle P>
class Shrinker {
 public:
  using Instance = InstanceOf<P>;
  using File = std::vector<Instance>;

  /// `fails` tries a file. `go_on` sees the smallest so far before each try, and may end the work.
  Shrinker(std::function<bool(std::span<const Instance>)> fails,
           std::function<bool(const File&)> go_on, const Kit<P>& tools = kit<P>())
      : fails_(std::move(fails)), go_on_(std::move(go_on)), simpler_(tools.simpler) {}

  [[nodiscard]] File shrink(File file) {
    file_ = std::move(file);
    for (bool smaller = true; smaller;) {
      drop_cases();
      smaller = false;
      for (std::size_t index = 0; index < file_.size(); ++index) smaller |= simplify(index);
    }
    return file_;
  }

 private:
  bool fails(std::span<const Instance> file) { return go_on_(file_) && fails_(file); }

  [[nodiscard]] File simpler(const Instance& instance) const {
    return simpler_ != nullptr ? simpler_(instance) : File{};
  }

  /// Drops ever shorter runs of cases.
  void drop_cases() {
    for (std::size_t run = (file_.size() + 1) / 2; run > 0; run = run == 1 ? 0 : (run + 1) / 2) {
      for (std::size_t end = file_.size(); end > 0 && file_.size() > run;) {
        const std::size_t begin = end - std::min(run, end);
        File rest = file_;
        rest.erase(rest.begin() + begin, rest.begin() + end);
        if (fails(rest)) file_ = rest;
        end = begin;
      }
    }
  }

  /// Makes one pass over the ways to simplify a case. After a success it continues from the same
  /// index, since the earlier candidates have just been rejected.
  bool simplify(std::size_t index) {
    bool changed = false;
    File candidates = simpler(file_[index]);
    for (std::size_t at = 0; at < candidates.size();) {
      // A lone case is screened in groups, as many as one run of the program takes.
      const std::size_t group =
          std::min(file_.size() == 1 ? P::judge.cases_per_file : 1, candidates.size() - at);
      const auto found = first_failing(index, std::span(candidates).subspan(at, group));
      at += found.value_or(group);
      if (!found) continue;
      file_[index] = candidates[at];
      candidates = simpler(file_[index]);
      changed = true;
    }
    return changed;
  }

  std::optional<std::size_t> first_failing(std::size_t index, std::span<const Instance> group) {
    File file = file_;
    file.insert(file.erase(file.begin() + index), group.begin(), group.end());
    if (!fails(file)) return std::nullopt;
    if (group.size() == 1) return 0;
    const std::size_t half = group.size() / 2;
    if (const auto found = first_failing(index, group.first(half))) return found;
    if (const auto found = first_failing(index, group.subspan(half))) return half + *found;
    return std::nullopt;
  }

  std::function<bool(std::span<const Instance>)> fails_;
  std::function<bool(const File&)> go_on_;
  File (*simpler_)(const Instance&);
  File file_;
};

/// See Shrinker.
template <Puzzle P>
[[nodiscard]] std::vector<InstanceOf<P>> shrink(
    std::vector<InstanceOf<P>> file, FunctionRef<bool(std::span<const InstanceOf<P>>)> fails,
    FunctionRef<bool(const std::vector<InstanceOf<P>>&)> go_on, const Kit<P>& tools = kit<P>()) {
  return Shrinker<P>(fails, go_on, tools).shrink(std::move(file));
}

}  // namespace puzzlebench
