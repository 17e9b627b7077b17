// How near the measured figures come to known ones. docs/internals/calibration.md has the results.

#include <cstdio>
#include <exception>
#include <string_view>

#include "puzzlebench/bench/studies/calibration/calibration.hpp"

int main(int argc, char** argv) try {
  using namespace puzzlebench::calibration;
  const std::string_view part = argc == 2 ? argv[1] : "";
  if (part == "speedups") return sleeping_tasks() ? 0 : 1;
  if (part == "ratios") {
    planted_ratios(20);
  } else if (part == "coverage") {
    coverage(10);
  } else {
    std::fputs("Usage: calibration ratios | speedups | coverage\n", stderr);
    return 2;
  }
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return 2;
}
