#pragma once

#include <span>
#include <string>

#include "puzzlebench/bench/judge/source_text.hpp"
#include "puzzlebench/bench/process/launcher.hpp"

// Lets a source that opens a file, as its author did at home, use the standard streams instead.

namespace puzzlebench {

/// The source, in which each path that leads out of the scratch folder now leads into it.
[[nodiscard]] std::string with_paths_redirected(const std::string& text,
                                                std::span<const OpenedFile> files);

/// Before they are served: those of the files that the built program really needs. One that falls
/// back on standard input, or opens its file only on another system, needs none.
[[nodiscard]] std::vector<OpenedFile> files_needed(std::span<const OpenedFile> files,
                                                   const Command& program, Limits limits,
                                                   const Launcher& launcher);

/// Makes the file a link to a standard stream, in the folder where the program runs.
void serve(const OpenedFile& file, const std::string& folder);

}  // namespace puzzlebench
