#pragma once

#include <string_view>

namespace puzzlebench {

/// What this build was made from, and how.
struct BuildInfo {
  std::string_view version;
  std::string_view commit;  ///< With "-dirty" if the tree had changes. "unknown" outside git.
  std::string_view compiler;
  std::string_view type;
  std::string_view flags;
  bool optimised;  ///< With optimisation on, and neither assertions nor sanitizers.
};

[[nodiscard]] BuildInfo build_info();

}  // namespace puzzlebench
