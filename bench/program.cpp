#include "puzzlebench/bench/program.hpp"

#include <exception>
#include <new>

#include "puzzlebench/bench/commands/command_line.hpp"
#include "puzzlebench/bench/terminal/interrupt.hpp"
#include "puzzlebench/bench/terminal/terminal.hpp"
#include "puzzlebench/core/simd/target.hpp"

namespace puzzlebench {

int run_program(int argc, char** argv, const Catalog& catalog) {
  install_signal_handlers();
  Status status = Status::error;
  try {
    (void)active_target();  // A bad choice is refused here, not on a worker thread.
    status = run_command_line({argv, argv + argc}, catalog.puzzles());
  } catch (const Interrupted&) {
    status = Status::interrupted;
  } catch (const std::bad_alloc&) {
    complain("out of memory");
  } catch (const std::exception& error) {
    complain(error.what());
  }
  return exit_status(status);
}

}  // namespace puzzlebench
