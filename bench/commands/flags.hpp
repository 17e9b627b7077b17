#pragma once

#include <fmt/format.h>

#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "puzzlebench/bench/commands/command.hpp"
#include "puzzlebench/core/support/number.hpp"

// The flags, and the kinds of flag, that several commands have. A target's value when its flag is
// added is the default that the help shows.
//
// The shell's completion goes by a value's label: PUZZLE, V, F and NAME are a puzzle, a variant, a
// family and a data set, and a|b|c are choices.

namespace puzzlebench {

inline constexpr std::uint64_t kAnyNumber = std::numeric_limits<std::uint64_t>::max();
inline constexpr int kMostThreads = Workers::kMostThreads;
inline constexpr double kMostSeconds = 1e7;

/// A count of threads that stands for every usable core.
inline constexpr int kAllCores = 0;

[[nodiscard]] int threads_for(int option);
[[nodiscard]] inline Workers workers_for(int option) { return Workers::of(threads_for(option)); }

/// Passes each value of the flag to `take`, whose Error gets the flag's name before it.
CLI::Option* add_value(CLI::App& app, const std::string& name, const std::string& label,
                       const std::string& help, std::function<void(const std::string&)> take);

/// Lets a flag be given again and again. With `several`, one use takes several words.
CLI::Option* repeatable(CLI::Option* option, bool several = false);

/// CLI11's own conversion would read 010 as eight, and pass NaN and a negative seed.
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

CLI::Option* add_seed(CLI::App& app, auto& target, const std::string& help = "the seed") {
  return add_number<std::uint64_t>(app, "--seed", target, 0, kAnyNumber, help)->type_name("S");
}

/// Refuses an empty word.
CLI::Option* add_text(CLI::App& app, const std::string& name, const std::string& label,
                      std::string& target, const std::string& help);
CLI::Option* add_choice(CLI::App& app, const std::string& name, std::string& target,
                        const Words& choices, const std::string& help);

// Flags that may be repeated. The first value that is given replaces the default.

/// If it is a positional, or its label ends in "...", one use takes several words.
CLI::Option* add_words(CLI::App& app, const std::string& name, const std::string& label,
                       Words& target, const std::string& help);

/// Each value may be a list with commas. Without `choices`, any word will do.
CLI::Option* add_list(CLI::App& app, const std::string& name, const std::string& label,
                      Words& target, const std::string& help, const Words& choices = {});
CLI::Option* add_numbers(CLI::App& app, const std::string& name, std::vector<int>& target,
                         int least, int greatest, const std::string& help);

CLI::Option* add_puzzle(CLI::App& app, const Invocation& invocation, const AnyPuzzle*& target,
                        const std::string& name = "PUZZLE");

/// Standard input, unless files are named.
CLI::Option* add_files(CLI::App& app, Words& target);

CLI::Option* add_variant(CLI::App& app, std::string& target, const std::string& help);
CLI::Option* add_threads(CLI::App& app, int& target);
CLI::Option* add_output(CLI::App& app, std::string& target, const std::string& what);
CLI::Option* add_shard(CLI::App& app, Shard& target, const std::string& help);
CLI::Option* add_split_depth(CLI::App& app, int& target);

/// --time-limit, for generating.
CLI::Option* add_patience(CLI::App& app, double& target);

/// --family, which stays empty unless it is given, and --seed.
void add_family(CLI::App& app, Request& target);

/// The sizes and densities of every puzzle. Add them last: one whose name is a flag already
/// becomes --PUZZLE-NAME.
void add_parameters(CLI::App& app, const Invocation& invocation, Arguments& target);

[[nodiscard]] Words names_in(const auto& table) {
  Words names;
  for (const auto& row : table) names.emplace_back(row.name);
  return names;
}

}  // namespace puzzlebench
