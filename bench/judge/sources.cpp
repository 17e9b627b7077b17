#include "puzzlebench/bench/judge/sources.hpp"

#include <algorithm>

#include "puzzlebench/bench/judge/dependencies.hpp"
#include "puzzlebench/bench/terminal/lists.hpp"

namespace puzzlebench {

Words Sources::files() const {
  Words compiled = Words{main} + companions;
  if (!is_native() && !may_import) return compiled;
  Words all = compiled;
  for (const std::string& file : compiled) {
    for (const std::string& used : files_used_by(file, *language)) {
      if (std::ranges::count(all, used) == 0) all.push_back(used);
    }
  }
  return all;
}

Sources Sources::as(std::string_view language_name) const {
  Sources other = *this;
  other.language = &language_named(language_name);
  return other;
}

}  // namespace puzzlebench
