#include "puzzlebench/bench/runs/scheduling.hpp"

#include "puzzlebench/bench/terminal/interrupt.hpp"
#include "puzzlebench/bench/terminal/words.hpp"
#include "puzzlebench/core/support/number.hpp"

namespace puzzlebench {

std::string Scheduling::split() const {
  return std::string(by_program ? "program" : name_in(kSchedules, schedule));
}

std::string Scheduling::name() const {
  std::string name = split();
  if (chunking.partitioner != Chunking{}.partitioner)
    name.append("+partitioner=").append(name_in(kPartitioners, chunking.partitioner));
  if (chunking.grain != Chunking{}.grain) name += "+grain=" + std::to_string(chunking.grain);
  if (split_depth != 0) name += "+depth=" + std::to_string(split_depth);
  return weak ? name + "+weak" : name;
}

Plan Scheduling::plan() const {
  return {.schedule = schedule,
          .chunking = chunking,
          .split_depth = split_depth,
          .cancelled = interrupted};
}

// It takes what it recognises, and then checks that those settings have this very name.
std::optional<Scheduling> scheduling_named(std::string_view name) {
  Scheduling found;
  for (const std::string& word : split_at(name, "+")) {
    const std::string value = word.substr(word.find('=') + 1);
    for (const auto& row : kSchedules) {
      if (word == row.name) found.schedule = row.value;
    }
    for (const auto& row : kPartitioners) {
      if (word.starts_with("partitioner=") && value == row.name)
        found.chunking.partitioner = row.value;
    }
    if (word.starts_with("grain="))
      found.chunking.grain = to_number<std::size_t>(value).value_or(1);
    if (word.starts_with("depth=")) found.split_depth = to_number<int>(value).value_or(0);
    if (word == "weak") found.weak = true;
    if (word == "program") found.by_program = true;
  }
  return found.name() == name ? std::optional(found) : std::nullopt;
}

}  // namespace puzzlebench
