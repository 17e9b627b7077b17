#include "puzzlebench/bench/judge/empty_program.hpp"

#include <fstream>

#include "puzzlebench/bench/measure/statistics.hpp"
#include "puzzlebench/bench/process/outside_program.hpp"

namespace puzzlebench {

std::optional<Seconds> time_empty_program(const Toolchain& toolchain, Limits limits,
                                          const Launcher& launcher) try {
  constexpr int kLaunches = 7;  // Their median discards a cold cache and a few interruptions.
  constexpr Seconds kLongestStart{10};
  const Language& language = *toolchain.language;
  const std::string path =
      launcher.scratch_folder().append("/empty").append(language.extensions[0]);
  std::ofstream(path) << language.empty_program << '\n';
  const Submission built = build_submission(
      {.main = path, .language = &language, .flags = toolchain.flags}, {}, limits, launcher);
  if (!built.compile_errors.empty()) return std::nullopt;

  OutsideProgram empty{"empty", {&launcher, 1}, built.command, limits};
  if (!toolchain.interpreter.empty()) empty.command.words.front() = toolchain.interpreter;
  std::vector<double> seconds;
  for (int launch = 0; launch < kLaunches; ++launch) {
    const Ending ending = empty.run("", kLongestStart, callers_core()).ending;
    if (ending.kind != Ending::Kind::exited || ending.code != 0) return std::nullopt;
    seconds.push_back(ending.time.count());
  }
  return Seconds(median(seconds));
} catch (const Error&) {
  return std::nullopt;  // A command such as `java -jar` needs no compiler, and there may be none.
}

}  // namespace puzzlebench
