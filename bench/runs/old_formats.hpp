#pragma once

#include "puzzlebench/bench/runs/field_formats.hpp"

// What reading the run files of earlier releases needs. Format 2 needs nothing: each key that
// format 3 added is optional, and its default is what format 2 meant.

namespace puzzlebench {

/// Adds to `json`, a file of format 1 that `file` views, the keys that later formats require.
inline void upgrade_format_1(Json& json, const JsonView& file) {
  // The baseline was always the variant of this name.
  for (std::size_t at = 0; const JsonView& dataset : file["context"]["datasets"].items()) {
    if (!dataset.has("baseline")) json["context"]["datasets"][at]["baseline"] = "reference";
    ++at;
  }
  // A failure stored its time limit as its `real_time`.
  for (std::size_t at = 0; const JsonView& entry : file["benchmarks"].items()) {
    if (entry.has("error_occurred") && !entry.has("limit_seconds")) {
      json["benchmarks"][at]["limit_seconds"] =
          entry["real_time"].number(0, 1e18) / run_fields::TimeUnit{}(entry["time_unit"]);
    }
    ++at;
  }
}

}  // namespace puzzlebench
