#include "puzzlebench/bench/diff/build_process.hpp"

#include <fcntl.h>
#include <fmt/format.h>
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
#include "puzzlebench/bench/process/spawn.hpp"
#include "puzzlebench/core/support/descriptor.hpp"

namespace puzzlebench {
namespace {

/// How long a build may be silent beyond what it was given, before it is taken to hang.
constexpr Seconds kGrace{20};

/// What the build prints is dropped, so that it cannot mix with the result.
pid_t spawn_build(const std::string& path, int socket) {
  static_assert(kTurnsDescriptor == 3);
  const Descriptor null(::open("/dev/null", O_RDWR | O_CLOEXEC));
  const Spawned build = spawn({{std::filesystem::absolute(path), std::string(kTakeTurns)}},
                              {null.get(), null.get(), null.get(), socket}, ProcessGroup::ours);
  errno = build.error;
  if (build.error != 0) throw io_error("start", printable(path));
  return build.child;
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
  PassResult result{.timing = {reply["seconds"].number(0, kUnlimited.count()),
                               reply["cpu_seconds"].number(0, kUnlimited.count())}};
  for (const JsonView& answer : reply["answers"].items()) {
    result.results.push_back({static_cast<int>(answer.number(Int::min(), Int::max())), true});
  }
  result.results.resize(instances);
  result.results[0].work = reply["work"].whole(0, std::numeric_limits<std::uint64_t>::max());
  return result;
}

/// One process of a build. It is killed with this.
class BuildProcess {
 public:
  explicit BuildProcess(const std::string& path) {
    std::array<int, 2> ends{};
    if (::socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0)
      throw io_error("start", printable(path));
    socket_ = Descriptor(ends[0]);
    process_ = spawn_build(path, Descriptor(ends[1]).get());
    const Clock::time_point deadline = from_now(kGrace);
    if (const std::optional<Message> greeting = receive_message(socket_.get(), deadline)) {
      contents_ = read_contents(JsonView(greeting->head, path));
    } else if (const int status = stop(); Clock::now() > deadline || has_declined(status)) {
      throw Error(printable(path) +
                  " cannot be paired: it is not a build of puzzlebench 1.1 or later. For an older "
                  "one, run bench -o with each build, and give diff the two files");
    }
  }
  BuildProcess(const BuildProcess&) = delete;
  BuildProcess& operator=(const BuildProcess&) = delete;
  ~BuildProcess() { stop(); }

  /// Holds nothing if the build crashed at its start.
  [[nodiscard]] const std::optional<BuildContents>& contents() const { return contents_; }

  /// Returns the reply, or nothing if the process has died or is silent until the deadline.
  std::optional<Message> ask(const Message& request, Clock::time_point deadline) {
    if (!send_message(socket_.get(), request)) return std::nullopt;
    return receive_message(socket_.get(), deadline);
  }

  /// Returns the slice's number. If the process has died, the timing of the slice finds that out.
  std::uint64_t add_slice(const Key& key, const std::string& text) {
    ask({{{"puzzle", key.puzzle}, {"variant", key.solver}, {"threads", key.threads}}, text},
        from_now(kGrace));
    return slices_++;
  }

  /// Says how the process ended, once it has stopped answering.
  Failure crash() {
    const int status = stop();
    const std::string cause = WIFSIGNALED(status)
                                  ? ::strsignal(WTERMSIG(status))  // NOLINT(concurrency-mt-unsafe)
                                  : fmt::format("exit status {}", WEXITSTATUS(status));
    return {
        .message = fmt::format("the build crashed{} ({})", contents_ ? "" : " at its start", cause),
        .verdict = "crash"};
  }

 private:
  // A process closes its socket only by ending, so the signal cannot change a crashed one's status.
  int stop() {
    if (status_) return *status_;
    ::kill(process_, SIGKILL);
    ::waitpid(process_, &status_.emplace(), 0);
    return *status_;
  }

  Descriptor socket_;
  pid_t process_ = -1;
  std::optional<int> status_;  // From waitpid, once the process has ended.
  std::optional<BuildContents> contents_;
  std::uint64_t slices_ = 0;
};

class RemotePass final : public Pass {
 public:
  RemotePass(std::shared_ptr<BuildProcess> process, std::uint64_t slice, std::size_t instances)
      : process_(std::move(process)), slice_(slice), instances_(instances) {}

  PassResult time(std::uint64_t iterations, Seconds limit, const Stopwatch& /*ours*/) override {
    const Clock::time_point deadline = from_now(2 * limit + kGrace);
    const std::optional<Message> reply = process_->ask(
        {{{"slice", slice_}, {"iterations", iterations}, {"limit", limit.count()}}}, deadline);
    if (!reply)
      return {.failure = Clock::now() > deadline ? out_of_time(limit, 0) : process_->crash()};
    PassResult result = read_result(JsonView(reply->head, "a build's message"), instances_);
    // A build of 1.1 gives the answer of a search that was cut off, if that answer is proven. Only
    // its first pass over a slice can be cut off.
    if (!std::exchange(has_run_, true) && result.timing.seconds >= limit.count())
      result.failure = out_of_time(limit, 0);
    return result;
  }

 private:
  std::shared_ptr<BuildProcess> process_;
  std::uint64_t slice_;
  std::size_t instances_;
  bool has_run_ = false;
};

}  // namespace

bool is_build(const std::string& path) {
  if (std::error_code ignored; !std::filesystem::is_regular_file(path, ignored)) return false;
  std::array<char, 4> bytes{};
  std::ifstream(path).read(bytes.data(), bytes.size());
  const std::string_view start(bytes.data(), bytes.size());
  return start == "\177ELF" || start.starts_with("#!");
}

BuildContents ask_build(const std::string& path, const std::optional<BuildContents>& fallback) {
  BuildProcess process(path);
  if (const std::optional<BuildContents>& contents = process.contents()) return *contents;
  if (fallback) return *fallback;
  throw Error(printable(path) + ": " + process.crash().message);
}

Solver build_solver(const std::string& path, const AnyPuzzle& puzzle, const Series& series) {
  auto prepare = [path, &puzzle, key = series.key, latest = std::weak_ptr<BuildProcess>()](
                     const Instances& slice, const Workers& /*workers*/) mutable {
    std::shared_ptr<BuildProcess> process = latest.lock();
    if (!process) latest = process = std::make_shared<BuildProcess>(path);
    return std::make_unique<RemotePass>(process, process->add_slice(key, puzzle.to_text(slice)),
                                        slice.size());
  };
  return {{{series, prepare}}};
}

}  // namespace puzzlebench
