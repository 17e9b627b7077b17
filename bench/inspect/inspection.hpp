#pragma once

#include <optional>
#include <string>
#include <vector>

#include "puzzlebench/bench/puzzle/any_puzzle.hpp"
#include "puzzlebench/generators/datasets/census.hpp"

namespace puzzlebench {

/// What `inspect` learns of some files.
class Inspection {
 public:
  struct Setup {
    const AnyPuzzle& puzzle;
    const VariantInfo& variant;  ///< The solver whose work is counted.
    const Workers& workers;
    Seconds time_limit;  ///< For each instance.
    bool strict;         ///< Demand the judge's exact format and limits.
  };

  explicit Inspection(const Setup& setup) : setup_(setup) {}

  /// Returns how the file departs from the judge's form, if that is demanded and it does.
  std::optional<std::string> take_file(const std::string& path);

  /// The counts, and a histogram of the answers.
  [[nodiscard]] std::string summary();
  [[nodiscard]] bool all_proven() const { return census_.unproven == 0; }

  /// The known mistakes that no file catches, as far as they can be tried in this time.
  [[nodiscard]] std::string missed_mistakes(Seconds time) const;

 private:
  struct Part;

  [[nodiscard]] Part examine(std::uint64_t first, const Instances& batch) const;

  Setup setup_;
  Tallies census_;
  std::size_t files_ = 0;
  std::vector<Instances> for_mistakes_;  ///< In pieces that a judge could give as one file.
  std::size_t kept_for_mistakes_ = 0;
};

}  // namespace puzzlebench
