#include "puzzlebench/bench/puzzle/answer_writer.hpp"

#include <poll.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <limits>
#include <ranges>

#include "puzzlebench/bench/puzzle/datasets.hpp"
#include "puzzlebench/bench/terminal/figures.hpp"
#include "puzzlebench/bench/terminal/terminal.hpp"

namespace puzzlebench {
namespace {

constexpr std::uint64_t kEveryInstance = std::numeric_limits<std::uint64_t>::max();

/// Counting the cores and starting threads takes about this long, which is a hundred times as long
/// as solving one of the judge's mazes. So the calling thread first tries alone for this long.
constexpr std::chrono::milliseconds kTimeAlone{1};

/// One thread reads and decodes this much in a tenth of kTimeAlone.
constexpr std::uint64_t kShortInputBytes = std::uint64_t{64} << 10;

/// Answers are buffered for no longer than this, so that a slow run shows them as they come.
constexpr std::chrono::milliseconds kLongestBuffered{50};

/// Returns the size of a regular file, or of a pipe on standard input whose writer has gone.
std::optional<std::uint64_t> known_size(const std::string& input) {
  struct stat status{};
  const bool standard = input == "-";
  if ((standard ? ::fstat(STDIN_FILENO, &status) : ::stat(input.c_str(), &status)) != 0) return {};
  if (S_ISREG(status.st_mode)) return status.st_size;
  pollfd pipe{.fd = STDIN_FILENO};
  int bytes = 0;
  const bool closed = standard && ::poll(&pipe, 1, 0) == 1 && (pipe.revents & POLLHUP) != 0;
  if (closed && ::ioctl(STDIN_FILENO, FIONREAD, &bytes) == 0) return bytes;
  return {};
}

/// Whether the inputs are known to be too short for a second thread to help with reading them.
bool are_short(std::span<const std::string> inputs) {
  std::uint64_t bytes = 0;
  for (const std::string& input : inputs) bytes += known_size(input).value_or(kShortInputBytes);
  return bytes < kShortInputBytes;
}

class AnswerWriter {
 public:
  AnswerWriter(const SolveJob& job, Output& output) : job_(job), output_(output) {}

  SolveCounts run() {
    // Threads that were asked for by number start in any case, and it is an error if they cannot.
    if (job_.threads != 0 || !are_short(job_.files)) start_workers();
    const std::uint64_t total = job_.shard.count == 1 ? kEveryInstance : count_instances();
    const std::set<std::uint64_t>& cases = job_.cases;
    const std::uint64_t begin = cases.empty() ? job_.shard.begin(total) : *cases.begin() - 1;
    const std::uint64_t end = cases.empty() ? job_.shard.end(total) : *cases.rbegin();
    std::uint64_t skipped = 0;
    for (const std::string& file : job_.files) {
      const std::uint64_t earlier = skipped + counts_.read;
      if (earlier == end) break;
      const Source source = open(file);
      const std::unique_ptr<InstanceReader> reader = job_.puzzle.open(source);
      skipped += reader->skip(begin - skipped);
      reader->stop_after(end - skipped - counts_.read);
      solve_input(*reader, earlier, source.interactive);
      remark_on(*reader, source.name);
    }
    if (const auto missing = cases.upper_bound(skipped + counts_.read); missing != cases.end()) {
      throw Error("--case: there is no case " + std::to_string(*missing) + ", as the input has " +
                  counted(skipped + counts_.read, "instance"));
    }
    return counts_;
  }

 private:
  struct Answers {
    std::string text;
    SolveCounts counts;
  };

  const Workers& start_workers() {
    if (workers_) return *workers_;
    const int threads = job_.threads != 0 ? job_.threads : usable_cores();
    return threads > 1 ? workers_.emplace(threads) : workers_.emplace();
  }

  Source open(const std::string& file) {
    if (std::error_code ignored; file != "-" && !std::filesystem::exists(file, ignored)) {
      if (std::optional<std::string> text = dataset_text(job_.puzzle, file, start_workers()))
        return text_source(file, dataset_text_ = std::move(*text));
    }
    return open_source(file);
  }

