#include "puzzlebench/bench/commands/measuring.hpp"

#include <fmt/format.h>

#include <bit>

#include "puzzlebench/bench/measure/machine.hpp"
#include "puzzlebench/bench/report/report.hpp"
#include "puzzlebench/bench/terminal/output.hpp"

namespace puzzlebench {
namespace {

Run starting_run(const MeasureOptions& options, const Invocation& invocation, bool ranks,
                 RunStore& store) {
  Words words = invocation.words;
  words.front() = std::filesystem::path(words.front()).filename();
  std::erase(words, "--resume");
  const Run fresh{describe_machine(), join_words(words), ranks, options.repetitions};
  return options.resume ? store.resume(fresh) : fresh;
}

}  // namespace

void add_measuring(CLI::App& app, MeasureOptions& to) {
  add_words(app, "--dataset", "NAME|FILE", to.datasets,
            "a data set from 'list', or a file; may be repeated");
  add_list(app, "--variant", "V,...", to.variants, "the variants (default: all)");
  add_number(app, "--repetitions", to.repetitions, 1, 1000, "measurements of each");
  add_seconds(app, "--min-time", to.min_time, "repeat a quick pass to fill this much time", 0);
  add_seconds(app, "--time-limit", to.time_limit, "for one pass over a data set");
  add_number<std::uint64_t>(
      app, "--sample", to.sample, 1, kMaxCount,
      "where a solver runs out of time, compare all on the first N instances");
  app.add_flag("--resume", to.resume, "do only what the run in --output still lacks");
  add_text(app, "-o,--output", "FILE", to.output, "store the run here, as it goes");
}

Measuring::Measuring(const MeasureOptions& options, const Invocation& invocation, bool ranks)
    : options_(options),
      store_(options.output, options.datasets),
      session_(starting_run(options, invocation, ranks, store_),
               {.min_time = Seconds(options.min_time),
                .time_limit = Seconds(options.time_limit),
                .stopwatch = time_with_google_benchmark,
                .before_step =
                    [this](const Key& next, double share) {
                      if (interrupted()) throw Interrupted{};
                      if (progress_)
                        progress_->show((share < 0 ? "trying " : "") + next.name(), share);
                    },
                .save = [this](const Run& run) { store_.save(run); }}) {}

std::string Measuring::unique_name(std::string_view puzzle, const std::string& name) {
  std::string unique = printable(name);
  for (int copy = 2; !names_.emplace(puzzle, unique).second; ++copy) {
    unique = fmt::format("{}-{}", printable(name), copy);
  }
  return unique;
}

std::optional<Failure> Measuring::admit(std::vector<Job> jobs) {
  if (std::optional<Failure> failure = session_.admit(jobs.front())) return failure;
  for (Job& job : std::span(jobs).subspan(1)) session_.add(std::move(job));
  return std::nullopt;
}

// A fixed size keeps two runs comparable, so one that is chosen by trial is the last resort.
std::uint64_t Measuring::sample_size(std::string_view puzzle, const std::string& dataset,
                                     std::uint64_t usual, std::uint64_t fewest_solved) const {
  if (options_.sample) return *options_.sample;
  for (const DatasetInfo& earlier : session_.run().datasets) {
    if (earlier.puzzle == puzzle && earlier.sample_of == dataset) return earlier.instances;
  }
  if (usual != 0 && usual <= fewest_solved) return usual;
  return std::bit_floor(std::max<std::uint64_t>(fewest_solved / 4, 1));
}

Status Measuring::finish() {
  defer_interrupts();
  try {
    progress_.emplace();
    for (const auto& plan : plans_) plan();
    progress_.emplace();
    session_.measure();
  } catch (const Interrupted&) {
    note(store_.checkpoint().empty()
             ? "interrupted; with -o FILE, a run is kept and can be resumed"
             : "interrupted; what is finished is in " + printable(store_.checkpoint()) +
                   ", and the same command with --resume does the rest");
  }
  progress_.reset();

  Run run = session_.run();
  run.machine.other_load = std::max(run.machine.other_load, sample_other_load());
  store_.save(run);
  const Report report = make_report(run);
  if (!names_standard_output(options_.output)) print(to_text(report));
  for (const std::string& warning : report.warnings) warn(warning);
  return failed_if(std::ranges::any_of(run.series, &Series::wrong));
}

}  // namespace puzzlebench
