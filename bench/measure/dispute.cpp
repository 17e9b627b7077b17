#include "puzzlebench/bench/measure/dispute.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

namespace puzzlebench {
namespace {

/// The solvers that gave one answer.
struct Support {
  std::set<std::string> referees;
  bool has_others = false;
};

/// The answer whose support has the highest score, if that is at least two and no other ties.
std::optional<int> sole_leader(std::span<const GivenAnswer> given,
                               std::size_t (*score)(const Support&)) {
  std::map<int, Support> supports;
  for (const GivenAnswer& one : given) {
    Support& support = supports[one.answer];
    if (one.by_referee) support.referees.insert(one.solver);
    support.has_others = support.has_others || !one.by_referee;
  }
  std::optional<int> leader;
  for (std::size_t best = 1; const auto& [answer, support] : supports) {
    if (score(support) == best) leader.reset();
    if (score(support) > best) leader = answer;
    best = std::max(best, score(support));
  }
  return leader;
}

}  // namespace

std::optional<int> answer_of_referees(std::span<const GivenAnswer> given) {
  return sole_leader(given, [](const Support& support) { return support.referees.size(); });
}

std::optional<int> settled_answer(std::span<const GivenAnswer> given) {
  if (const std::optional<int> answer = answer_of_referees(given)) return answer;
  return sole_leader(given, [](const Support& support) {
    return support.referees.size() + (support.has_others ? 1 : 0);
  });
}

std::optional<Failure> verdict_on(int answer, std::span<const GivenAnswer> given,
                                  std::size_t instance, const std::string& text) {
  const std::optional<int> settled = settled_answer(given);
  if (settled == answer) return std::nullopt;
  const GivenAnswer& other = *std::ranges::find_if(given, [&](const GivenAnswer& one) {
    return settled ? one.answer == *settled && one.by_referee : one.answer != answer;
  });
  const char* const outcome = settled ? "; a third solver agrees with that"
                                      : "; no third solver settled it within --time-limit";
  return Failure{
      .message = fmt::format("disagrees on instance {}: it gave {}, and {} gave {}{}\n{}", instance,
                             answer, other.solver, other.answer, outcome, text),
      .verdict = std::string(settled ? kWrongAnswer : kDisputed)};
}

}  // namespace puzzlebench