  std::uint64_t count_instances() {
    std::uint64_t count = 0;
    for (const std::string& file : job_.files) {
      if (std::error_code ignored; file == "-" || std::filesystem::is_other(file, ignored)) {
        throw Error("--shard reads its input twice, so it needs a file, and " +
                    (file == "-" ? "standard input" : quote(file)) + " is not one");
      }
      count += job_.puzzle.open(open(file))->skip(kEveryInstance);
    }
    return count;
  }

  /// Until the workers have started, only the calling thread gets here. A batch that it cannot
  /// finish alone in time is solved again by all.
  void solve(Solving& solving) {
    if (!workers_) {
      if (alone_until_ == kNever) alone_until_ = Clock::now() + kTimeAlone;
      Plan brief = job_.plan;
      brief.deadline = std::min(brief.deadline, alone_until_);
      solving.run(Workers(), brief);
      if (std::ranges::all_of(solving.results(), &Result::proven)) return;
    }
    solving.run(start_workers(), job_.plan);
  }

  /// JSON from the quickest variant is not checked: that would take longer than the search.
  [[nodiscard]] bool checks_solutions() const {
    const bool quickest = job_.variant.index == job_.puzzle.variant_in(Role::quickest).index;
    return job_.notation == Notation::jsonl ? !quickest : job_.notation != Notation::judge;
  }

  void add_answers(const Instances& instances, std::uint64_t first_case, Answers& answers) {
    const std::unique_ptr<Solving> solving = job_.puzzle.prepare(job_.variant, instances);
    solve(*solving);
    std::span<const std::size_t> wrong;
    if (checks_solutions()) wrong = solving->find_false_solutions();
    answers.counts.add({.solved = instances.size(),
                        .unproven = solving->append(job_.notation, first_case, answers.text),
                        .false_solutions = wrong.size(),
                        .first_false_case = wrong.empty() ? 0 : first_case + wrong[0]});
  }

  /// `earlier` is the number of instances in the inputs before this one.
  void solve_input(InstanceReader& reader, std::uint64_t earlier, bool interactive) {
    const auto solve_batch = [&](std::uint64_t first, const Instances& batch, std::any& product) {
      auto& answers =
          product.has_value() ? std::any_cast<Answers&>(product) : product.emplace<Answers>();
      answers.text.clear();  // It keeps its capacity.
      answers.counts = {.read = batch.size()};
      const std::uint64_t first_case = earlier + first + 1;
      if (job_.cases.empty()) return add_answers(batch, first_case, answers);
      for (const std::uint64_t number :
           std::ranges::subrange(job_.cases.lower_bound(first_case),
                                 job_.cases.lower_bound(first_case + batch.size())))
        add_answers(batch[number - first_case], number, answers);
    };
    // With --split search, all threads work on one instance, so batches go one at a time.
    const Workers alone;
    reader.stream(workers_ && spreads_instances(job_.plan.schedule) ? *workers_ : alone,
                  solve_batch,
                  [&](std::any& product) { emit(std::any_cast<Answers&>(product), interactive); });
  }

  void emit(const Answers& answers, bool interactive) {
    output_.write(answers.text);
    counts_.add(answers.counts);
    // Whoever feeds a pipe may be waiting for an answer before it sends the next instance.
    if (interactive || Clock::now() - flushed_ > kLongestBuffered) {
      output_.flush();
      flushed_ = Clock::now();
    }
    if (output_.is_file() && progress_.due()) progress_.show(grouped(counts_.solved) + " solved");
  }

  const SolveJob& job_;
  Output& output_;
  std::optional<Workers> workers_;
  Clock::time_point alone_until_ = kNever;
  Clock::time_point flushed_ = Clock::now();
  Progress progress_;
  std::string dataset_text_;  // The source of the data set that is being read points into this.
  SolveCounts counts_;
};

}  // namespace

void SolveCounts::add(const SolveCounts& later) {
  if (false_solutions == 0) first_false_case = later.first_false_case;
  read += later.read;
  solved += later.solved;
  unproven += later.unproven;
  false_solutions += later.false_solutions;
}

SolveCounts write_answers(const SolveJob& job, Output& output) try {
  return AnswerWriter(job, output).run();
} catch (const Error&) {
  output.flush();  // The answers before a bad instance still stand.
  throw;
}

}  // namespace puzzlebench
