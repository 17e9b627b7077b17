#pragma once

#include "puzzlebench/bench/catalog.hpp"

namespace puzzlebench {

/// Runs the command line and returns the exit status. Call it before starting any thread.
int run_program(int argc, char** argv, const Catalog& catalog = {});

}  // namespace puzzlebench
