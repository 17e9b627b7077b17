#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "puzzlebench/bench/report/report.hpp"
#include "puzzlebench/bench/terminal/figures.hpp"

namespace puzzlebench {
namespace {

/// Who is fastest on one thread, and by how much.
std::string race_sentence(const Section& section) {
  const Place& best = section.ranking.front();
  const std::string& name = best.series->key.solver;
  if (section.ranking.size() == 1) {
    return fmt::format("{} solves {} instances a second on one thread.", name,
                       abbreviated(1 / best.seconds.value));
  }
  const Place& second = section.ranking[1];
  if (second.rank == best.rank) {
    return fmt::format(
        "{} and {} cannot be told apart{}.", name, second.series->key.solver,
        second.lost_in_startup ? ", since start-up hides the program's solving" : "");
  }
  const auto reference = std::ranges::find(
      section.ranking, "reference", [](const Place& place) { return place.series->key.solver; });
  std::string text = fmt::format("{} is the fastest on one thread, {} as fast as {}", name,
                                 factor_text(second.versus_best), second.series->key.solver);
  if (reference != section.ranking.end() && reference > section.ranking.begin() + 1) {
    text += fmt::format(" and {} as fast as reference", factor_text(reference->versus_best));
  }
  return text + '.';
}

std::string late_sentence(const Section& section) {
  std::vector<std::string> names;
  for (const Series* series : section.failures) {
    if (series->key.serial() && !series->wrong()) names.push_back(series->key.solver);
  }
  return names.empty() ? "" : fmt::format(" Out of time: {}.", fmt::join(names, ", "));
}

/// The best that threads do for the fastest solver.
std::string scaling_sentence(const Section& section, std::string_view scope) {
  const std::string& name = section.ranking.front().series->key.solver;
  const Key* key = nullptr;
  const Scaling* best = nullptr;
  for (const Row& row : section.rows) {
    if (row.series->key.solver != name || row.series->key.threads == 1 || !row.scaling) continue;
    if (best != nullptr && best->speedup.value >= row.scaling->speedup.value) continue;
    key = &row.series->key;
    best = &*row.scaling;
  }
  if (best == nullptr) return {};
  return fmt::format(" With {} threads{}, {} has a speedup of {} under the {} schedule{}.",
                     key->threads, scope, name, factor_text(best->speedup), key->schedule,
                     best->limited_by.empty() ? "" : ", limited by " + best->limited_by);
}

/// The race is told from the sample if only that has every solver, and scaling from the whole.
std::string finding(const Section& whole, const Section* sample) {
  const Section& race =
      sample != nullptr && sample->ranking.size() > whole.ranking.size() ? *sample : whole;
  if (race.ranking.empty()) return whole.title() + ": no solver has figures." + late_sentence(race);
  const Section& scaled = whole.ranking.empty() ? race : whole;
  const std::string scope =
      &scaled == &race ? "" : " and all " + counted(whole.dataset->instances, "instance");
  return race.title() + ": " + race_sentence(race) + late_sentence(race) +
         scaling_sentence(scaled, scope);
}

}  // namespace

std::vector<std::string> findings_of(const Run& run, std::span<const Section> sections) {
  std::vector<std::string> findings;
  if (const auto wrong = std::ranges::find_if(run.series, &Series::wrong);
      wrong != run.series.end()) {
    findings.push_back(
        fmt::format("{} failed the check of its answers, and a solver that does is not ranked.",
                    wrong->key.solver));
  }
  for (auto section = sections.begin(); section != sections.end(); ++section) {
    const auto next = std::next(section);
    const bool sampled =
        next != sections.end() && next->dataset->sample_of == section->dataset->name;
    findings.push_back(finding(*section, sampled ? &*next : nullptr));
    if (sampled) section = next;
  }
  if (findings.empty()) findings.emplace_back("Nothing has been measured yet.");
  return findings;
}

}  // namespace puzzlebench
