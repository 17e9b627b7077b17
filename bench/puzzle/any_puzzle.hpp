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

// A puzzle as a run-time value. Each call takes a batch of instances, so that all above this is
// plain code and loses no speed. Adapter implements it for a type that satisfies `Puzzle`.

namespace puzzlebench {

struct VariantInfo {
  std::string_view name;
  std::string_view summary;
  std::string_view work_unit;
  bool sweeps = false;  ///< It solves several instances side by side, in vector lanes.
  bool takes_split_depth = false;
  std::size_t index = 0;  ///< In the puzzle's table.
};

struct FamilyInfo {
  std::string_view name;
  std::string_view summary;
  std::string_view defaults;  ///< As for Family.
  bool editable = false;
};

struct MistakeInfo {
  std::string_view name;
  std::string_view summary;
  std::size_t index = 0;  ///< In the puzzle's table.
};

/// An outcome without its solution.
struct Result {
  int answer = kNoSolution;
  bool proven = false;
  std::uint64_t work = 0;
  bool cut_off = false;

  /// Its search ran to the end, so its time and work count.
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

  /// After a run with Detail::solution: returns the places of the instances whose solutions do not
  /// attain their answers, which append() then leaves out. A puzzle without `attains` has none.
  virtual std::span<const std::size_t> find_false_solutions() { return {}; }
};

/// An input, read as far as its first instance. Bad input is an InputError.
class InstanceReader {
 public:
  /// Gets a batch, and how many instances came before it. `product` is left over from an earlier
  /// batch, or empty.
  using Process = FunctionRef<void(std::uint64_t first, const Instances&, std::any& product)>;

  virtual ~InstanceReader() = default;

  /// See BatchStream.
  virtual void stream(const Workers& workers, Process process,
                      FunctionRef<void(std::any& product)> emit) = 0;

  [[nodiscard]] virtual Instances read_all() = 0;

  /// See Reader for these.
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

  /// The ways in which the instances may depart from the request, a sentence each.
  [[nodiscard]] virtual std::span<const std::string> warnings() const = 0;

  [[nodiscard]] virtual Instances make(std::uint64_t first, std::size_t count,
                                       const Workers& workers) const = 0;
  virtual void stream(std::uint64_t begin, std::uint64_t end, const Workers& workers,
                      Write write) const = 0;

  /// One instance after a small random edit that keeps its size. Empty if the puzzle has no edits.
  [[nodiscard]] virtual Instances edit(const Instances& /*one*/, Random& /*random*/) const {
    return {};
  }
};

struct MiningPlan {
  Request start;
  Seconds patience = kUnlimited;
  VariantInfo variant;
  Goal goal = Goal::answer;
  Shard shard;
  std::size_t keep = 1;
  std::optional<VariantInfo> against{};  ///< See Miner::divide_by_work_of.
};

/// See Miner.
class Mining {
 public:
  virtual ~Mining() = default;

  /// Those of the generator that it starts from.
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

  /// What a first-level branch of the search is called, as "layer order". It may be empty.
  [[nodiscard]] virtual std::string_view root_task() const { return {}; }

  /// An empty name is the quickest. An unknown one is an Error.
  [[nodiscard]] const VariantInfo& variant(std::string_view name) const;

  [[nodiscard]] virtual std::unique_ptr<Solving> prepare(const VariantInfo& variant,
                                                         Instances instances) const = 0;
  [[nodiscard]] std::vector<Result> solve(const VariantInfo& variant, const Instances& instances,
                                          const Workers& workers, const Plan& plan = {}) const;

  /// By the quickest variant, on the calling thread.
  [[nodiscard]] std::vector<int> answers(const Instances& instances) const;

  /// The instances of several batches, copied into one.
  [[nodiscard]] virtual Instances join(std::span<const Instances> parts) const = 0;

  /// The instances at these places, in this order.
  [[nodiscard]] Instances pick(const Instances& from, std::span<const std::size_t> places) const;

  // Text.

  [[nodiscard]] virtual std::unique_ptr<InstanceReader> open(Source source) const = 0;

  /// A whole file, in the judge's exact form.
  [[nodiscard]] virtual std::string to_text(const Instances& instances) const = 0;
  [[nodiscard]] virtual std::string answers_text(std::span<const int> answers) const = 0;

