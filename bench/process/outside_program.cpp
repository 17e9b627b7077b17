#include "puzzlebench/bench/process/outside_program.hpp"

#include <sched.h>

namespace puzzlebench {

CoreAllocation callers_core(std::size_t slot) { return {1, {::sched_getcpu()}, slot}; }

Command with_threads(Command command, int threads) {
  const std::string count = std::to_string(threads);
  for (std::string& word : command.words) word = replace_all(word, "{threads}", count);
  command.variables.push_back("OMP_NUM_THREADS=" + count);
  return command;
}

Execution OutsideProgram::run(std::string_view input, Seconds time,
                              const CoreAllocation& cores) const {
  Command placed = with_threads(command, cores.threads);
  placed.cpus = cores.cpus;
  return launchers[cores.slot].run(placed, input, {time, limits.memory_bytes, limits.stack_bytes});
}

}  // namespace puzzlebench
