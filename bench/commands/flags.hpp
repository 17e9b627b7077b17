#pragma once

#include <fmt/format.h>

#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "puzzlebench/bench/commands/command.hpp"
#include "puzzlebench/core/support/number.hpp"

// Flags that several commands have, and ways to declare a flag. Each writes to a target, whose
// initial value is the default that the help shows.
//
// A label stands for the flag's value in the help, and tells bash completion what to offer. PUZZLE,
// V, F and NAME offer puzzles, variants, families and data sets, and a|b|c offers those words.

namespace puzzlebench {

inline constexpr std::uint64_t kAnyNumber = std::numeric_limits<std::uint64_t>::max();
inline constexpr int kMostThreads = Workers::kMostThreads;
inline constexpr double kMostSeconds = 1e7;  ///< About four months, which no clock overflows on.

/// The default time for generating one instance. A request that needs more is probably impossible.
inline constexpr Seconds kGenerationLimit{10};

/// A count of threads that stands for every usable core.
inline constexpr int kAllCores = 0;

[[nodiscard]] inline int threads_for(int option) {
  return option == kAllCores ? usable_cores() : option;
}
[[nodiscard]] inline Workers workers_for(int option) { return Workers::of(threads_for(option)); }

/// Passes each value of the flag to `take`. If that throws an Error, the message names the flag.
CLI::Option* add_value(CLI::App& app, const std::string& name, const std::string& label,
                       const std::string& help, std::function<void(const std::string&)> take);

/// Reads a number. CLI11's conversion would read 010 as eight, and accept NaN or a negative seed.
template <class Number>
[[nodiscard]] Number decimal_within(const std::string& text, Number least, Number greatest) {
  const std::optional<Number> number = to_number<Number>(text);
  if (number && *number >= least && *number <= greatest) return *number;
  throw Error(fmt::format("expected a {}number from {} to {}, found {}",
                          std::integral<Number> ? "whole " : "", least, greatest, quote(text)));
}

/// The target is a Number, or an optional one.
template <class Number, class Target>
CLI::Option* add_number(CLI::App& app, const std::string& name, Target& target, Number least,
                        Number greatest, const std::string& help) {
  CLI::Option* const option = add_value(app, name, "N", help, [=, &target](const auto& text) {
    target = decimal_within(text, least, greatest);
  });
  if constexpr (std::same_as<Target, Number>) {
    if (target >= least) option->default_str(fmt::to_string(target));
  }
  return option;
}

CLI::Option* add_seconds(CLI::App& app, const std::string& name, auto& target,
                         const std::string& help, double least = 1e-6) {
  return add_number(app, name, target, least, kMostSeconds, help)->type_name("SECONDS");
}

CLI::Option* add_seed(CLI::App& app, auto& target, const std::string& help = "the random seed") {
  return add_number<std::uint64_t>(app, "--seed", target, 0, kAnyNumber, help)->type_name("S");
}

/// Refuses an empty word.
CLI::Option* add_text(CLI::App& app, const std::string& name, const std::string& label,
                      std::string& target, const std::string& help);
CLI::Option* add_choice(CLI::App& app, const std::string& name, std::string& target,
                        const Words& choices, const std::string& help);

// Flags that may be repeated. The first value that is given replaces the default.

/// A positional argument takes several words at once, and so does a flag whose label ends in "...".
CLI::Option* add_words(CLI::App& app, const std::string& name, const std::string& label,
                       Words& target, const std::string& help);

/// Each value may be a list with commas. Without `choices`, any word will do.
CLI::Option* add_list(CLI::App& app, const std::string& name, const std::string& label,
                      Words& target, const std::string& help, const Words& choices = {});
CLI::Option* add_numbers(CLI::App& app, const std::string& name, std::vector<int>& target,
                         int least, int greatest, const std::string& help);

CLI::Option* add_puzzle(CLI::App& app, const Invocation& invocation, const AnyPuzzle*& target,
                        const std::string& name = "PUZZLE");

/// Adds the input files, which default to standard input.
CLI::Option* add_files(CLI::App& app, Words& target);

CLI::Option* add_variant(CLI::App& app, std::string& target, const std::string& help);
CLI::Option* add_threads(CLI::App& app, int& target);
CLI::Option* add_output(CLI::App& app, std::string& target, const std::string& what);
CLI::Option* add_shard(CLI::App& app, Shard& target, const std::string& help);
CLI::Option* add_split_depth(CLI::App& app, int& target);

/// Adds --time-limit for a command that generates instances.
CLI::Option* add_generation_limit(CLI::App& app, double& target);

/// Adds --family and --seed. The family stays empty unless it is given.
void add_family(CLI::App& app, Request& target);

/// Adds a flag for each size and density of every puzzle. Call it last: a parameter whose name is
/// already a flag becomes --PUZZLE-PARAMETER.
void add_parameters(CLI::App& app, const Invocation& invocation, Arguments& target);

[[nodiscard]] Words names_in(const auto& table) {
  Words names;
  for (const auto& row : table) names.emplace_back(row.name);
  return names;
}

}  // namespace puzzlebench
