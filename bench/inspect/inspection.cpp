#include "puzzlebench/bench/inspect/inspection.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "puzzlebench/bench/inspect/histogram.hpp"
#include "puzzlebench/bench/puzzle/datasets.hpp"
#include "puzzlebench/bench/terminal/figures.hpp"
#include "puzzlebench/bench/terminal/table.hpp"
#include "puzzlebench/bench/terminal/terminal.hpp"
#include "puzzlebench/generators/datasets/strict.hpp"

namespace puzzlebench {
namespace {

/// More than a suite has, and more than the known mistakes get through in a few seconds.
constexpr std::size_t kMostTriedOnMistakes = 10'000;

std::string sizes_text(const std::map<std::string, std::uint64_t>& sizes) {
  constexpr std::size_t kShown = 4;
  std::vector<std::pair<std::string, std::uint64_t>> common(sizes.begin(), sizes.end());
  std::ranges::stable_sort(common, std::greater(), [](const auto& size) { return size.second; });
  std::string text;
  for (std::size_t at = 0; at < std::min(kShown, common.size()); ++at) {
    text +=
        fmt::format("{}{} ({})", at == 0 ? "" : ", ", common[at].first, grouped(common[at].second));
  }
  if (common.size() > kShown) text += " and " + counted(common.size() - kShown, "other size");
  return text;
}

Table answers_table(const std::map<int, std::uint64_t>& answers) {
  constexpr int kRows = 16;
  constexpr std::uint64_t kBar = 40;
  const std::vector<Bin> bins = histogram(answers, kRows);
  const std::uint64_t most = std::ranges::max(bins, {}, &Bin::count).count;
  Table table{.title = "Answers", .text_columns = 2};
  for (const Bin& bin : bins) {
    table.rows.push_back(
        {bin.label, std::string((bin.count * kBar + most - 1) / most, '#'), grouped(bin.count)});
  }
  return table;
}

}  // namespace

struct Inspection::Part {
  Tallies census;
  Instances instances;
};

Inspection::Part Inspection::examine(std::uint64_t first, const Instances& batch) const {
  const AnyPuzzle& puzzle = setup_.puzzle;
  Part part{.instances = puzzle.join({&batch, 1})};
  std::vector<bool> beyond(batch.size());
  for (std::size_t at = 0; at < batch.size(); ++at) {
    beyond[at] = puzzle.beyond_judge(batch[at]).has_value();
  }
  if (setup_.strict && (first + batch.size() > puzzle.judge_limits().cases_per_file ||
                        std::count(beyond.begin(), beyond.end(), true) > 0)) {
    return part;  // Its answers will not be shown.
  }
  const std::vector<Result> results =
      puzzle.solve(setup_.variant, batch, setup_.workers, {.time_limit = setup_.time_limit});
  for (std::size_t at = 0; at < batch.size(); ++at) {
    part.census.add_shape(puzzle.size_label(batch[at]), puzzle.canonical_text(batch[at]),
                          beyond[at]);
    const auto [answer, proven, work, cut_off] = results[at];
    part.census.add_outcome(proven, answer, work, cut_off);
  }
  return part;
}

std::optional<std::string> Inspection::take_file(const std::string& path) {
  const AnyPuzzle& puzzle = setup_.puzzle;
  const std::size_t per_file =
      setup_.strict || puzzle.has_judge() ? puzzle.judge_limits().cases_per_file : 1;
  const Source source = open_source(path);
  // Only a strict check needs the text itself. Workers cannot read a wrapped source in parallel.
  std::string start;
  const auto read_and_keep = [&](std::span<char> buffer) {
    const std::size_t size = source.read(buffer);
    if (start.size() < kStrictBytes) start.append(buffer.data(), size);
    return size;
  };
  std::vector<Instances> first;
  std::vector<Instances> within;
  std::uint64_t count = 0;
  Progress progress;
  const auto take_part = [&](std::any& product) {
    const Part& part = std::any_cast<Part&>(product);
    census_.append(part.census);
    for (std::size_t at = 0; at < part.instances.size(); ++at, ++count) {
      const Instances one = part.instances[at];
      if (first.size() <= per_file) first.push_back(one);
      if (kept_for_mistakes_ == kMostTriedOnMistakes || puzzle.beyond_judge(one)) continue;
      within.push_back(puzzle.join({&one, 1}));
      ++kept_for_mistakes_;
    }
    if (progress.due()) progress.show(counted(census_.count, "instance"));
  };
  const auto reader =
      puzzle.open(setup_.strict ? Source{source.name, read_and_keep, source.interactive} : source);
  reader->stream(
      setup_.workers,
      [&](std::uint64_t before, const Instances& batch, std::any& product) {
        product = examine(before, batch);
      },
      take_part);
  remark_on(*reader, source.name);

  ++files_;
  for (std::size_t at = 0; at < within.size(); at += per_file) {
    for_mistakes_.push_back(
        puzzle.join(std::span(within).subspan(at, std::min(per_file, within.size() - at))));
  }
  if (!setup_.strict) return std::nullopt;
  const auto departure = puzzle.first_departure(start, puzzle.join(first), count);
  return departure ? std::optional(source.name + ":" + *departure) : std::nullopt;
}

std::string Inspection::summary() {
  Table table{.title = fmt::format("Valid {} input{}", setup_.puzzle.name(),
                                   setup_.strict ? ", in the judge's exact format and limits" : ""),
              .text_columns = 2};
  table.rows.push_back({"instances", grouped(census_.count) + " in " + counted(files_, "file")});
  if (setup_.puzzle.has_judge()) {
    table.rows.push_back({"beyond the judge's limits", grouped(census_.beyond_judge)});
  }
  if (!census_.sizes.contains("")) table.rows.push_back({"sizes", sizes_text(census_.sizes)});
  const Tallies::Repeats repeats = census_.repeats();
  table.rows.push_back(
      {"duplicates up to symmetry",
       repeats.count == 0
           ? "0"
           : fmt::format("{} (first: instance {} repeats instance {})", grouped(repeats.count),
                         repeats.first + 1, repeats.original + 1)});
  if (!all_proven())
    table.rows.push_back({"unproven at the time limit", grouped(census_.unproven)});
  if (census_.answers.empty()) return to_text(table);
  const auto work = [&](int percent) { return grouped(census_.work_percentile(percent)); };
  if (census_.has_work()) {
    table.rows.push_back(
        {fmt::format("work of {} ({})", setup_.variant.name, setup_.variant.work_unit),
         fmt::format("least {}, median {}, p90 {}, p99 {}, most {}", work(0), work(50), work(90),
                     work(99), work(100))});
  }
  return to_text(table) + '\n' + to_text(answers_table(census_.answers));
}

std::string Inspection::missed_mistakes(Seconds time) const {
  const AnyPuzzle& puzzle = setup_.puzzle;
  if (for_mistakes_.empty()) return "Known mistakes were not tried: they need the judge's limits\n";
  std::vector<const MistakeInfo*> missed;
  for (const MistakeInfo& mistake : puzzle.mistakes()) missed.push_back(&mistake);
  const Clock::time_point deadline = from_now(time);
  Progress progress;
  std::size_t tried = 0;
  for (const Instances& file : for_mistakes_) {
    const std::vector<int> answers = puzzle.answers(file);
    setup_.workers.for_each(missed.size(), [&](std::size_t at) {
      if (!puzzle.prints(*missed[at], file, answers)) missed[at] = nullptr;
    });
    std::erase(missed, nullptr);
    tried += file.size();
    if (missed.empty() || Clock::now() > deadline) break;
    progress.show("trying the known mistakes on instance " + grouped(tried + 1));
  }

  Table table{.title = fmt::format("Known mistakes missed: {} of {}", missed.size(),
                                   puzzle.mistakes().size()),
              .text_columns = 2};
  for (const MistakeInfo* mistake : missed) {
    table.rows.push_back({std::string(mistake->name), std::string(mistake->summary)});
  }
  if (!missed.empty() && tried < census_.count) {
    table.title +=
        fmt::format(", by the first {} within the judge's limits{}", counted(tried, "instance"),
                    tried < kept_for_mistakes_ ? " (raise --seconds to try more)" : "");
  }
  return to_text(table);
}

}  // namespace puzzlebench
