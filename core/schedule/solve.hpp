#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "puzzlebench/core/puzzle.hpp"
#include "puzzlebench/core/schedule/profile.hpp"
#include "puzzlebench/core/schedule/schedule.hpp"

namespace puzzlebench {

/// Solves one instance, with its root tasks on `runner`. A positive `known_bound` is a lower bound
/// on its answer. 0 means that no bound is known, as a puzzle's answers may be negative.
template <Puzzle P>
[[nodiscard]] OutcomeOf<P> solve_on(TaskRunner& runner, const Variant<P>& variant,
                                    const InstanceOf<P>& instance, Detail detail,
                                    Clock::time_point deadline = kNever, int known_bound = 0) {
  int bound = P::lower_bound(instance);
  if (known_bound > 0) bound = std::max(bound, known_bound);
  // NOLINTNEXTLINE(misc-const-correctness): the variant changes it.
  Search<typename P::Solution> search(bound, runner, detail, deadline);
  variant.solve(instance, search);
  return search.outcome();
}

/// Solves one instance on the calling thread.
template <Puzzle P>
[[nodiscard]] OutcomeOf<P> solve(const Variant<P>& variant, const InstanceOf<P>& instance,
                                 Detail detail = Detail::solution,
                                 Clock::time_point deadline = kNever) {
  TaskRunner serial;
  return solve_on<P>(serial, variant, instance, detail, deadline);
}

template <Puzzle P>
[[nodiscard]] const Variant<P>& variant_named(std::string_view name) {
  return find_named(P::variants(), name, std::string(P::name) + " variant");
}

/// Returns the variant that has a role, or else the default that Role describes.
template <Puzzle P>
[[nodiscard]] const Variant<P>& variant_in(Role role) {
  const std::span<const Variant<P>> variants = P::variants();
  const auto found = std::ranges::find(variants, role, &Variant<P>::role);
  if (found != variants.end()) return *found;
  return role == Role::quickest ? variants.back() : variants.front();
}

template <Puzzle P>
[[nodiscard]] const Variant<P>& fast_variant() {
  static const Variant<P>* const fast = &variant_in<P>(Role::quickest);
  return *fast;
}

/// The answer to one instance, by the quickest variant.
template <Puzzle P>
[[nodiscard]] int answer_to(const InstanceOf<P>& instance) {
  return solve<P>(fast_variant<P>(), instance, Detail::answer).answer;
}

/// Solves a batch under any schedule. An outcome is unproven if its time ran out.
template <Puzzle P>
void solve_all(const Variant<P>& variant, std::span<const InstanceOf<P>> instances,
               std::span<OutcomeOf<P>> outcomes, const Workers& workers, const Plan& plan) {
  if (plan.split_depth != 0 && !variant.takes_split_depth) refuse_split_depth(variant.name);
  Deadline deadline(plan.deadline);
  const auto for_each = [&](std::size_t count, Task task) {
    if (spreads_instances(plan.schedule)) return spread(count, task, workers, plan);
    TaskRunner().run(count, task);
  };
  const auto run_unit = [&](BatchUnit unit, const auto& body) {
    ScheduledRunner runner(workers, plan, &deadline);
    if (runner.cancelled()) return;
    if (plan.profile == nullptr && plan.observer == nullptr) return body(runner);
    run_observed(plan, unit, runner, body);
  };
  const auto solve_instance = [&](std::size_t index) {
    run_unit({index}, [&](TaskRunner& runner) {
      OutcomeOf<P>& outcome = outcomes[index];
      const std::uint64_t swept = outcome.work;
      outcome = solve_on<P>(runner, variant, instances[index], plan.detail,
                            from_now(plan.time_limit), outcome.lower_bound);
      outcome.work += swept;
    });
  };

  const std::size_t sweep = sweep_size(instances.size(), plan.schedule, workers.threads());
  const auto sweep_group = [&](std::size_t group) {
    const std::size_t first = group * sweep;
    const std::size_t count = std::min(sweep, instances.size() - first);
    run_unit({first, count, true}, [&](TaskRunner& runner) {
      variant.sweep(instances.subspan(first, count), outcomes.subspan(first, count), plan.detail);
      if (plan.observer == nullptr) return;
      for (const OutcomeOf<P>& swept : outcomes.subspan(first, count))
        runner.count_work(swept.work);
    });
    std::vector<std::size_t> hard;
    for (std::size_t index = first; index < first + count; ++index) {
      if (!outcomes[index].proven) hard.push_back(index);
    }
    if (!hard.empty()) for_each(hard.size(), [&](std::size_t at) { solve_instance(hard[at]); });
  };

  static const OutcomeOf<P> unsolved{};  // A static is far quicker to copy than a temporary.
  std::ranges::fill(outcomes, unsolved);
  workers.enter([&] {
    if (variant.sweep != nullptr) {
      for_each((instances.size() + sweep - 1) / sweep, sweep_group);
    } else {
      for_each(instances.size(), solve_instance);
    }
  });
}

template <Puzzle P>
[[nodiscard]] std::vector<OutcomeOf<P>> solve_all(const Variant<P>& variant,
                                                  std::span<const InstanceOf<P>> instances,
                                                  const Workers& workers, const Plan& plan = {}) {
  std::vector<OutcomeOf<P>> outcomes(instances.size());
  solve_all<P>(variant, instances, outcomes, workers, plan);
  return outcomes;
}

/// The answers to several instances, on the calling thread.
template <Puzzle P>
[[nodiscard]] std::vector<int> answers_to(std::span<const InstanceOf<P>> instances,
                                          const Variant<P>& variant = fast_variant<P>()) {
  std::vector<int> answers;
  for (const OutcomeOf<P>& outcome : solve_all<P>(variant, instances, Workers())) {
    answers.push_back(outcome.answer);
  }
  return answers;
}

}  // namespace puzzlebench
