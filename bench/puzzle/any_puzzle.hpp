#pragma once

#include <any>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "puzzlebench/bench/puzzle/instances.hpp"
#include "puzzlebench/core/puzzle.hpp"
#include "puzzlebench/core/schedule/schedule.hpp"
#include "puzzlebench/core/text/source.hpp"
#include "puzzlebench/generators/families/random.hpp"
#include "puzzlebench/generators/families/request.hpp"

// AnyPuzzle is a puzzle as a run-time value (type erasure), so that the commands need no templates.
// A call handles a whole batch of instances, so virtual calls cost no speed. Adapter implements
// these interfaces for a type that satisfies `Puzzle`.

namespace puzzlebench {

struct VariantInfo {
  std::string_view name;
  std::string_view summary;
  std::string_view work_unit;
  bool sweeps = false;  ///< It solves several instances side by side, in vector lanes.
  bool takes_split_depth = false;
  std::size_t index = 0;  ///< This is its row in the puzzle's table of variants.
};

struct FamilyInfo {
  std::string_view name;
  std::string_view summary;
  std::string_view defaults;  ///< They are written as "NAME=VALUE NAME=VALUE".
  bool editable = false;
};

/// A mutant: a solver with one deliberate mistake.
struct MistakeInfo {
  std::string_view name;
  std::string_view summary;
  std::size_t index = 0;  ///< This is its row in the puzzle's table of mutants.
};

/// An outcome without its solution.
struct Result {
  int answer = kNoSolution;
  bool proven = false;
  std::uint64_t work = 0;
  bool cut_off = false;

  /// Whether the search ran to its end, so that its time and work are meaningful.
  [[nodiscard]] bool finished() const { return proven && !cut_off; }
};

/// How `solve` prints an outcome.
enum class Notation { judge, jsonl, drawing, coloured_drawing };

/// A variant, some instances and room for their outcomes, so that solving allocates nothing.
class Solving {
 public:
  virtual ~Solving() = default;

  /// Solves every instance afresh.
  virtual void run(const Workers& workers, const Plan& plan) = 0;

  [[nodiscard]] virtual std::vector<Result> results() const = 0;

  /// Appends the outcomes, numbered from `first_case`, and returns how many are unproven. All
  /// notations but the judge's need a run with Detail::solution.
  virtual std::size_t append(Notation notation, std::uint64_t first_case,
                             std::string& out) const = 0;

  /// Returns the indices of the solutions that do not attain their answers, which append() then
  /// leaves out. It needs a run with Detail::solution. A puzzle without `attains` has none.
  virtual std::span<const std::size_t> find_false_solutions() { return {}; }
};

/// An input that has been read up to its first instance. Bad input is an InputError.
class InstanceReader {
 public:
  /// Gets a batch, and how many instances came before it. `product` is left over from an earlier
  /// batch, or empty.
  using Process = FunctionRef<void(std::uint64_t first, const Instances&, std::any& product)>;

  virtual ~InstanceReader() = default;

  /// Calls `process` on batches in parallel, and then `emit` on each product in input order.
  virtual void stream(const Workers& workers, Process process,
                      FunctionRef<void(std::any& product)> emit) = 0;

  [[nodiscard]] virtual Instances read_all() = 0;

  /// These do the same as the members of Reader.
  virtual std::uint64_t skip(std::uint64_t count) = 0;
  virtual void stop_after(std::uint64_t count) = 0;
  [[nodiscard]] virtual std::size_t title_lines() const = 0;
  [[nodiscard]] virtual std::string warning() const = 0;
};

/// The endless sequence of instances that a request names. See Generator.
class InstanceMaker {
 public:
  using Write = FunctionRef<void(std::string_view text, std::uint64_t done)>;

  virtual ~InstanceMaker() = default;

  /// Returns a sentence for each way in which the instances may depart from the request.
  [[nodiscard]] virtual std::span<const std::string> warnings() const = 0;

