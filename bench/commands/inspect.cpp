#include <fmt/format.h>

#include "puzzlebench/bench/commands/commands.hpp"
#include "puzzlebench/bench/commands/inputs.hpp"
#include "puzzlebench/bench/terminal/histogram.hpp"
#include "puzzlebench/bench/terminal/output.hpp"
#include "puzzlebench/bench/terminal/table.hpp"
#include "puzzlebench/core/schedule/stream.hpp"
#include "puzzlebench/generators/datasets/census.hpp"
#include "puzzlebench/generators/datasets/strict.hpp"
#include "puzzlebench/generators/suites/suite.hpp"

namespace puzzlebench {
namespace {

/// The known mistakes are as slow as plain search, so they meet only this many instances.
constexpr std::size_t kMostTriedOnMistakes = 2000;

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

template <Puzzle P>
class InspectCommand {
 public:
  InspectCommand(const InspectOptions& options, const Catalog& catalog)
      : options_(options),
        variant_(catalog.find<P>(options.variant)),
        workers_(Workers::of(threads_for(options.threads))) {}

  Status run() {
    for (const std::string& file : files_or_stdin(options_.files)) {
      if (const std::optional<std::string> departure = take_file(file)) {
        complain(*departure);
        return Status::failed;
      }
    }
    std::string text = to_text(summary());
    if (!census_.answers.empty()) text += '\n' + to_text(answers_table(census_.answers));
    print(text + '\n' + to_text(missed_mistakes()));
    return failed_if(census_.unproven > 0);
  }

 private:
  struct Part {
    Census<P> census;
    std::vector<InstanceOf<P>> instances;
  };

  /// Returns how the file departs from the judge's form, if that is demanded and it does.
  std::optional<std::string> take_file(const std::string& file) {
    const Source source = open_source(file);
    std::string start;
    Reader<P> reader = open_instances<P>({source.name, [&](std::span<char> buffer) {
                                            const std::size_t size = source.read(buffer);
                                            if (start.size() < kStrictBytes)
                                              start.append(buffer.data(), size);
                                            return size;
                                          }});
    std::vector<InstanceOf<P>> first;
    std::vector<InstanceOf<P>>& tried = for_mistakes_.emplace_back();
    Progress progress;
    BatchStream<P, Part>::run(
        reader, workers_, [&](const Batch<P>& batch, Part& part) { part = examine(batch); },
        [&](Part& part) {
          census_.append(part.census);
          for (const InstanceOf<P>& instance : part.instances) {
            if (first.size() <= P::judge.cases_per_file) first.push_back(instance);
            if (tried_ == kMostTriedOnMistakes || P::beyond_judge(instance)) continue;
            tried.push_back(instance);
            ++tried_;
          }
          if (progress.due()) progress.show(counted(census_.count, "instance"));
        });
    if (!options_.strict) return std::nullopt;
    const auto departure = first_departure<P>(start, first, reader.count());
    return departure ? std::optional(source.name + ":" + *departure) : std::nullopt;
  }

  [[nodiscard]] static bool passes_a_limit(const Batch<P>& batch) {
    return batch.first + batch.instances.size() > P::judge.cases_per_file ||
           std::ranges::any_of(batch.instances, [](const InstanceOf<P>& instance) {
             return P::beyond_judge(instance).has_value();
           });
  }

  [[nodiscard]] Part examine(const Batch<P>& batch) const {
    Part part{.instances = {batch.instances.begin(), batch.instances.end()}};
    if (options_.strict && passes_a_limit(batch)) return part;  // Its answers will not be shown.
    const auto outcomes = solve_all<P>(variant_, batch.instances, workers_,
                                       {.time_limit = Seconds(options_.time_limit)});
    for (std::size_t at = 0; at < outcomes.size(); ++at)
      part.census.add(batch.instances[at], outcomes[at]);
    return part;
  }

  Table summary() {
    Table table{
        .title = fmt::format("Valid {} input{}", P::name,
                             options_.strict ? ", in the judge's exact format and limits" : ""),
        .text_columns = 2};
    table.rows.push_back(
        {"instances", grouped(census_.count) + " in " + counted(for_mistakes_.size(), "file")});
    table.rows.push_back({"beyond the judge's limits", grouped(census_.beyond_judge)});
    table.rows.push_back({"sizes", sizes_text(census_.sizes)});
    const auto repeats = census_.repeats();
    table.rows.push_back(
        {"duplicates up to symmetry",
         repeats.count == 0
             ? "0"
             : fmt::format("{} (first: instance {} repeats instance {})", grouped(repeats.count),
                           repeats.first + 1, repeats.original + 1)});
    if (census_.unproven > 0) {
      table.rows.push_back({"unproven at the time limit", grouped(census_.unproven)});
    }
    if (!census_.answers.empty()) {
      const auto work = [&](int percent) { return grouped(census_.work_percentile(percent)); };
      table.rows.push_back({fmt::format("work of {} ({})", variant_.name, variant_.work_unit),
                            fmt::format("least {}, median {}, p90 {}, p99 {}, most {}", work(0),
                                        work(50), work(90), work(99), work(100))});
    }
    return table;
  }

  [[nodiscard]] Table missed_mistakes() const {
    if (tried_ == 0) return {"Known mistakes were not tried: they need the judge's limits"};
    std::vector<Test<P>> tests;
    tests.reserve(for_mistakes_.size());
    for (const auto& cases : for_mistakes_) tests.push_back({"", cases});
    const std::span<const Mistake<P>> mistakes = kit<P>().mistakes;
    std::vector<char> caught(mistakes.size());
    Progress progress;
    std::atomic<int> done = 0;
    workers_.for_each(mistakes.size(), [&](std::size_t at) {
      caught[at] =
          std::ranges::any_of(tests, [&](const auto& test) { return test.fails(mistakes[at]); });
      progress.show("trying the known mistakes", ++done / static_cast<double>(mistakes.size()));
    });

    Table table{.text_columns = 2};
    for (std::size_t at = 0; at < mistakes.size(); ++at) {
      if (caught[at] != 0) continue;
      table.rows.push_back({std::string(mistakes[at].name), std::string(mistakes[at].summary)});
    }
    table.title =
        fmt::format("Known mistakes missed: {} of {}", table.rows.size(), mistakes.size());
    if (tried_ < census_.count) {
      table.title +=
          fmt::format(", by the first {} within the judge's limits", counted(tried_, "instance"));
    }
    return table;
  }

  const InspectOptions& options_;
  const Variant<P>& variant_;
  Workers workers_;
  Census<P> census_;
  std::vector<std::vector<InstanceOf<P>>> for_mistakes_;  // By file.
  std::size_t tried_ = 0;
};

}  // namespace

Status run(const InspectOptions& options, const Invocation& invocation) {
  return with_puzzle(options.puzzle, [&]<Puzzle P>(P) {
    return InspectCommand<P>(options, invocation.catalog).run();
  });
}

}  // namespace puzzlebench
