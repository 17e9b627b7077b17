#include "puzzlebench/bench/report/findings.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "puzzlebench/bench/report/instances.hpp"
#include "puzzlebench/bench/report/sweeps.hpp"
#include "puzzlebench/bench/terminal/figures.hpp"
#include "puzzlebench/bench/terminal/lists.hpp"

namespace puzzlebench::reporting {
namespace {

/// The data sets on which the same solvers rank first.
struct Race {
  Texts winners;
  std::vector<const Section*> sections{};
};

/// Where at least two were ranked. The commonest outcome comes first.
std::vector<Race> races_in(std::span<const Section> sections) {
  std::vector<Texts> seen;
  std::vector<Race> races;
  for (const Section& section : sections) {
    Texts winners;
    for (const Place& place : section.ranking) {
      if (place.rank == 1) winners.push_back(place.series->key.solver);
    }
    if (section.ranking.size() < 2 || winners.empty()) continue;
    std::ranges::sort(winners);
    const std::size_t index = enlist(seen, winners);
    if (index == races.size()) races.push_back({winners});
    races[index].sections.push_back(&section);
  }
  std::ranges::stable_sort(races, std::greater{},
                           [](const Race& race) { return race.sections.size(); });
  return races;
}

/// How many times as fast the winner is as one other solver.
struct Lead {
  std::string over;
  std::vector<double> factors{};
  std::string text{};
};

/// Over the baseline, or else over the runner-up, on each data set where that was measured.
Lead lead_in(const Race& race, bool over_baseline) {
  const Section& first = *race.sections.front();
  Lead lead{over_baseline ? first.dataset->baseline : first.ranking[1].series->key.solver};
  for (const Section* section : race.sections) {
    const Place* const place = place_of(*section, lead.over);
    if (place == nullptr || place->rank == 1) continue;
    lead.factors.push_back(place->versus_best.value);
    lead.text = lead.factors.size() == 1 ? factor_text(place->versus_best)
                                         : range_text(lead.factors, times);
  }
  return lead;
}

bool is_provisional(const Race& race) {
  return std::ranges::any_of(
      race.sections, [](const Section* section) { return section->ranking[0].provisional; });
}

std::string race_sentence(const Race& race, const std::string& where) {
  if (race.winners.size() > 1)
    return fmt::format("{} cannot be told apart on one thread{}.", listed(race.winners), where);
  Texts leads;
  for (const bool over_baseline : {false, true}) {
    const Lead lead = lead_in(race, over_baseline);
    if (!lead.factors.empty()) enlist(leads, lead.text + " as fast as " + lead.over);
  }
  const std::string lead = leads.empty() ? "" : ", " + listed(leads);
  if (!is_provisional(race))
    return fmt::format("{} is the fastest on one thread{}{}.", race.winners.front(), where, lead);
  return fmt::format(
      "{} took the least time on one thread{}{}. With so few repetitions, nothing "
      "shows how much of that is noise.",
      race.winners.front(), where, lead);
}

void tell_races(const Study& study, const std::vector<Race>& races, Answer& answer) {
  for (const Race& race : races) {
    Texts names;
    for (const Section* section : race.sections) names.push_back(name_of(*section->dataset));
    const bool everywhere = races.size() == 1;
    answer.findings.push_back(race_sentence(race, everywhere ? "" : " for " + listed(names)));
  }
  const Race& race = races.front();
  answer.headline = race.winners.size() > 1
                        ? listed(race.winners) + " tie for the fastest"
                        : fmt::format("“{}” is the fastest {}", race.winners.front(),
                                      study.run->ranks ? "solver" : "variant");
  if (race.winners.size() == 1 && is_provisional(race))
    answer.headline = fmt::format("In too few repetitions to be sure, “{}” took the least time",
                                  race.winners.front());
  if (races.size() > 1)
    answer.headline +=
        fmt::format(" on {} of {} data sets", race.sections.size(), study.sections.size());
  Lead lead = lead_in(race, !study.run->ranks);
  if (lead.factors.empty()) lead = lead_in(race, false);
  if (lead.factors.empty() || race.winners.size() > 1) return;
  answer.highlights.push_back(
      {times(geometric_mean(lead.factors).value),
       fmt::format("as fast as {}{}", lead.over, lead.factors.size() > 1 ? ", on average" : "")});
}

/// The rate of the fastest solver, where it has no rival.
void tell_rate(const Study& study, Answer& answer) {
  Texts solvers;
  std::vector<double> rates;
  for (const Section& section : study.sections) {
    const Place* const place = fastest_of(section);
    if (place == nullptr || enlist(solvers, place->series->key.solver) > 0) continue;
    rates.push_back(1 / place->seconds.value);
  }
  if (rates.empty()) return;
  answer.headline = fmt::format("{} solves {} instances a second on one thread", solvers.front(),
                                range_text(rates, abbreviated));
  answer.findings.push_back(answer.headline + '.');
}

/// It only counts the solvers that failed, since each has its own line among the failures.
void tell_failures(const Study& study, Answer& answer) {
  Texts solvers;
  Texts failed;
  Texts racy;
  Texts stuck;
  for (const Series& series : study.run->series) {
    const Key& key = series.key;
    enlist(solvers, key.solver);
    if (series.wrong()) enlist(key.serial() ? failed : racy, key.solver);
    if (series.failure && !series.wrong() && key.schedule == kProgramSchedule)
      enlist(stuck, key.solver);
  }
  if (!stuck.empty()) {
    answer.findings.push_back(fmt::format(
        "{} ran out of time only in parallel, which suggests a deadlock.", listed(stuck)));
  }
  std::erase_if(racy,
                [&](const std::string& solver) { return std::ranges::count(failed, solver) > 0; });
  if (!racy.empty()) {
    answer.findings.push_back(
        fmt::format("{} failed only in parallel, which suggests a race. See the failures below.",
                    listed(racy)));
  }
  if (!failed.empty()) {
    answer.findings.push_back(counted(failed.size(), "solver") +
                              " failed. See the failures below.");
  }
  if (study.run->ranks && study.sweeps().empty()) {
    const auto has_rank = [](const Standing& standing) { return standing.rank > 0; };
    answer.highlights.push_back(
        {fmt::format("{} of {}", std::ranges::count_if(standings_of(study), has_rank),
                     solvers.size()),
         "solvers have a rank"});
  }
}

}  // namespace

Answer answer_of(const Study& study) {
  const auto dropped = [](const DatasetInfo& dataset) { return !dataset.left_out.empty(); };
  Answer answer{std::ranges::any_of(study.run->datasets, dropped)
                    ? "No solver was quick enough for --time-limit"
                    : "No solver has figures"};
  if (const std::vector<Race> races = races_in(study.sections); races.empty()) {
    tell_rate(study, answer);
  } else {
    tell_races(study, races, answer);
  }
  for (const Sweep& sweep : study.sweeps()) {
    tell_growth(sweep, answer);
    tell_overtaking(sweep, answer);
  }
  answer.findings = answer.findings + instance_findings(study);
  tell_failures(study, answer);
  if (std::optional<Answer> speedups = speedup_answer(study)) {
    speedups->findings = speedups->findings + answer.findings;
    return *speedups;
  }
  if (answer.findings.empty()) answer.findings.push_back(answer.headline + '.');
  return answer;
}

std::string summary_of(const Study& study, const Section& section) {
  std::string text = counted(section.dataset->instances, "instance") + ". ";
  const Place* const fastest = fastest_of(section);
  if (fastest == nullptr) return text + "No solver has figures.";
  for (const Batch& batch : batches_of(section)) {
    if (batch.featured) text += speedup_sentence({&batch, 1}, study.threads) + ' ';
  }
  for (const Race& race : races_in({&section, 1})) text += race_sentence(race, "") + ' ';
  return fmt::format("{}{} takes {} an instance on one thread.", text, fastest->series->key.solver,
                     duration(fastest->seconds.value));
}

}  // namespace puzzlebench::reporting