  [[nodiscard]] virtual Instances make(std::uint64_t first, std::size_t count,
                                       const Workers& workers) const = 0;
  virtual void stream(std::uint64_t begin, std::uint64_t end, const Workers& workers,
                      Write write) const = 0;

  /// Returns the instance after a small random edit that keeps its size. The result is empty if the
  /// puzzle has no edits.
  [[nodiscard]] virtual Instances edit(const Instances& /*one*/, Random& /*random*/) const {
    return {};
  }
};

struct MiningPlan {
  Request start;
  Seconds patience = kUnlimited;  ///< Generating one instance may take this long.
  VariantInfo variant;
  Goal goal = Goal::answer;
  Shard shard;
  std::size_t keep = 1;
  std::optional<VariantInfo> against{};  ///< The score is divided by this variant's work.
};

/// An adversarial search, which runs in rounds. See Miner.
class Mining {
 public:
  virtual ~Mining() = default;

  /// Returns the warnings of the generator that it starts from.
  [[nodiscard]] virtual std::span<const std::string> warnings() const = 0;

  virtual void run_round(std::uint64_t most, const Workers& workers, FunctionRef<bool()> stop) = 0;
  [[nodiscard]] virtual std::uint64_t steps() const = 0;
  [[nodiscard]] virtual std::optional<std::int64_t> best_score() const = 0;
  [[nodiscard]] virtual Instances best() const = 0;
};

/// One input file within the judge's limits, and its answers.
struct TestFile {
  std::string purpose;
  Instances cases;
  std::vector<int> answers;
};

class AnyPuzzle {
 public:
  virtual ~AnyPuzzle() = default;

  [[nodiscard]] virtual std::string_view name() const = 0;

  // Solving.

  [[nodiscard]] virtual std::span<const VariantInfo> variants() const = 0;
  [[nodiscard]] virtual const VariantInfo& variant_in(Role role) const = 0;

  /// Returns the name of a first-level branch of the search, such as "layer order", or "".
  [[nodiscard]] virtual std::string_view root_task() const { return {}; }

  /// An empty name gives the quickest variant, and an unknown one is an Error.
  [[nodiscard]] const VariantInfo& variant(std::string_view name) const;

  [[nodiscard]] virtual std::unique_ptr<Solving> prepare(const VariantInfo& variant,
                                                         Instances instances) const = 0;
  [[nodiscard]] std::vector<Result> solve(const VariantInfo& variant, const Instances& instances,
                                          const Workers& workers, const Plan& plan = {}) const;

  /// Solves with the quickest variant, on the calling thread.
  [[nodiscard]] std::vector<int> answers(const Instances& instances) const;

  /// Copies the instances of several batches into one.
  [[nodiscard]] virtual Instances join(std::span<const Instances> parts) const = 0;

  /// Copies the instances at these indices, in this order.
  [[nodiscard]] Instances pick(const Instances& from, std::span<const std::size_t> places) const;

  // Text.

  [[nodiscard]] virtual std::unique_ptr<InstanceReader> open(Source source) const = 0;

  /// Returns a whole input file, in the judge's exact format.
  [[nodiscard]] virtual std::string to_text(const Instances& instances) const = 0;
  [[nodiscard]] virtual std::string answers_text(std::span<const int> answers) const = 0;

  /// Whether a file starts with its count, and an answer with "#CASE".
  [[nodiscard]] virtual bool numbered() const = 0;

  // Describing. `one` is a single instance.

  [[nodiscard]] virtual std::string size_label(const Instances& one) const = 0;

  [[nodiscard]] virtual std::vector<Feature> features(const Instances& /*one*/) const { return {}; }

  /// Returns a text that is the same for instances that differ only by a symmetry.
  [[nodiscard]] virtual std::string canonical_text(const Instances& one) const = 0;

