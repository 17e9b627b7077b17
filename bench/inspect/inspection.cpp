#include "puzzlebench/bench/inspect/inspection.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "puzzlebench/bench/inspect/histogram.hpp"
#include "puzzlebench/bench/puzzle/datasets.hpp"
#include "puzzlebench/bench/terminal/figures.hpp"
#include "puzzlebench/bench/terminal/output.hpp"
#include "puzzlebench/bench/terminal/table.hpp"
#include "puzzlebench/bench/terminal/terminal.hpp"
#include "puzzlebench/generators/datasets/census.hpp"
#include "puzzlebench/generators/datasets/strict.hpp"

namespace puzzlebench {
namespace {

/// This is more instances than a suite has, and more than the mutants solve in a few seconds.
constexpr std::size_t kMostForMutants = 10'000;

/// What the files that have been read so far hold.
struct Contents {
  Tallies tallies;
  std::vector<std::vector<Instances>> mutant_tests;  ///< Each is a file that a judge could give.
  std::size_t kept_for_mutants = 0;
};

struct TalliedBatch {
  Tallies tallies;
  Instances instances;
};

/// Solves a batch that has `before` instances before it in its file.
Tallies tally(const InspectionJob& job, std::uint64_t before, const Instances& batch,
              const Workers& workers) {
  const AnyPuzzle& puzzle = *job.puzzle;
  Tallies tallies;
  for (std::size_t at = 0; at < batch.size(); ++at) {
    tallies.add_shape(puzzle.size_label(batch[at]), puzzle.canonical_text(batch[at]),
                      puzzle.beyond_judge(batch[at]).has_value());
  }
  if (job.strict &&
      (tallies.beyond_judge > 0 || before + batch.size() > puzzle.judge_limits().cases_per_file))
    return {};  // The strict check will fail, so no answer will be shown.
  for (const Result& one : puzzle.solve(puzzle.variant(job.variant), batch, workers,
                                        {.time_limit = Seconds(job.time_limit)}))
    tallies.add_outcome(one.proven, one.answer, one.work, one.cut_off);
  return tallies;
}

/// Adds a file to `contents`. If it fails a strict check, this returns where and why.
std::optional<std::string> read_contents(const InspectionJob& job, const std::string& path,
                                         const Workers& workers, Contents& contents) {
  const AnyPuzzle& puzzle = *job.puzzle;
  const std::size_t per_file =
      job.strict || puzzle.has_judge() ? puzzle.judge_limits().cases_per_file : 1;
  const Source source = open_source(path);

  // Only a strict check needs the text itself. Workers cannot read a wrapped source in parallel.
  std::string first_text;
  const auto read_and_keep = [&](std::span<char> buffer) {
    const std::size_t size = source.read(buffer);
    if (first_text.size() < kStrictBytes) first_text.append(buffer.data(), size);
    return size;
  };
  const auto reader =
      puzzle.open(job.strict ? Source{source.name, read_and_keep, source.interactive} : source);

  const auto tally_batch = [&](std::uint64_t before, const Instances& batch, std::any& product) {
    product = TalliedBatch{tally(job, before, batch, workers), puzzle.join({&batch, 1})};
  };
  std::vector<Instances> first_instances;
  std::uint64_t count = 0;
  std::size_t kept = 0;
  Progress progress;
  reader->stream(workers, tally_batch, [&](std::any& product) {
    const auto& [tallies, instances] = std::any_cast<TalliedBatch&>(product);
    contents.tallies.append(tallies);
    for (std::size_t at = 0; at < instances.size(); ++at) {
      const Instances one = instances[at];
      if (count++ <= per_file) first_instances.push_back(one);
      if (contents.kept_for_mutants == kMostForMutants || puzzle.beyond_judge(one)) continue;
      if (kept++ % per_file == 0) contents.mutant_tests.emplace_back();
      contents.mutant_tests.back().push_back(puzzle.join({&one, 1}));  // A slice keeps its batch.
      ++contents.kept_for_mutants;
    }
    if (progress.due()) progress.show(counted(contents.tallies.count, "instance"));
  });
  remark_on(*reader, source.name);

  if (!job.strict) return std::nullopt;
  const auto departure = puzzle.first_departure(first_text, puzzle.join(first_instances), count);
  return departure ? std::optional(source.name + ":" + *departure) : std::nullopt;
}

std::string commonest_sizes(const std::map<std::string, std::uint64_t>& sizes) {
  constexpr std::size_t kShown = 4;  // So many fit on a line.
  std::vector<std::pair<std::string, std::uint64_t>> common(sizes.begin(), sizes.end());
  std::ranges::stable_sort(common, std::greater(), [](const auto& size) { return size.second; });
  common.resize(std::min(kShown, common.size()));
  std::string text;
  for (const auto& [size, count] : common)
    text += fmt::format("{}{} ({})", text.empty() ? "" : ", ", size, grouped(count));
  if (sizes.size() > kShown) text += " and " + counted(sizes.size() - kShown, "other size");
  return text;
}

Table counts_table(const InspectionJob& job, Tallies& tallies) {
  Table table{.title = fmt::format("Valid {} input{}", job.puzzle->name(),
                                   job.strict ? ", in the judge's exact format and limits" : ""),
              .text_columns = 2};
  const auto add = [&](const std::string& name, const std::string& value) {
    table.rows.push_back({name, value});
  };
  add("instances", grouped(tallies.count) + " in " + counted(job.files.size(), "file"));
  if (job.puzzle->has_judge()) add("beyond the judge's limits", grouped(tallies.beyond_judge));
  if (!tallies.sizes.contains("")) add("sizes", commonest_sizes(tallies.sizes));
  const Tallies::Repeats repeats = tallies.repeats();
  const std::string example = fmt::format(" (first: instance {} repeats instance {})",
                                          repeats.first + 1, repeats.original + 1);
  add("duplicates up to symmetry", grouped(repeats.count) + (repeats.count > 0 ? example : ""));
  if (tallies.unproven > 0) add("unproven at the time limit", grouped(tallies.unproven));
  if (tallies.has_work()) {
    const VariantInfo& variant = job.puzzle->variant(job.variant);
    const auto work = [&](int percent) { return grouped(tallies.work_percentile(percent)); };
    add(fmt::format("work of {}, in {}", variant.name, variant.work_unit),
        fmt::format("min {}, median {}, p90 {}, p99 {}, max {}", work(0), work(50), work(90),
                    work(99), work(100)));
  }
  return table;
}

Table answers_table(const std::map<int, std::uint64_t>& answers) {
  // The histogram fits on a small terminal.
  constexpr int kRows = 16;
  constexpr std::uint64_t kLongestBar = 40;
  const std::vector<Bin> bins = histogram(answers, kRows);
  const std::uint64_t most = std::ranges::max(bins, {}, &Bin::count).count;
  Table table{.title = "Answers", .text_columns = 2};
  for (const Bin& bin : bins) {
    const std::string bar((bin.count * kLongestBar + most - 1) / most, '#');
    table.rows.push_back({bin.label, bar, grouped(bin.count)});
  }
  return table;
}

/// Lists the mutants that get every answer right, on as many instances as there is time for.
Table missed_mutants(const InspectionJob& job, const Contents& contents, const Workers& workers) {
  const AnyPuzzle& puzzle = *job.puzzle;
  if (contents.mutant_tests.empty())
    return {.title = "The mutants were not run: they need instances within the judge's limits"};
  std::vector<MistakeInfo> missed(puzzle.mistakes().begin(), puzzle.mistakes().end());
  std::vector<char> caught(missed.size());  // Threads cannot share a vector<bool>.
  const Clock::time_point deadline = from_now(Seconds(job.mutant_seconds));
  Progress progress;
  std::size_t tried = 0;
  for (const std::vector<Instances>& test : contents.mutant_tests) {
    const Instances file = puzzle.join(test);
    const std::vector<int> answers = puzzle.answers(file);
    workers.for_each(missed.size(), [&](std::size_t at) {
      if (!puzzle.prints(missed[at], file, answers)) caught[missed[at].index] = 1;
    });
    std::erase_if(missed, [&](const MistakeInfo& mutant) { return caught[mutant.index] != 0; });
    tried += file.size();
    if (missed.empty() || Clock::now() > deadline) break;
    progress.show("running the mutants on instance " + grouped(tried + 1));
  }

  std::string title = fmt::format("Mutants missed: {} of {}", missed.size(), caught.size());
  if (!missed.empty() && tried < contents.tallies.count) {
    title += fmt::format(", by the first {} within the judge's limits", counted(tried, "instance"));
    if (tried < contents.kept_for_mutants) title += ". Time ran out: raise --seconds to try more";
  }
  return summary_table(title, missed);
}

}  // namespace

Status inspect_files(const InspectionJob& job, const Workers& workers) {
  (void)job.puzzle->variant(job.variant);  // An unknown name is refused before any input is read.
  Contents contents;
  for (const std::string& file : job.files) {
    if (const std::optional<std::string> departure = read_contents(job, file, workers, contents)) {
      complain(*departure);
      return Status::failed;
    }
  }
  print(to_text(counts_table(job, contents.tallies)));
  if (!contents.tallies.answers.empty())
    print('\n' + to_text(answers_table(contents.tallies.answers)));
  if (!job.puzzle->mistakes().empty() && job.mutant_seconds > 0)
    print('\n' + to_text(missed_mutants(job, contents, workers)));
  return failed_if(contents.tallies.unproven > 0);
}

}  // namespace puzzlebench
