#pragma once

#include "puzzlebench/bench/catalog.hpp"

namespace puzzlebench {

/// The whole command line, for a `main` to return. Call it before starting any thread.
int run_program(int argc, char** argv, const Catalog& catalog = {});

}  // namespace puzzlebench
