#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>

#include "puzzlebench/core/support/error.hpp"
#include "puzzlebench/core/text/unicode.hpp"
#include "puzzlebench/core/text/writer.hpp"

namespace puzzlebench {

/// No file within a judge's limits is nearly this long, so no more of one needs to be compared.
inline constexpr std::size_t kStrictBytes = std::size_t{1} << 20;

/// Describes the byte `at` of a text in words, such as "a tab".
[[nodiscard]] std::string describe_byte(std::string_view text, std::size_t at);

/// Returns the first way in which a file departs from the judge's exact format and limits, as
/// "LINE:COLUMN: what". `start` is the file's first kStrictBytes, and `count` its number of
/// instances. `first` holds its first instances: all of them, or at least one more than the judge
/// allows.
template <Puzzle P>
[[nodiscard]] std::optional<std::string> first_departure(std::string_view start,
                                                         std::span<const InstanceOf<P>> first,
                                                         std::uint64_t count) {
  std::string exact = file_header<P>(count);
  std::optional<std::string> passed_limit;
  const auto too_many = [&] {
    return "the file has " + std::to_string(count) + " instances, and the judge allows " +
           std::to_string(P::judge.cases_per_file);
  };
  for (std::size_t index = 0; index < first.size(); ++index) {
    if (index == P::judge.cases_per_file || (P::numbered && count > P::judge.cases_per_file)) {
      passed_limit = too_many();
      if (P::numbered) exact.clear();
    } else {
      passed_limit = P::beyond_judge(first[index]);
    }
    if (passed_limit) break;
    append_instance<P>(first[index], index, exact);
  }

  const std::size_t at = std::ranges::mismatch(start, exact).in1 - start.begin();
  if (at == exact.size() && passed_limit) return place_in(start, at) + ": " + *passed_limit;
  if (start == exact) return std::nullopt;
  return place_in(start, at) + ": expected " + describe_byte(exact, at) + ", found " +
         describe_byte(start, at);
}

}  // namespace puzzlebench
