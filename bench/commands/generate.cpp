#include <fmt/format.h>

#include "puzzlebench/bench/commands/flags.hpp"
#include "puzzlebench/bench/terminal/figures.hpp"
#include "puzzlebench/bench/terminal/output.hpp"
#include "puzzlebench/bench/terminal/terminal.hpp"
#include "puzzlebench/generators/datasets/recipes.hpp"

namespace puzzlebench {
namespace {

struct GenerateOptions {
  const AnyPuzzle* puzzle = nullptr;
  Request request;
  std::uint64_t count = 1;
  Shard shard;
  double time_limit = 0;
  int threads = kAllCores;
  std::string output;
};

Status run(const GenerateOptions& options) {
  if (options.shard.count > options.count) {
    throw Error(fmt::format("{} cannot fill {}; raise --count", counted(options.count, "instance"),
                            counted(options.shard.count, "shard")));
  }
  const std::uint64_t begin = options.shard.begin(options.count);
  const std::uint64_t end = options.shard.end(options.count);
  const auto generator = options.puzzle->generator(options.request, Seconds(options.time_limit));
  for (const std::string& warning : generator->warnings()) warn(warning);
  Output output(options.output);
  const bool quiet = output.is_terminal();  // A progress bar would be drawn among the instances.
  Progress progress;
  const auto write = [&](std::string_view text, std::uint64_t done) {
    output.write(text);
    if (!quiet && progress.due()) progress.show_count(counted(done, "instance"), done, end - begin);
  };
  generator->stream(begin, end, workers_for(options.threads), write);
  output.commit();
  return Status::done;
}

Action define_generate(CLI::App& app, const Invocation& invocation) {
  const auto to = std::make_shared<GenerateOptions>();
  add_puzzle(app, invocation, to->puzzle)->required();
  add_number<std::uint64_t>(app, "--count", to->count, 1, kMaxCount, "the number of instances");
  add_family(app, to->request);
  add_text(app, "--answer", "LO..HI", to->request.answers,
           "generate only instances whose answers are in this range");
  add_shard(app, to->shard,
            "split the instances into N consecutive shards, and write only the I-th");
  add_generation_limit(app, to->time_limit);
  add_threads(app, to->threads);
  add_output(app, to->output, "the instances");
  add_parameters(app, invocation, to->request.arguments);
  return [to] { return run(*to); };
}

}  // namespace

const Subcommand kGenerate{"generate", "Generate reproducible random instances",
                           "generate maze --count 50 --answer 18..20 -o mazes.txt",
                           define_generate};

}  // namespace puzzlebench
