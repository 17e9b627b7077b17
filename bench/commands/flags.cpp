#include "puzzlebench/bench/commands/flags.hpp"

#include <fmt/ranges.h>

#include <map>
#include <utility>

namespace puzzlebench {
namespace {

/// Returns the word if it is among the choices, or if there are none.
std::string one_of(const Words& choices, const std::string& word) {
  if (choices.empty() || std::ranges::count(choices, word) > 0) return word;
  throw Error(
      fmt::format("unknown name {}; choose from: {}", quote(word), fmt::join(choices, ", ")));
}

/// Adds a flag that may be repeated, and appends each of its converted values to `target`.
template <class Item>
CLI::Option* add_items(CLI::App& app, const std::string& name, const std::string& label,
                       std::vector<Item>& target, const std::string& help, const auto& convert) {
  auto take = [&target, convert, first = true](const std::string& value) mutable {
    if (std::exchange(first, false)) target.clear();
    target.push_back(convert(value));
  };
  const bool several = !name.starts_with('-') || label.ends_with("...");
  return add_value(app, name, label, help, take)
      ->expected(1, -1)
      ->allow_extra_args(several)
      ->default_str(fmt::to_string(fmt::join(target, ",")));
}

}  // namespace

CLI::Option* add_value(CLI::App& app, const std::string& name, const std::string& label,
                       const std::string& help, std::function<void(const std::string&)> take) {
  const auto take_all = [name, take = std::move(take)](const CLI::results_t& values) {
    try {
      for (const std::string& value : values) take(value);
    } catch (const Error& error) {
      throw Error(name.substr(name.find(',') + 1) + ": " + error.what());
    }
    return true;
  };
  return app.add_option(name, take_all, help)->type_name(label);
}

CLI::Option* add_text(CLI::App& app, const std::string& name, const std::string& label,
                      std::string& target, const std::string& help) {
  const auto take = [&target](const std::string& value) {
    if (value.empty()) throw Error("expected a value, found an empty word");
    target = value;
  };
  return add_value(app, name, label, help, take)->default_str(target);
}

CLI::Option* add_choice(CLI::App& app, const std::string& name, std::string& target,
                        const Words& choices, const std::string& help) {
  const auto take = [&target, choices](const std::string& word) { target = one_of(choices, word); };
  return add_value(app, name, fmt::to_string(fmt::join(choices, "|")), help, take)
      ->default_str(target);
}

CLI::Option* add_words(CLI::App& app, const std::string& name, const std::string& label,
                       Words& target, const std::string& help) {
  return add_items(app, name, label, target, help, std::identity());
}

CLI::Option* add_list(CLI::App& app, const std::string& name, const std::string& label,
                      Words& target, const std::string& help, const Words& choices) {
  const auto convert = [choices](const std::string& word) { return one_of(choices, word); };
  const std::string shown =
      choices.empty() ? label : fmt::format("{},...", fmt::join(choices, "|"));
  return add_items(app, name, shown, target, help, convert)->delimiter(',');
}

CLI::Option* add_numbers(CLI::App& app, const std::string& name, std::vector<int>& target,
                         int least, int greatest, const std::string& help) {
  const auto convert = [=](const std::string& word) {
    return decimal_within(word, least, greatest);
  };
  return add_items(app, name, "N,...", target, help, convert)->delimiter(',');
}

CLI::Option* add_puzzle(CLI::App& app, const Invocation& invocation, const AnyPuzzle*& target,
                        const std::string& name) {
  Words names;
  for (const AnyPuzzle* puzzle : invocation.puzzles) names.emplace_back(puzzle->name());
  return add_value(
      app, name, "PUZZLE", fmt::to_string(fmt::join(names, " or ")),
      [&](const std::string& word) { target = &find_puzzle(invocation.puzzles, word); });
}

CLI::Option* add_files(CLI::App& app, Words& target) {
  target = {"-"};
  return add_words(app, "FILE", "FILE", target, "files of instances; - is standard input");
}

CLI::Option* add_variant(CLI::App& app, std::string& target, const std::string& help) {
  return add_text(app, "--variant", "V", target, help + " (default: the quickest variant)");
}

CLI::Option* add_threads(CLI::App& app, int& target) {
  return add_number(app, "--threads", target, 1, kMostThreads,
                    "the number of threads (default: every usable core)");
}

CLI::Option* add_output(CLI::App& app, std::string& target, const std::string& what) {
  return add_text(app, "-o,--output", "FILE", target,
                  "write " + what + " to this file instead of standard output");
}

CLI::Option* add_shard(CLI::App& app, Shard& target, const std::string& help) {
  return add_value(app, "--shard", "I/N", help, [&target](const std::string& value) {
    const std::size_t slash = std::min(value.find('/'), value.size());
    target.index = to_number<std::uint32_t>(value.substr(0, slash)).value_or(0);
    target.count =
        to_number<std::uint32_t>(value.substr(std::min(slash + 1, value.size()))).value_or(0);
    if (target.index < 1 || target.index > target.count) {
      throw Error("expected I/N with I from 1 to N, such as 2/8, found " + quote(value));
    }
  });
}

CLI::Option* add_split_depth(CLI::App& app, int& target) {
  constexpr int kDeepest = 16;  // No built-in search has more levels.
  return add_number(app, "--split-depth", target, 1, kDeepest,
                    "split the first N levels of a search into tasks; 1 makes a task of each "
                    "first-drop column or layer order");
}

CLI::Option* add_generation_limit(CLI::App& app, double& target) {
  target = kGenerationLimit.count();
  return add_seconds(app, "--time-limit", target,
                     "give up if one instance takes longer to generate");
}

void add_family(CLI::App& app, Request& target) {
  target.family.clear();
  add_text(app, "--family", "F", target.family,
           "the family of instances to generate (default: the first that 'list' shows)");
  add_seed(app, target.seed);
}

void add_parameters(CLI::App& app, const Invocation& invocation, Arguments& target) {
  std::map<std::string, CLI::Option*> added;
  for (const AnyPuzzle* puzzle : invocation.puzzles) {
    for (const Parameter& parameter : puzzle->parameters()) {
      const std::string name(parameter.name);
      const std::string help = fmt::format("{}: {}", puzzle->name(), parameter.summary);
      if (const auto shared = added.find(name); shared != added.end()) {
        shared->second->description(shared->second->get_description() + "; " + help);
        continue;
      }
      const bool taken = app.get_option_no_throw("--" + name) != nullptr;
      CLI::Option* const option =
          add_value(app, taken ? fmt::format("--{}-{}", puzzle->name(), name) : "--" + name,
                    parameter.unit == Unit::share ? "FRAC[..FRAC]" : "N[..N]", help,
                    [&target, name](const std::string& value) { target[name] = value; });
      if (!taken) added[name] = option;
    }
  }
}

}  // namespace puzzlebench
