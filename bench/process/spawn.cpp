#include "puzzlebench/bench/process/spawn.hpp"

#include <spawn.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>

#include "puzzlebench/core/schedule/threads.hpp"

namespace puzzlebench {
namespace {

std::vector<char*> pointers_to(Words& words) {
  std::vector<char*> pointers;
  for (std::string& word : words) pointers.push_back(word.data());
  pointers.push_back(nullptr);
  return pointers;
}

/// These variables, and those of ours that they do not name.
Words with_our_variables(const Words& variables) {
  Words all = variables;
  for (char* const* ours = environ; *ours != nullptr; ++ours) {
    const std::string_view variable = *ours;
    const std::string_view name = variable.substr(0, variable.find('=') + 1);
    const auto overrides = [&](const std::string& given) { return given.starts_with(name); };
    if (std::ranges::none_of(variables, overrides)) all.emplace_back(variable);
  }
  return all;
}

}  // namespace

Spawned spawn(Command command, const std::vector<int>& descriptors, ProcessGroup group,
              std::uint64_t stack_bytes) {
  const std::vector<char*> arguments = pointers_to(command.words);
  Words variables = with_our_variables(command.variables);
  const std::vector<char*> environment = pointers_to(variables);

  posix_spawn_file_actions_t actions;
  ::posix_spawn_file_actions_init(&actions);
  for (int number = 0; const int descriptor : descriptors)
    ::posix_spawn_file_actions_adddup2(&actions, descriptor, number++);
  if (!command.folder.empty()) {
    ::posix_spawn_file_actions_addchdir_np(&actions, command.folder.c_str());
  }
  posix_spawnattr_t attributes;
  ::posix_spawnattr_init(&attributes);
  sigset_t signals;
  ::sigemptyset(&signals);
  ::posix_spawnattr_setsigmask(&attributes, &signals);
  ::sigfillset(&signals);
  ::posix_spawnattr_setsigdefault(&attributes, &signals);
  constexpr short kApart = POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETPGROUP;
  ::posix_spawnattr_setflags(&attributes,
                             group == ProcessGroup::ours ? POSIX_SPAWN_SETSIGMASK : kApart);

  rlimit ours{};
  ::getrlimit(RLIMIT_STACK, &ours);
  const rlimit theirs{std::min<rlim_t>(stack_bytes, ours.rlim_max), ours.rlim_max};
  if (stack_bytes != 0) ::setrlimit(RLIMIT_STACK, &theirs);
  const cpu_set_t our_cpus = allowed_cores();
  if (!command.cpus.empty()) allow_cores(mask_of(command.cpus));
  Spawned spawned{.start = Clock::now()};
  spawned.error = ::posix_spawnp(&spawned.child, arguments[0], &actions, &attributes,
                                 arguments.data(), environment.data());
  if (stack_bytes != 0) ::setrlimit(RLIMIT_STACK, &ours);
  if (!command.cpus.empty()) allow_cores(our_cpus);

  ::posix_spawnattr_destroy(&attributes);
  ::posix_spawn_file_actions_destroy(&actions);
  return spawned;
}

}  // namespace puzzlebench