  /// Whether a file starts with its count, and an answer with "#CASE".
  [[nodiscard]] virtual bool numbered() const = 0;

  // Describing. `one` is a single instance.

  [[nodiscard]] virtual std::string size_label(const Instances& one) const = 0;

  [[nodiscard]] virtual std::vector<Feature> features(const Instances& /*one*/) const { return {}; }

  /// The text of its canonical form, which instances that differ by a symmetry share.
  [[nodiscard]] virtual std::string canonical_text(const Instances& one) const = 0;

  /// If not, a drawing is the instance's text, and that of a solution is empty.
  [[nodiscard]] virtual bool can_draw() const = 0;
  [[nodiscard]] virtual std::string draw(const Instances& one) const = 0;

  /// An optimal solution. Empty if there is none.
  [[nodiscard]] virtual std::string draw_solution(const Instances& one, Ink ink) const = 0;

  // Generating.

  [[nodiscard]] virtual std::span<const Parameter> parameters() const = 0;
  [[nodiscard]] virtual std::span<const FamilyInfo> families() const = 0;

  /// A request without a family takes the first. Throws Error for one that cannot be met.
  [[nodiscard]] virtual std::unique_ptr<InstanceMaker> generator(const Request& request,
                                                                 Seconds patience) const = 0;
  [[nodiscard]] virtual std::unique_ptr<Mining> miner(const MiningPlan& plan) const = 0;

  // Judging. For a puzzle without a judge, all of these but the first two are an Error that says
  // so.

  [[nodiscard]] virtual bool has_judge() const = 0;

  /// The first limit that an instance passes. Nothing, if there is no judge.
  [[nodiscard]] virtual std::optional<std::string> beyond_judge(const Instances& one) const = 0;

  [[nodiscard]] virtual JudgeLimits judge_limits() const = 0;

  /// See first_departure.
  [[nodiscard]] virtual std::optional<std::string> first_departure(std::string_view start,
                                                                   const Instances& first,
                                                                   std::uint64_t count) const = 0;

  /// An instance that leaves a program as little to do as any can.
  [[nodiscard]] virtual Instances trivial() const = 0;

  /// About how long an ordinary program takes on a file, in a unit of the puzzle's own.
  [[nodiscard]] virtual double effort(const Instances& file) const = 0;

  /// See Kit::doubt.
  [[nodiscard]] virtual std::string_view doubt(const Instances& one) const = 0;

  /// See make_suite.
  [[nodiscard]] virtual std::vector<TestFile> suite(std::uint64_t seed,
                                                    const Workers& workers) const = 0;

  /// An endless supply of tests by their index, for any thread. See tests_beyond_suite.
  [[nodiscard]] virtual std::function<TestFile(std::uint64_t)> fresh_tests(
      std::uint64_t seed) const = 0;

  /// See Shrinker. The batches that the two functions get last only for the call.
  [[nodiscard]] virtual Instances shrink(const Instances& file,
                                         FunctionRef<bool(const Instances&)> fails,
                                         FunctionRef<bool(const Instances&)> go_on) const = 0;

  /// May be empty, for any puzzle.
  [[nodiscard]] virtual std::span<const MistakeInfo> mistakes() const = 0;

  /// Whether a program with this mistake prints exactly `answers` for a file.
  [[nodiscard]] virtual bool prints(const MistakeInfo& mistake, const Instances& file,
                                    std::span<const int> answers) const = 0;

  /// What it prints.
  [[nodiscard]] virtual std::vector<int> mistaken_answers(const MistakeInfo& /*mistake*/,
                                                          const Instances& /*file*/) const {
    return {};
  }

  /// See Kit::judge_sizes.
  [[nodiscard]] virtual std::string_view judge_sizes() const { return {}; }

 protected:
  [[nodiscard]] Error missing(std::string_view part) const;
};

/// The puzzles that a program knows.
using Puzzles = std::vector<const AnyPuzzle*>;

/// An unknown name is an Error that lists the known ones.
[[nodiscard]] const AnyPuzzle& find_puzzle(const Puzzles& puzzles, std::string_view name);

}  // namespace puzzlebench
