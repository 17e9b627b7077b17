#include "puzzlebench/bench/commands/flags.hpp"
#include "puzzlebench/bench/inspect/inspection.hpp"

namespace puzzlebench {
namespace {

struct InspectOptions : InspectionJob {
  int threads = kAllCores;
};

Action define_inspect(CLI::App& app, const Invocation& invocation) {
  const auto to = std::make_shared<InspectOptions>();
  add_puzzle(app, invocation, to->puzzle)->required();
  add_files(app, to->files);
  app.add_flag("--strict", to->strict, "require the judge's exact format and limits");
  add_variant(app, to->variant, "the solver whose work is counted");
  add_seconds(app, "--time-limit", to->time_limit, "give up on an instance after this long");
  add_seconds(app, "--seconds", to->mutant_seconds,
              "how long to run the mutants (solvers with one deliberate mistake) on the files", 0);
  add_threads(app, to->threads);
  return [to] { return inspect_files(*to, workers_for(to->threads)); };
}

}  // namespace

const Subcommand kInspect{"inspect", "Validate instances and describe them",
                          "inspect bricks --strict tests/*.in", define_inspect};

}  // namespace puzzlebench
