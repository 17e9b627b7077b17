#pragma once

#include "puzzlebench/bench/runs/recording.hpp"
#include "puzzlebench/generators/json/json.hpp"

// A recording in a run file. docs/scaling.md gives the format.

namespace puzzlebench {

[[nodiscard]] Json recording_to_json(const Recording& recording);

/// Throws Error for one that is damaged.
[[nodiscard]] Recording read_recording(const JsonView& json);

}  // namespace puzzlebench
