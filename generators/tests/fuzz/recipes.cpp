// Any bytes are recipes or an Error, and no recipe's name leads out of a folder.

#include "puzzlebench/generators/datasets/recipes.hpp"

#include <cstdlib>

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) try {
  for (const puzzlebench::Recipe& recipe : puzzlebench::parse_recipes({data, size}, "fuzz")) {
    if (recipe.name.find('/') != std::string::npos || recipe.count == 0) std::abort();
  }
  return 0;
} catch (const puzzlebench::Error&) {
  return 0;
}
