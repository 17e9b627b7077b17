#include "puzzlebench/bench/process/process_tree.hpp"

#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <filesystem>
#include <fstream>
#include <map>
#include <sstream>
#include <vector>

#include "puzzlebench/core/support/number.hpp"

namespace puzzlebench {
namespace {

namespace fs = std::filesystem;

/// Each process by its parent. This reads a file for every process on the machine.
std::multimap<pid_t, pid_t> all_children() {
  std::multimap<pid_t, pid_t> children;
  std::error_code gone;
  for (fs::directory_iterator entry("/proc", gone), end; entry != end; entry.increment(gone)) {
    const std::optional<pid_t> process = to_number<pid_t>(entry->path().filename().native());
    std::string stat;
    if (!process || !std::getline(std::ifstream(entry->path() / "stat"), stat, '\0')) continue;
    std::istringstream after_name(stat.substr(stat.rfind(')') + 1));
    char state = 0;
    if (pid_t parent = 0; after_name >> state >> parent) children.emplace(parent, *process);
  }
  return children;
}

/// The children of one process, on a kernel that lists them.
void add_listed_children(pid_t parent, std::vector<pid_t>& processes) {
  std::error_code gone;
  const fs::path threads = "/proc/" + std::to_string(parent) + "/task";
  for (fs::directory_iterator entry(threads, gone), end; entry != end; entry.increment(gone)) {
    std::ifstream list(entry->path() / "children");
    for (pid_t child = 0; list >> child;) processes.push_back(child);
  }
}

std::vector<pid_t> descendants() {
  const bool listed = ::access("/proc/thread-self/children", R_OK) == 0;
  const auto children = listed ? std::multimap<pid_t, pid_t>{} : all_children();
  std::vector<pid_t> processes{::getpid()};
  for (std::size_t next = 0; next < processes.size(); ++next) {
    if (listed) add_listed_children(processes[next], processes);
    for (auto [child, end] = children.equal_range(processes[next]); child != end; ++child) {
      processes.push_back(child->second);
    }
  }
  processes.erase(processes.begin());
  return processes;
}

}  // namespace

std::uint64_t resident_bytes_of_descendants() {
  std::uint64_t pages = 0;
  for (const pid_t process : descendants()) {
    std::uint64_t mapped = 0;
    std::uint64_t resident = 0;
    std::ifstream("/proc/" + std::to_string(process) + "/statm") >> mapped >> resident;
    pages += resident;
  }
  return pages * ::sysconf(_SC_PAGESIZE);
}

void kill_descendants() {
  for (pid_t reaped = 0; (reaped = ::waitpid(-1, nullptr, WNOHANG)) >= 0;) {
    if (reaped > 0) continue;
    bool killed = false;
    for (const pid_t process : descendants()) killed |= ::kill(process, SIGKILL) == 0;
    if (!killed) return;  // What is left belongs to another user.
    ::usleep(200);
  }
}

}  // namespace puzzlebench
