// Any bytes are instances or an InputError, the same by every path, and survive being written.

#include <cstdlib>

#include "../ways_to_read.hpp"
#include "puzzlebench/core/puzzles.hpp"
#include "puzzlebench/core/text/writer.hpp"

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  using namespace puzzlebench;
  const std::string_view text(data, size);
  for_each_puzzle([&]<Puzzle P>(P) {
    const testing::Reading<P> reading = testing::read_by_scanner<P>(text);
    if (reading != testing::read_streamed<P>(text, 1 + size / 4, Workers())) std::abort();
    if (reading.instances.empty()) return;
    if (parse<P>(to_text<P>(reading.instances)) != reading.instances) std::abort();
  });
  return 0;
}
