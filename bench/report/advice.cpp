// Which schedule to use, as far as the run shows it.

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "puzzlebench/bench/report/findings.hpp"

namespace puzzlebench::reporting {
namespace {

/// The data sets, by what one schedule does for the fastest solver of each.
struct ScheduleSummary {
  Texts pays;
  Texts fails;
  Texts unclear;  ///< Where its interval holds both no speedup and one that pays.
  bool machine_limited = false;

  [[nodiscard]] bool empty() const { return pays.empty() && fails.empty() && unclear.empty(); }
  [[nodiscard]] bool noisy() const {
    return unclear.size() > (pays.empty() ? 0 : pays.size() + fails.size());
  }
  [[nodiscard]] bool hidden() const { return pays.empty() && machine_limited; }
};

/// A speedup pays if it is nearer, as a factor, to the hardware's limit than to 1.
double least_that_pays(const Scaling& scaling, int threads) {
  constexpr double kLeastGain = 1.15;  // Less is not worth a core, whatever the limit.
  const double limit = scaling.machine_speedup ? scaling.machine_speedup->value : threads;
  return std::max(kLeastGain, std::sqrt(limit));
}

const Scaling* scaling_of_fastest(const Study& study, const Section& section,
                                  const std::string& split) {
  const Place* const place = fastest_of(section);
  // The first few instances of a data set say nothing of how the whole is best shared out.
  if (place == nullptr || !section.dataset->sample_of.empty()) return nullptr;
  const Row* const row = best_row(section, place->series->key.solver, split, study.threads);
  return row != nullptr ? &scaling_of(*row) : nullptr;
}

ScheduleSummary summarise(const Study& study, const std::string& split) {
  ScheduleSummary summary;
  for (const Section& section : study.sections) {
    const Scaling* const scaling = scaling_of_fastest(study, section, split);
    if (scaling == nullptr) continue;
    const double needed = least_that_pays(*scaling, study.threads);
    const Estimate& speedup = scaling->speedup;
    Texts* list = speedup.value > needed ? &summary.pays : &summary.fails;
    if (speedup.low < 1 && speedup.high > needed) list = &summary.unclear;
    list->push_back(name_of(*section.dataset));
    if (scaling->limited_by == kMachineLimit) summary.machine_limited = true;
  }
  return summary;
}

/// Where splitting each search is faster than splitting the instances, by intervals that are apart.
Texts wins_of_search(const Study& study) {
  Texts wins;
  for (const Section& section : study.sections) {
    const Scaling* const search = scaling_of_fastest(study, section, "search");
    const Scaling* const instances = scaling_of_fastest(study, section, "instances");
    if (search != nullptr && instances != nullptr && search->speedup.low > instances->speedup.high)
      wins.push_back(name_of(*section.dataset));
  }
  return wins;
}

}  // namespace

std::string advice_on_schedules(const Study& study) {
  const ScheduleSummary instances = summarise(study, "instances");
  const ScheduleSummary search = summarise(study, "search");
  if (instances.empty() || search.empty() || study.threads == 1) return {};
  if (instances.noisy() || search.noisy())
    return "The run is too noisy to choose a schedule. Give it more --seconds, or idle cores.";
  if (instances.hidden() || search.hidden())
    return "The machine itself held the threads back, so this run cannot tell the schedules "
           "apart. Repeat it on idle cores.";
  if (instances.pays.empty() && search.pays.empty())
    return fmt::format("Neither schedule gains much from {} threads here.", study.threads);

  const Texts wins = wins_of_search(study);
  if (instances.pays.empty() || wins.size() == study.sections.size())
    return "Split within a search: it keeps the threads busier than whole instances do here.";
  std::string advice =
      "Split across instances when you have many. For the fastest variant, splitting within a "
      "search ";
  if (search.pays.empty()) return advice + "does not pay here.";
  advice += search.fails.empty() && search.unclear.empty() ? "pays too"
                                                           : "pays on " + listed(search.pays);
  return advice + (wins.empty() ? "." : ", and is faster on " + listed(wins) + '.');
}

}  // namespace puzzlebench::reporting
