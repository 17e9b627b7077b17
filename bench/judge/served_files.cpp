#include "puzzlebench/bench/judge/served_files.hpp"

#include <algorithm>
#include <filesystem>
#include <ranges>

namespace puzzlebench {
namespace {

namespace fs = std::filesystem;

/// Whether a path leads out of the scratch folder, or is for Windows.
bool leads_elsewhere(std::string_view path) {
  return path.starts_with('/') || path.find("..") != std::string_view::npos ||
         path.find('\\') != std::string_view::npos;
}

/// The file's name in the copy of the source. An absolute one stays so, as the source may put its
/// own folder before it.
std::string name_in_copy(const OpenedFile& file) {
  if (!leads_elsewhere(file.name.text)) return std::string(file.name.text);
  return file.for_output ? "/proc/self/cwd/redirected.out" : "/proc/self/cwd/redirected.in";
}

/// Where the program may look for it: by its whole name, and by the last part of that.
std::vector<fs::path> places_of(const OpenedFile& file, const fs::path& folder) {
  const fs::path name = name_in_copy(file);
  return {folder / name.relative_path(), folder / name.filename()};
}

}  // namespace

std::string with_paths_redirected(const std::string& text, std::span<const OpenedFile> files) {
  std::string copy = text;
  for (const OpenedFile& file : std::views::reverse(files))
    copy.replace(file.name.text.data() - text.data(), file.name.text.size(), name_in_copy(file));
  return copy;
}

std::vector<OpenedFile> files_needed(std::span<const OpenedFile> files, const Command& program,
                                     Limits limits, const Launcher& launcher) {
  constexpr Seconds kTimeToStartReading{1.5};
  std::vector<OpenedFile> needed(files.begin(), files.end());
  if (std::ranges::all_of(files, &OpenedFile::for_output)) return needed;
  limits.time = kTimeToStartReading;
  const bool reads_standard_input = launcher.run(program, "0\n", limits).ending.read_input;
  std::erase_if(needed, [&](const OpenedFile& file) {
    bool written = false;
    for (const fs::path& place :
         file.for_output ? places_of(file, program.folder) : std::vector<fs::path>()) {
      std::error_code missing;
      written = fs::remove(place, missing) || written;
    }
    return reads_standard_input && !written;
  });
  return needed;
}

// A link to /dev/stdin gives each process its own input, so that runs can share the folder.
void serve(const OpenedFile& file, const std::string& folder) {
  for (const fs::path& link : places_of(file, folder)) {
    std::error_code taken;
    fs::create_directories(link.parent_path(), taken);
    fs::create_symlink(file.for_output ? "/dev/stdout" : "/dev/stdin", link, taken);
  }
}

}  // namespace puzzlebench
