#include <fmt/format.h>

#include "puzzlebench/bench/commands/commands.hpp"
#include "puzzlebench/bench/terminal/figures.hpp"
#include "puzzlebench/bench/terminal/output.hpp"
#include "puzzlebench/bench/terminal/terminal.hpp"

namespace puzzlebench {

Status run(const GenerateOptions& options, const Invocation& /*invocation*/) {
  if (options.shard.count > options.count) {
    throw Error(fmt::format("{} cannot fill {}; raise --count", counted(options.count, "instance"),
                            counted(options.shard.count, "shard")));
  }
  const std::uint64_t begin = options.shard.begin(options.count);
  const std::uint64_t end = options.shard.end(options.count);
  return with_puzzle(options.puzzle, [&]<Puzzle P>(P) {
    const Generator<P> generator(options.request, Seconds(options.time_limit));
    Output output(options.output);
    const bool quiet = output.is_terminal();
    Progress progress;
    generator.stream(begin, end, Workers::of(threads_for(options.threads)),
                     [&](std::string_view text, std::uint64_t done) {
                       output.write(text);
                       if (quiet || !progress.due()) return;
                       progress.show(counted(done, "instance"),
                                     static_cast<double>(done) / static_cast<double>(end - begin));
                     });
    output.commit();
    return Status::done;
  });
}

}  // namespace puzzlebench
