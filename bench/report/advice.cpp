// Which schedule to use, as far as the run shows it.

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "puzzlebench/bench/measure/batch_size.hpp"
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
  [[nodiscard]] bool is_mostly_unclear() const {
    return unclear.size() > (pays.empty() ? 0 : pays.size() + fails.size());
  }
  [[nodiscard]] bool is_held_back_by_machine() const { return pays.empty() && machine_limited; }
};

/// A speedup pays if it is nearer, as a factor, to the hardware's limit than to 1.
double least_that_pays(const Scaling& scaling, int threads) {
  constexpr double kLeastGain = 1.15;  // Less is not worth a core, whatever the limit.
  const double limit = scaling.machine_speedup ? scaling.machine_speedup->value : threads;
  return std::max(kLeastGain, std::sqrt(limit));
}

/// A few instances of a data set say nothing of how the whole is best shared out.
bool is_small_sample(const Section& section, const std::string& solver, int threads) {
  const Row* const row = best_row(section, solver, "instances", threads);
  const std::uint64_t sample = row != nullptr ? row->series->batch_sample() : 0;
  return !section.dataset->sample_of.empty() ||
         (sample > 0 && sample < kInstancesPerThread * threads);
}

const Scaling* scaling_of_fastest(const Study& study, const Section& section,
                                  const std::string& split) {
  const Place* const place = fastest_of(section);
  if (place == nullptr) return nullptr;
  const std::string& solver = place->series->key.solver;
  if (is_small_sample(section, solver, study.threads)) return nullptr;
  const Row* const row = best_row(section, solver, split, study.threads);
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
  if (instances.is_mostly_unclear() || search.is_mostly_unclear())
    return "The run is too noisy to choose a schedule. Give it more --seconds, or idle cores.";
  if (instances.is_held_back_by_machine() || search.is_held_back_by_machine())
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
