#include "puzzlebench/bench/diff/build_process.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <limits>
#include <utility>

#include "puzzlebench/bench/diff/messages.hpp"
#include "puzzlebench/bench/diff/take_turns.hpp"

namespace puzzlebench {
namespace {

/// How long a build may be silent beyond what it was given, before it is taken to hang.
constexpr Seconds kGrace{20};

/// What the build prints is dropped, so that it cannot mix with the result.
pid_t spawn_build(std::string path, int socket) {
  posix_spawn_file_actions_t actions;
  ::posix_spawn_file_actions_init(&actions);
  ::posix_spawn_file_actions_adddup2(&actions, socket, kTurnsDescriptor);
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    ::posix_spawn_file_actions_addopen(&actions, stream, "/dev/null", O_RDWR, 0);
  }
  std::string word(kTakeTurns);
  const std::array<char*, 3> arguments{path.data(), word.data(), nullptr};
  pid_t process = -1;
  const int error =
      ::posix_spawn(&process, path.c_str(), &actions, nullptr, arguments.data(), environ);
  ::posix_spawn_file_actions_destroy(&actions);
  errno = error;
  if (error != 0) throw io_error("start", printable(path));
  return process;
}

/// Whether a process ended as one does that has no use for its arguments, and did not crash.
bool has_declined(int status) {
  constexpr int kBadUsage = 2;
  return WIFEXITED(status) && (WEXITSTATUS(status) == 0 || WEXITSTATUS(status) == kBadUsage);
}

BuildContents read_contents(const JsonView& greeting) {
  greeting["protocol"].require_version(kTurnsProtocol);
  BuildContents contents{{.compiler = greeting["compiler"].text(),
                          .flags = greeting["flags"].text(),
                          .target = greeting["target"].text()}};
  const JsonView puzzles = greeting["variants"];
  for (const std::string& puzzle : puzzles.keys()) {
    for (const std::string& variant : puzzles[puzzle].keys()) {
      contents.work_units[puzzle][variant] = puzzles[puzzle][variant].text();
    }
  }
  return contents;
}

PassResult read_result(const JsonView& reply, std::size_t instances) {
  using Int = std::numeric_limits<int>;
  PassResult result{.timing = Timing{reply["seconds"].number(0, kUnlimited.count()),
                                     reply["cpu_seconds"].number(0, kUnlimited.count())}};
  for (const JsonView& answer : reply["answers"].items()) {
    result.results.push_back({static_cast<int>(answer.number(Int::min(), Int::max())), true});
  }
  result.results.resize(instances);
  result.results[0].work = reply["work"].whole(0, std::numeric_limits<std::uint64_t>::max());
  return result;
}

}  // namespace

class BuildProcess::RemotePass final : public Pass {
 public:
  RemotePass(BuildProcess& process, std::uint64_t slice, std::uint64_t iterations,
             std::size_t instances)
      : process_(process), slice_(slice), iterations_(iterations), instances_(instances) {}

  void run(Seconds limit) override {
    const Clock::time_point deadline = from_now(2 * limit + kGrace);
    const int socket = process_.socket_.get();
    const Message request{
        {{"slice", slice_}, {"iterations", iterations_}, {"limit", limit.count()}}};
    const std::optional<Message> reply =
        send_message(socket, request) ? receive_message(socket, deadline) : std::nullopt;
    if (reply) {
      result_ = read_result(JsonView(reply->head, "a build's message"), instances_);
      // A build of 1.1 gives the answer of a search that was cut off, if that is proven.
      const bool was_watched = !std::exchange(has_run_, true);
      if (was_watched && result_.timing.value_or(Timing{}).seconds >= limit.count())
        result_.failure = out_of_time(limit, 0);
    } else if (Clock::now() > deadline) {
      result_.failure = out_of_time(limit, 0);
    } else {
      result_.failure = process_.crash();
    }
  }

  [[nodiscard]] PassResult result() const override { return result_; }

 private:
  BuildProcess& process_;
  std::uint64_t slice_;
  std::uint64_t iterations_;
  std::size_t instances_;
  PassResult result_;
  bool has_run_ = false;
};

bool is_build(const std::string& path) {
  if (std::error_code ignored; !std::filesystem::is_regular_file(path, ignored)) return false;
  std::array<char, 4> bytes{};
  std::ifstream(path).read(bytes.data(), bytes.size());
  const std::string_view start(bytes.data(), bytes.size());
  return start == "\177ELF" || start.starts_with("#!");
}

BuildProcess::BuildProcess(const std::string& path) {
  std::array<int, 2> ends{};
  if (::socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
    throw io_error("start", printable(path));
  }
  socket_ = Descriptor(ends[0]);
  process_ = spawn_build(path, Descriptor(ends[1]).get());
  const Clock::time_point deadline = from_now(kGrace);
  const std::optional<Message> greeting = receive_message(socket_.get(), deadline);
  if (greeting) {
    contents_ = read_contents(JsonView(greeting->head, path));
  } else if (Clock::now() > deadline || has_declined(stop())) {
    stop();
    throw Error(printable(path) +
                " cannot be paired: it is not a build of puzzlebench 1.1 or later. For an older "
                "one, run bench -o with each build, and give diff the two files");
  }
}

// A process closes its socket only by ending, so the signal cannot change a crashed one's status.
int BuildProcess::stop() {
  if (status_) return *status_;
  int status = 0;
  ::kill(process_, SIGKILL);
  ::waitpid(process_, &status, 0);
  return status_.emplace(status);
}

Failure BuildProcess::crash() {
  const int status = stop();
  const std::string cause = WIFSIGNALED(status)
                                ? ::strsignal(WTERMSIG(status))  // NOLINT(concurrency-mt-unsafe)
                                : fmt::format("exit status {}", WEXITSTATUS(status));
  return {
      .message = fmt::format("the build crashed{} ({})", contents_ ? "" : " at its start", cause),
      .verdict = "crash"};
}

Prepare BuildProcess::passes(const AnyPuzzle& puzzle, const Key& key, std::uint64_t iterations) {
  const Json head{{"puzzle", key.puzzle}, {"variant", key.solver}, {"threads", key.threads}};
  return [this, &puzzle, head, iterations](const Instances& slice, const Workers& /*workers*/) {
    // If the process has died, the pass finds that out.
    if (send_message(socket_.get(), {head, puzzle.to_text(slice)})) {
      (void)receive_message(socket_.get(), from_now(kGrace));
    }
    return std::make_unique<RemotePass>(*this, slices_++, iterations, slice.size());
  };
}

}  // namespace puzzlebench
