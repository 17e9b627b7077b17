#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "puzzlebench/bench/measure/unpaired.hpp"
#include "puzzlebench/bench/report/instance_matrix.hpp"
#include "puzzlebench/bench/report/instances.hpp"
#include "puzzlebench/bench/report/tables.hpp"
#include "puzzlebench/bench/terminal/figures.hpp"
#include "puzzlebench/bench/terminal/lists.hpp"
#include "puzzlebench/bench/terminal/words.hpp"

namespace puzzlebench::reporting {
namespace {

/// One solver over all instances.
struct Totals {
  std::uint64_t finished = 0;
  std::uint64_t wins = 0;
  double seconds = 0;

  void add(double time, double least) {
    seconds += time;
    if (std::isinf(time)) return;
    ++finished;
    if (time == least) ++wins;
  }
};

Table virtual_best_table(const InstanceMatrix& matrix) {
  Totals best;
  std::vector<Totals> totals(matrix.solvers.size());
  for (const TimedInstance& instance : matrix.instances) {
    const double least = instance.least_seconds();
    best.add(least, least);
    for (std::size_t solver = 0; solver < totals.size(); ++solver)
      totals[solver].add(instance.seconds[solver], least);
  }
  Table table{"Every instance, solved alone",
              {"solver", "finished", "fastest on", "mean time", "vs virtual best"}};
  const auto add_row = [&](const std::string& name, const Totals& one, const std::string& wins) {
    Texts& row = table.rows.emplace_back(Texts{name, grouped(one.finished), wins});
    if (std::isinf(one.seconds)) return;
    row = row + Texts{duration(one.seconds / static_cast<double>(one.finished)),
                      times(one.seconds / best.seconds)};
  };
  add_row("virtual best", best, "");
  for (std::size_t solver = 0; solver < totals.size(); ++solver)
    add_row(matrix.solvers[solver], totals[solver], grouped(totals[solver].wins));
  table.remark =
      "The virtual best solver is computed and not run: on each instance it has the least time of "
      "any.";
  if (std::ranges::any_of(totals, [](const Totals& one) { return std::isinf(one.seconds); })) {
    table.remark += fmt::format(
        " A solver that has passed --time-limit on {} instances of a data set gets no more of "
        "them.",
        kMostTimeouts);
  }
  return without_empty_columns(table);
}

/// One solver's time on one instance.
struct InstanceTime {
  const DatasetInfo* dataset = nullptr;
  const Case* instance = nullptr;

  [[nodiscard]] double seconds() const { return instance->seconds.value_or(kUnlimited.count()); }
};

std::vector<InstanceTime> times_from_slowest(const Run& run, const std::string& solver) {
  std::vector<InstanceTime> all;
  for (const Series& series : run.series) {
    if (series.key.solver != solver || series.wrong()) continue;
    const DatasetInfo* const dataset = run.dataset(series.key.puzzle, series.key.dataset);
    for (const Case& one : series.cases) all.push_back({dataset, &one});
  }
  std::ranges::stable_sort(all, std::greater{}, &InstanceTime::seconds);
  return all;
}

Texts feature_cells(const InstanceTime& one) {
  Texts cells;
  const auto found = one.dataset->features.find(one.instance->number);
  if (found == one.dataset->features.end()) return cells;
  for (const double value : found->second) cells.push_back(fmt::format("{:g}", value));
  return cells;
}

Table slowest_table(const Study& study, const InstanceMatrix& matrix) {
  constexpr std::size_t kMostRows = 15;
  constexpr std::size_t kMostForOne = 5;
  const std::size_t each =
      std::clamp<std::size_t>(kMostRows / matrix.solvers.size(), 1, kMostForOne);
  Table table{"The slowest instances",
              Texts{"solver", "data set", "case", "time", "vs median"} + matrix.feature_names, 2};
  for (const std::string& solver : matrix.solvers) {
    const std::vector<InstanceTime> all = times_from_slowest(*study.run, solver);
    const double median = all[all.size() / 2].seconds();
    for (const InstanceTime& one : std::span(all).first(std::min(each, all.size()))) {
      const std::optional<double> seconds = one.instance->seconds;
      table.rows.push_back(Texts{&one == all.data() ? solver : "", one.dataset->name,
                                 std::to_string(one.instance->number),
                                 seconds ? duration(*seconds) : "time limit",
                                 seconds ? times(*seconds / median) : ""} +
                           feature_cells(one));
    }
  }
  return without_empty_columns(table);
}

/// A shell's line that draws the instance and its solution.
std::string command_to_show(const Run& run, const InstanceTime& one) {
  const DatasetInfo& dataset = *one.dataset;
  const Words command = split_words(run.command);
  const std::string program = command.empty() ? "puzzlebench" : command.front();
  const Words solve{program, "solve", dataset.puzzle};
  const std::string number = std::to_string(one.instance->number);
  const Words flags{"--case", number, "--show"};
  if (!dataset.source.empty()) return join_words(solve + Words{dataset.source} + flags);
  const Words generate{program, "generate", dataset.puzzle, "--count", number};
  return join_words(generate + dataset.generated_by) + " | " + join_words(solve + flags);
}

/// That of the user's own program, if there is one.
Exhibit slowest_instance(const Run& run, const InstanceMatrix& matrix) {
  const auto program =
      std::ranges::find_first_of(matrix.solvers, run.programs, {}, {}, &ProgramInfo::name);
  const std::string& solver = program != matrix.solvers.end() ? *program : matrix.solvers.front();
  return {"To see the slowest instance of " + solver + ':',
          command_to_show(run, times_from_slowest(run, solver).front()) + '\n'};
}

}  // namespace

Part instances_part(const Study& study) {
  Part part{"Instance by instance"};
  const InstanceMatrix matrix = instance_matrix(*study.run, study.sections);
  if (matrix.instances.empty()) return part;
  if (matrix.solvers.size() > 1) part.tables.push_back(virtual_best_table(matrix));
  part.tables.push_back(slowest_table(study, matrix));
  part.exhibits.push_back(slowest_instance(*study.run, matrix));
  return part;
}

}  // namespace puzzlebench::reporting
