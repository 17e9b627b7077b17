#include "puzzlebench/bench/commands/flags.hpp"
#include "puzzlebench/bench/inspect/inspection.hpp"
#include "puzzlebench/bench/terminal/output.hpp"
#include "puzzlebench/bench/terminal/terminal.hpp"

namespace puzzlebench {
namespace {

struct InspectOptions {
  const AnyPuzzle* puzzle = nullptr;
  Words files;
  bool strict = false;
  std::string variant;
  double time_limit = 10;
  double seconds = 5;
  int threads = kAllCores;
};

Status run(const InspectOptions& options) {
  const AnyPuzzle& puzzle = *options.puzzle;
  const Workers workers = workers_for(options.threads);
  Inspection inspection({puzzle, puzzle.variant(options.variant), workers,
                         Seconds(options.time_limit), options.strict});
  for (const std::string& file : options.files) {
    if (const std::optional<std::string> departure = inspection.take_file(file)) {
      complain(*departure);
      return Status::failed;
    }
  }
  print(inspection.summary());
  if (!puzzle.mistakes().empty() && options.seconds > 0) {
    print('\n' + inspection.missed_mistakes(Seconds(options.seconds)));
  }
  return failed_if(!inspection.all_proven());
}

Action define_inspect(CLI::App& app, const Invocation& invocation) {
  const auto to = std::make_shared<InspectOptions>();
  add_puzzle(app, invocation, to->puzzle)->required();
  add_files(app, to->files);
  app.add_flag("--strict", to->strict, "demand the judge's exact format and limits");
  add_variant(app, to->variant, "the solver whose work is counted");
  add_seconds(app, "--time-limit", to->time_limit, "give up on an instance after this long");
  add_seconds(app, "--seconds", to->seconds, "how long to try the known mistakes", 0);
  add_threads(app, to->threads);
  return [to] { return run(*to); };
}

}  // namespace

const Subcommand kInspect{"inspect", "Validate instances and describe them",
                          "inspect bricks --strict tests/*.in", define_inspect};

}  // namespace puzzlebench
