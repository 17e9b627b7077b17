#include "puzzlebench/bench/judge/sources.hpp"

#include "puzzlebench/bench/judge/dependencies.hpp"
#include "puzzlebench/bench/terminal/lists.hpp"

namespace puzzlebench {

Words Sources::files() const {
  const Words compiled = Words{main} + companions;
  if (!is_native() && !may_import) return compiled;
  Words all = compiled;
  for (const std::string& file : compiled) all = all + files_used_by(file, *language);
  return all;
}

Sources Sources::as(std::string_view language_name) const {
  Sources other = *this;
  other.language = &language_named(language_name);
  return other;
}

}  // namespace puzzlebench
