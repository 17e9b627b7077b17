#include "puzzlebench/bench/process/process_tree.hpp"

#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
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

fs::path folder_of(pid_t process) { return "/proc/" + std::to_string(process); }

std::vector<fs::path> threads_of(pid_t process) {
  std::vector<fs::path> threads;
  std::error_code gone;
  for (fs::directory_iterator entry(folder_of(process) / "task", gone), end; entry != end;
       entry.increment(gone)) {
    threads.push_back(entry->path());
  }
  return threads;
}

/// The children of one process, on a kernel that lists them.
void add_listed_children(pid_t parent, std::vector<pid_t>& processes) {
  for (const fs::path& thread : threads_of(parent)) {
    std::ifstream list(thread / "children");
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

std::uint64_t resident_bytes(pid_t process) {
  std::uint64_t mapped = 0;
  std::uint64_t resident = 0;
  std::ifstream(folder_of(process) / "statm") >> mapped >> resident;
  return resident * ::sysconf(_SC_PAGESIZE);
}

/// Each page is divided among those that share it. The kernel must visit them all, which is slow.
std::uint64_t proportional_bytes(pid_t process) {
  std::ifstream sizes(folder_of(process) / "smaps_rollup");
  for (std::string word; sizes >> word;) {
    if (std::uint64_t kilobytes = 0; word == "Pss:" && sizes >> kilobytes) return kilobytes << 10;
  }
  return 0;
}

}  // namespace

std::uint64_t resident_bytes_of_descendants() {
  const std::vector<pid_t> processes = descendants();
  if (processes.size() == 1) return resident_bytes(processes.front());
  std::uint64_t bytes = 0;
  for (const pid_t process : processes) bytes += proportional_bytes(process);
  return bytes;
}

Seconds longest_wait_for_a_core() {
  std::int64_t longest = 0;
  for (const pid_t process : descendants()) {
    for (const fs::path& thread : threads_of(process)) {
      std::int64_t running = 0;
      std::int64_t waiting = 0;
      std::ifstream(thread / "schedstat") >> running >> waiting;
      longest = std::max(longest, waiting);
    }
  }
  return std::chrono::nanoseconds(longest);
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
