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

/// It takes this many votes to confirm an answer.
constexpr std::size_t kQuorum = 2;

std::map<int, Support> support_by_answer(std::span<const GivenAnswer> given) {
  std::map<int, Support> supports;
  for (const GivenAnswer& one : given) {
    Support& support = supports[one.answer];
    if (one.by_referee) support.referees.insert(one.solver);
    support.has_others = support.has_others || !one.by_referee;
  }
  return supports;
}

/// The answer with more votes than any other, if it has a quorum. Each referee has a vote, and with
/// `others_vote` all other solvers have one between them.
std::optional<int> winner(std::span<const GivenAnswer> given, bool others_vote) {
  std::multimap<std::size_t, int, std::greater<>> by_votes;
  for (const auto& [answer, support] : support_by_answer(given))
    by_votes.emplace(support.referees.size() + (others_vote && support.has_others ? 1 : 0), answer);
  const auto [votes, answer] = *by_votes.begin();
  return votes >= kQuorum && by_votes.count(votes) == 1 ? std::optional(answer) : std::nullopt;
}

}  // namespace

bool referees_are_unanimous(std::span<const GivenAnswer> given) {
  const std::optional<int> answer = winner(given, false);
  return answer && std::ranges::none_of(given, [&](const GivenAnswer& one) {
           return one.by_referee && one.answer != answer;
         });
}

std::optional<int> settled_answer(std::span<const GivenAnswer> given) {
  if (const std::optional<int> answer = winner(given, false)) return answer;
  return winner(given, true);
}

std::optional<Failure> verdict_on(int answer, std::span<const GivenAnswer> given,
                                  std::size_t instance, const std::string& text) {
  const std::optional<int> settled = settled_answer(given);
  if (settled == answer) return std::nullopt;
  const GivenAnswer& other = *std::ranges::find_if(given, [&](const GivenAnswer& one) {
    return settled ? one.answer == *settled && one.by_referee : one.answer != answer;
  });
  const std::string rest =
      settled
          ? fmt::format("but {} and another solver gave {}", other.solver, other.answer)
          : fmt::format("{} gave {}, and no third solver settled it", other.solver, other.answer);
  return Failure{.message = fmt::format("disagrees on instance {}: it gave {}, {}\n{}", instance,
                                        answer, rest, text),
                 .verdict = std::string(settled ? kWrongAnswer : kDisputed)};
}

}  // namespace puzzlebench
