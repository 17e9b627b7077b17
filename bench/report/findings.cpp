// The sentences at the top of a report, and the list of failures that they point to.

#include <fmt/format.h>

#include <cmath>

#include "puzzlebench/bench/report/contents.hpp"
#include "puzzlebench/bench/runs/failures.hpp"
#include "puzzlebench/core/text/unicode.hpp"

namespace puzzlebench::reporting {
namespace {

constexpr const char* kSecondCoreHint =
    "Its CPU time stayed within its wall-clock time. A program learns how many cores it has from "
    "{threads} in its command, or from OMP_NUM_THREADS, and needs enough work in each file to "
    "divide.";

constexpr const char* kBusyMachineHint =
    "Other processes were using the cores, which may be why. Measure again on an idle machine.";

/// Whether a program had more than one core, and used only one on every data set.
bool never_used_second_core(const Batches& batches) {
  std::vector<const SeriesFigures*> rows;
  for (const Batch& batch : batches) rows = rows + batch.curves.front().rows;
  std::erase_if(rows, [](auto* row) { return row->key().threads == 1; });
  return !rows.empty() &&
         std::ranges::all_of(rows, [](auto* row) { return scaling_of(*row).uses_one_core; });
}

/// One solver's best speedup under each schedule, as a range over its data sets.
std::string speedup_sentence(const Batches& batches, int threads) {
  std::vector<const SeriesFigures*> best;
  for (const Batch& batch : batches) {
    for (const SpeedupCurve& curve : batch.curves) {
      if (curve.main == batch.best(curve.main->key().scheduling.split(), threads))
        best.push_back(curve.main);
    }
  }
  if (best.empty()) return {};
  Texts clauses;
  for (const auto& rows : group_by(best, [](auto* row) { return row->key().scheduling.split(); })) {
    const auto speedups = mapped(rows, [](auto* row) { return scaling_of(*row).speedup.value; });
    const std::string figures = rows.size() == 1 ? estimate_text(scaling_of(*rows[0]).speedup)
                                                 : range_text(speedups, times);
    clauses.push_back(figures + ' ' + schedule_text(rows[0]->key().scheduling.split()));
  }
  const bool sampled = std::ranges::any_of(best, &Series::batch_sample, &SeriesFigures::series);
  return fmt::format("On {}, {} has a speedup of {}{}.", counted(threads, "thread"),
                     batches.front().solver, listed(clauses),
                     sampled ? ", on samples of the instances" : "");
}

/// The advice for one data set, or nothing unless both schedules were timed on enough instances.
std::string schedule_advice(const Batch& batch, int threads) {
  constexpr double kLeastGain = 1.15;  // Less is not worth a core, whatever the limit.
  const SeriesFigures* const across_row = batch.best("instances", threads);
  const SeriesFigures* const within_row = batch.best("search", threads);
  if (across_row == nullptr || within_row == nullptr || threads == 1) return {};
  const Scaling& across = scaling_of(*across_row);
  const Scaling& within = scaling_of(*within_row);
  if (across.small_sample) return {};

  // A speedup is worthwhile if it is nearer, as a factor, to the hardware's limit than to 1.
  const double limit = across.hardware_limit ? across.hardware_limit->value : threads;
  const double needed = std::max(kLeastGain, std::sqrt(limit));
  const auto gains = [&](const Scaling& one) { return one.speedup.value > needed; };
  for (const Scaling* one : {&across, &within}) {
    if (one->speedup.low < 1 && one->speedup.high > needed)
      return "Give the run more --seconds, or idle cores: it is too noisy to choose a schedule";
    if (!gains(*one) && (one->limited_by == kHardwareLimit || one->limited_by == kMachineBusy))
      return "Run again on idle cores: the threads were held back too much to choose a schedule";
  }
  if (!gains(across) && !gains(within))
    return "Neither schedule speeds the fastest variant up much";
  if (!gains(within)) return "Split the fastest variant across instances";
  if (!gains(across) || within.speedup.low > across.speedup.high)
    return "Split the fastest variant within a search";
  return "Split the fastest variant across instances or within a search";
}

/// A claim about one data set. It is empty if there is nothing to say.
struct Claim {
  const DatasetFigures* figures;
  std::string text;
};

/// Says each claim once, and names its data sets unless it holds for all.
Texts merged(std::vector<Claim> claims, const RunView& view) {
  std::erase_if(claims, [](const Claim& claim) { return claim.text.empty(); });
  return mapped(group_by(claims, &Claim::text), [&](const std::vector<Claim>& same) {
    const Texts names =
        mapped(same, [](const Claim& one) { return name_of(*one.figures->dataset); });
    return same[0].text +
           (same.size() == view.datasets.size() ? "." : ", for " + listed(names) + ".");
  });
}

std::string winner_claim(const std::vector<RankedSolver>& ranking) {
  Texts winners;
  for (const RankedSolver& solver : ranking) {
    if (solver.rank == 1) winners.push_back(solver.name());
  }
  if (ranking.size() < 2 || winners.empty()) return {};
  std::ranges::sort(winners);
  if (winners.size() > 1) return listed(winners) + " tie for the fastest on one thread";
  if (ranking.front().provisional)
    return winners[0] + " took the least time on one thread, in too few repetitions to be sure";
  return winners[0] + " is the fastest on one thread";
}

/// "kim: crash on bricks-judge: exited with status 3", and then the rest of the message.
Listing listing_of(const Series& series) {
  const std::string verdict = verdict_of(series);
  std::string message = series.failure.value_or(Failure{}).message;
  if (message.starts_with(verdict + ": ")) message.erase(0, verdict.size() + 2);
  const bool before_timing = series.verdict == verdict;  // It failed to build, or on the suite.
  const Texts lines =
      lines_of(fmt::format("{}: {}{}: {}", configuration_name(series.key), verdict,
                           before_timing ? "" : " on " + series.key.dataset, message));
  Listing listing{lines.front(), ""};
  for (const std::string& line : std::span(lines).subspan(1))
    listing.text += printable(line) + '\n';
  return listing;
}

}  // namespace

Texts speedup_findings(const RunView& view) {
  Texts findings;
  for (const Batches& own : view.featured_by_solver()) {
    if (never_used_second_core(own)) {
      findings.push_back(own.front().solver + " never used a second core.");
      findings.emplace_back(view.run->machine.loaded() ? kBusyMachineHint : kSecondCoreHint);
    } else if (const std::string text = speedup_sentence(own, view.threads); !text.empty()) {
      findings.push_back(text);
    }
  }
  // The advice is about our schedules, and would read as if it were about the user's program.
  if (std::ranges::any_of(view.batches, &Batch::is_program)) return findings;
  const auto advise = [&](const Batch& batch) {
    return Claim{batch.figures, schedule_advice(batch, view.threads)};
  };
  return findings + merged(mapped(filtered(view.batches, &Batch::is_fastest), advise), view);
}

Texts serial_findings(const RunView& view) {
  if (view.run->compares_tests()) {  // The overall winner matters, and not that of each test.
    const std::string claim = winner_claim(rank_over(view.datasets, *view.run));
    if (!claim.empty())
      return {fmt::format("Over {}, {}.", counted(view.datasets.size(), "test"), claim)};
  }
  std::vector<Claim> winners;
  std::vector<RankedSolver> fastest;
  for (const DatasetFigures& figures : view.datasets) {
    winners.push_back({&figures, winner_claim(figures.ranking)});
    if (!figures.ranking.empty()) fastest.push_back(figures.ranking.front());
  }
  if (Texts findings = merged(winners, view); !findings.empty()) return findings;
  if (fastest.empty()) {
    const auto dropped = [](const DatasetInfo& dataset) { return !dataset.left_out.empty(); };
    return {std::ranges::any_of(view.run->datasets, dropped)
                ? "No solver was quick enough for --time-limit."
                : "No solver has figures."};
  }
  // No solver had a rival, so its throughput is the result.
  return mapped(group_by(fastest, &RankedSolver::name), [](const std::vector<RankedSolver>& own) {
    const auto rates = mapped(own, [](const RankedSolver& one) { return 1 / one.seconds.value; });
    return fmt::format("{} solves {} instances a second on one thread.", own.front().name(),
                       range_text(rates, abbreviated));
  });
}

Texts failure_findings(const Run& run) {
  const auto solvers_where = [&](auto applies) {
    return distinct(filtered(pointers_to(run.series), applies),
                    [](const Series* series) { return series->key.solver; });
  };
  const Texts failed = solvers_where([](auto* one) { return one->wrong() && one->key.serial(); });
  const Texts racy = solvers_where(
      [&](auto* one) { return one->wrong() && std::ranges::count(failed, one->key.solver) == 0; });
  const Texts stuck = solvers_where(
      [](auto* one) { return one->failure && !one->wrong() && one->key.scheduling.by_program; });
  Texts findings;
  if (!stuck.empty())
    findings.push_back(listed(stuck) +
                       " ran out of time only in parallel: that suggests a deadlock.");
  if (!racy.empty())
    findings.push_back(listed(racy) + " failed only in parallel: that suggests a race. See below.");
  if (!failed.empty())
    findings.push_back(counted(failed.size(), "solver") + " failed. See the failures below.");
  return findings;
}

// A solver is listed once, with the failure that disqualified it elsewhere.
Chapter failures_chapter(const Run& run) {
  auto failed = filtered(pointers_to(run.series), &Series::wrong);
  std::ranges::stable_partition(failed, [&](auto* one) { return !is_disqualified(*one, run); });
  const auto solver = [](auto* one) { return std::pair(one->key.puzzle, one->key.solver); };
  return {.heading = "Failures", .listings = mapped(group_by(failed, solver), [](const auto& own) {
                                   return listing_of(*own.front());
                                 })};
}

}  // namespace puzzlebench::reporting
