#pragma once

#include <string_view>

namespace puzzlebench {

/// What this build was made from, and how.
struct BuildInfo {
  std::string_view version;
  std::string_view commit;  ///< It may end in "-dirty", and is "unknown" outside git.
  std::string_view compiler;
  std::string_view type;
  std::string_view flags;
  bool optimised;  ///< Optimisation is on, and assertions and sanitizers are off.
};

[[nodiscard]] BuildInfo build_info();

}  // namespace puzzlebench