  /// If a puzzle cannot draw, draw() returns the instance's text and draw_solution() returns "".
  [[nodiscard]] virtual bool can_draw() const = 0;
  [[nodiscard]] virtual std::string draw(const Instances& one) const = 0;

  /// Draws an optimal solution, or returns "" if there is none.
  [[nodiscard]] virtual std::string draw_solution(const Instances& one, Ink ink) const = 0;

  // Generating.

  [[nodiscard]] virtual std::span<const Parameter> parameters() const = 0;
  [[nodiscard]] virtual std::span<const FamilyInfo> families() const = 0;

  /// A request that names no family gets the first. An impossible request is an Error.
  [[nodiscard]] virtual std::unique_ptr<InstanceMaker> generator(const Request& request,
                                                                 Seconds patience) const = 0;
  [[nodiscard]] virtual std::unique_ptr<Mining> miner(const MiningPlan& plan) const = 0;

  // Judging. If the puzzle has no judge, the functions that need one throw an Error that says so.

  [[nodiscard]] virtual bool has_judge() const = 0;

  /// Returns the first of the judge's limits that an instance exceeds, if there is one.
  [[nodiscard]] virtual std::optional<std::string> beyond_judge(const Instances& one) const = 0;

  [[nodiscard]] virtual JudgeLimits judge_limits() const = 0;

  /// Returns where a file first departs from the judge's exact format and limits, if it does. It
  /// takes the start of the file's text, its first instances, and how many it has in all.
  [[nodiscard]] virtual std::optional<std::string> first_departure(std::string_view start,
                                                                   const Instances& first,
                                                                   std::uint64_t count) const = 0;

  /// Returns an instance that gives a program as little as possible to do.
  [[nodiscard]] virtual Instances trivial() const = 0;

  /// Estimates how long an ordinary program takes on a file, in a unit of the puzzle's own.
  [[nodiscard]] virtual double effort(const Instances& file) const = 0;

  /// Describes an instance that the rules allow but the judge may never ask, or else returns "".
  [[nodiscard]] virtual std::string_view doubt(const Instances& one) const = 0;

  /// Makes the test suite. See make_suite.
  [[nodiscard]] virtual std::vector<TestFile> suite(std::uint64_t seed,
                                                    const Workers& workers) const = 0;

  /// Returns a function that makes any number of further tests by index. Any thread may call it.
  [[nodiscard]] virtual std::function<TestFile(std::uint64_t)> fresh_tests(
      std::uint64_t seed) const = 0;

  /// Makes a failing file as small as it can. See Shrinker. The batch that `fails` or `go_on` gets
  /// is valid only during that call.
  [[nodiscard]] virtual Instances shrink(const Instances& file,
                                         FunctionRef<bool(const Instances&)> fails,
                                         FunctionRef<bool(const Instances&)> go_on) const = 0;

  /// Returns the puzzle's mutants, of which there may be none.
  [[nodiscard]] virtual std::span<const MistakeInfo> mistakes() const = 0;

  /// Whether the mutant prints exactly `answers` for a file.
  [[nodiscard]] virtual bool prints(const MistakeInfo& mistake, const Instances& file,
                                    std::span<const int> answers) const = 0;

  /// Returns what the mutant prints for a file.
  [[nodiscard]] virtual std::vector<int> mistaken_answers(const MistakeInfo& /*mistake*/,
                                                          const Instances& /*file*/) const {
    return {};
  }

  /// Returns the parameter ranges that cover all of the judge's sizes.
  [[nodiscard]] virtual std::string_view judge_sizes() const { return {}; }

 protected:
  [[nodiscard]] Error missing(std::string_view part) const;
};

/// The puzzles that a program knows.
using Puzzles = std::vector<const AnyPuzzle*>;

/// An unknown name is an Error that lists the known ones.
[[nodiscard]] const AnyPuzzle& find_puzzle(const Puzzles& puzzles, std::string_view name);

}  // namespace puzzlebench
