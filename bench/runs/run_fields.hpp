#pragma once

#include "puzzlebench/bench/runs/json_archive.hpp"
#include "puzzlebench/bench/runs/run.hpp"

// The keys of a run file, in the order in which they are written. docs/runs.md explains them.

namespace puzzlebench::run_fields {

/// The file's `context`, which is all of a run but its series.
void context(JsonArchive& json, Run& run);
void machine(JsonArchive& json, Machine& machine);

// An entry of `benchmarks` is made of the following groups of keys.

void timing(JsonArchive& json, Timing& timing);

/// What every entry repeats about its series.
void series(JsonArchive& json, Series& series);

/// What an entry says of a repetition, apart from its timing.
void repetition(JsonArchive& json, Series& series, Repetition& repetition);
void failure(JsonArchive& json, Failure& failure);

/// What the first entry of a series adds: all that was learned outside the timed passes.
void observations(JsonArchive& json, Series& series);

}  // namespace puzzlebench::run_fields
