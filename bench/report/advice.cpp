// Which schedule to use when, and why, as far as the run shows it.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "puzzlebench/bench/report/findings.hpp"
#include "puzzlebench/bench/terminal/figures.hpp"

namespace puzzlebench::reporting {
namespace {

constexpr double kLeastGain = 1.15;

/// What one schedule does for the fastest solver, on some data sets.
struct Gains {
  Texts solvers;
  Texts datasets;
  std::vector<double> seconds;  ///< For an instance, on one thread.
  std::vector<double> speedups;
  std::vector<double> shares;
  Texts limits;

  void add(const Section& section, const Place& place, const Scaling& scaling) {
    enlist(solvers, place.series->key.solver);
    datasets.push_back(name_of(*section.dataset));
    seconds.push_back(place.seconds.value);
    speedups.push_back(scaling.speedup.value);
    if (scaling.share_of_machine) shares.push_back(scaling.share_of_machine->value);
    if (!scaling.limited_by.empty()) enlist(limits, scaling.limited_by);
  }
  [[nodiscard]] bool empty() const { return speedups.empty(); }
  [[nodiscard]] bool starved() const { return std::ranges::count(limits, kMachineLimit) > 0; }
};

/// A schedule's good and poor results, and where it clearly beats every other schedule.
struct Showing {
  Gains good;
  Gains poor;
  Texts wins;
  Texts unsettled;  ///< Where its interval holds both no speedup and a good one.

  /// Whether the time of an instance alone tells the good from the poor.
  [[nodiscard]] bool needs_long_instances() const {
    return !good.empty() && !poor.empty() &&
           std::ranges::min(good.seconds) > std::ranges::max(poor.seconds);
  }
};

/// A good speedup is nearer, as a factor, to what the machine offers than to none.
double least_good(const Scaling& scaling, int threads) {
  const double offered = scaling.machine_speedup ? scaling.machine_speedup->value : threads;
  return std::max(kLeastGain, std::sqrt(offered));
}

Showing showing_of(const Study& study, const std::string& split) {
  constexpr double kClearly = 1.05;
  Showing showing;
  for (const Section& section : study.sections) {
    const Place* const place = fastest_of(section);
    // The first few instances of a data set say nothing of how the whole is best shared out.
    if (place == nullptr || !section.dataset->sample_of.empty()) continue;
    const std::string& solver = place->series->key.solver;
    const Row* const row = best_row(section, solver, split, study.threads);
    if (row == nullptr) continue;
    const Scaling& scaling = scaling_of(*row);
    const double needed = least_good(scaling, study.threads);
    if (scaling.speedup.low < 1 && scaling.speedup.high > needed) {
      showing.unsettled.push_back(name_of(*section.dataset));
      continue;
    }
    const bool good = scaling.speedup.value > needed;
    (good ? showing.good : showing.poor).add(section, *place, scaling);
    const auto beaten = [&](const std::string& other) {
      const Row* const rival = best_row(section, solver, other, study.threads);
      if (other == split || other == "auto" || rival == nullptr) return true;
      const Estimate& theirs = scaling_of(*rival).speedup;
      return scaling.speedup.low > theirs.high && scaling.speedup.value > kClearly * theirs.value;
    };
    if (good && std::ranges::all_of(study.splits, beaten))
      showing.wins.push_back(name_of(*section.dataset));
  }
  return showing;
}

std::string sentence_on(const Showing& showing, const std::string& split, int threads) {
  const auto& [good, poor, wins, unsettled] = showing;
  const bool by_time = showing.needs_long_instances();
  const auto gains_text = [&](const Gains& gains, const std::string& by_time_text) {
    const std::string text = range_text(gains.speedups, times);
    if (by_time) return text + by_time_text;
    const bool everywhere =
        showing.unsettled.empty() && (showing.good.empty() || showing.poor.empty());
    return everywhere ? text : text + " for " + listed(gains.datasets);
  };
  Texts clauses;
  if (!good.empty()) {
    clauses.push_back(gains_text(good, fmt::format(" where an instance takes {} or more",
                                                   duration(std::ranges::min(good.seconds)))));
    if (!good.shares.empty() && poor.empty())
      clauses.back() += ", " + range_text(good.shares, percent) + " of what the machine offers";
  }
  if (!poor.empty()) {
    clauses.push_back("only " + gains_text(poor, " on shorter ones"));
    if (!poor.limits.empty()) clauses.back() += " (limit: " + listed(poor.limits) + ')';
  }
  if (!unsettled.empty()) clauses.push_back("inconclusive for " + listed(unsettled));
  const Texts& solvers = (good.empty() ? poor : good).solvers;
  return fmt::format("{} on {} threads, the speedup of {} is {}.",
                     split == "auto" ? "Under auto" : "Split by " + split, threads,
                     solvers.size() == 1 ? solvers.front() : "the fastest",
                     fmt::join(clauses, "; "));
}

std::string advice_from(const Showing& instances, const Showing& search, int threads) {
  const auto measured = [](const Showing& one) { return !one.good.empty() || !one.poor.empty(); };
  const auto in_doubt = [](const Showing& one) {
    return one.unsettled.size() >
           (one.good.empty() ? 0 : one.good.speedups.size() + one.poor.speedups.size());
  };
  if (in_doubt(instances) || in_doubt(search))
    return "The run is too noisy to choose a schedule. Give it more --seconds, or idle cores.";
  if (!measured(instances) || !measured(search)) return {};
  const auto hidden = [](const Showing& one) { return one.good.empty() && one.poor.starved(); };
  if (hidden(instances) || hidden(search))
    return "The machine itself held the threads back, so this run cannot tell the schedules "
           "apart. Repeat it on idle cores.";
  if (instances.good.empty() && search.good.empty())
    return fmt::format("Neither schedule gains much from {} threads here.", threads);
  if (instances.good.empty() || (instances.wins.empty() && !search.wins.empty()))
    return "Split by search: it keeps the threads busier than whole instances do here.";
  const std::string advice =
      "Split by instances when you have many, as threads then share nothing. ";
  if (search.good.empty()) return advice + "Splitting each search does not pay here.";
  if (search.needs_long_instances()) {
    return advice + fmt::format(
                        "Split by search when you have few and each takes {} or more, as a "
                        "shorter search has too little to share out.",
                        duration(std::ranges::min(search.good.seconds)));
  }
  return advice + "Split by search when you have fewer instances than threads" +
         (search.wins.empty() ? "." : ", and for " + listed(search.wins) + ", where it wins.");
}

}  // namespace

void advise_on_schedules(const Study& study, Answer& answer) {
  std::map<std::string, Showing> showings;
  for (const std::string& split : study.splits) {
    const Showing& showing = showings[split] = showing_of(study, split);
    const Gains& shown = showing.good.empty() ? showing.poor : showing.good;
    if (!shown.empty() || !showing.unsettled.empty())
      answer.findings.push_back(sentence_on(showing, split, study.threads));
    if (shown.empty()) continue;
    const bool partly =
        !showing.good.empty() && (!showing.poor.empty() || !showing.unsettled.empty());
    answer.highlights.push_back({times(geometric_mean(shown.speedups).value),
                                 fmt::format("on {} threads {}{}", study.threads, split_text(split),
                                             partly ? ", where it pays" : "")});
  }
  answer.advice = advice_from(showings["instances"], showings["search"], study.threads);
}

}  // namespace puzzlebench::reporting
