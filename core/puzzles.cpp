#include "puzzlebench/core/puzzles.hpp"

#include "puzzlebench/core/text/reader.hpp"

namespace puzzlebench {
namespace {

/// Whether the text is whole instances of P, or several of them and then one that is cut short.
template <Puzzle P>
bool reads_as(std::string_view head) {
  Scanner scanner(text_source("", head));
  std::uint64_t count = 0;
  try {
    if (!scanner.has_value()) return false;
    const std::optional<std::uint64_t> declared = P::read_count(scanner);
    for (InstanceOf<P> instance; scanner.has_value(); ++count) P::read(scanner, instance);
    return count > 0 && count <= declared.value_or(count);
  } catch (const InputError&) {
    return count > 1 && !scanner.has_value();
  }
}

}  // namespace

std::optional<std::string_view> other_puzzle_of(std::string_view head, std::string_view own) {
  std::optional<std::string_view> other;
  for_each_puzzle([&]<Puzzle P>(P) {
    if (P::name != own && reads_as<P>(head)) other = P::name;
  });
  return other;
}

}  // namespace puzzlebench
