#include "puzzlebench/bench/commands/sweep.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "puzzlebench/core/support/error.hpp"
#include "puzzlebench/core/support/named.hpp"
#include "puzzlebench/generators/families/random.hpp"

namespace puzzlebench {

Sweep parse_sweep(std::string_view text, std::span<const Parameter> parameters) {
  constexpr std::size_t kMostValues = 64;  // Each is a data set to measure.
  const std::size_t equals = text.find('=');
  if (equals == std::string_view::npos) {
    throw Error("--sweep: expected NAME=LO..HI or NAME=A,B,C, such as shots=1..4, found " +
                quote(text));
  }
  const Parameter& parameter = find_named(parameters, text.substr(0, equals), "size or density");
  const bool is_fraction = parameter.unit == Unit::share;
  std::set<int> values;
  for (std::size_t first = equals + 1; first <= text.size();) {
    const std::size_t comma = std::min(text.find(',', first), text.size());
    const auto [least, greatest] = parse_range(parameter, text.substr(first, comma - first));
    const int step = is_fraction ? std::clamp((greatest - least) / 4, 1, kWhole / 10) : 1;
    for (int value = least; value < greatest; value += step) values.insert(value);
    values.insert(greatest);
    first = comma + 1;
  }
  if (values.size() > kMostValues)
    throw Error(fmt::format("--sweep: that is more than {} values; list fewer, as NAME=A,B,C",
                            kMostValues));
  Sweep sweep{std::string(parameter.name)};
  for (const int value : values)
    sweep.values.push_back(value / (is_fraction ? double{kWhole} : 1.0));
  return sweep;
}

}  // namespace puzzlebench
