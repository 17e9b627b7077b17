// Every command and flag of the program.

#include <limits>
#include <memory>

#include "puzzlebench/bench/cli/command.hpp"
#include "puzzlebench/bench/cli/values.hpp"
#include "puzzlebench/bench/terminal/lists.hpp"
#include "puzzlebench/generators/datasets/recipes.hpp"
#include "puzzlebench/generators/mining/miner.hpp"

namespace puzzlebench {
namespace {

using namespace values;
using enum Value::Count;
using Flags = std::vector<Flag>;

constexpr bool kRequired = true;
constexpr int kMostThreads = 1024;
constexpr double kMostSeconds = 1e7;
constexpr std::uint64_t kAny = std::numeric_limits<std::uint64_t>::max();

Words names_in(const auto& table) {
  Words names;
  for (const auto& row : table) names.emplace_back(row.name);
  return names;
}

/// The names in a table that each puzzle has, without repeats.
Words names_across_puzzles(const auto& table_of) {
  Words names;
  for_each_puzzle([&](auto puzzle) {
    for (const auto& row : table_of(puzzle)) {
      if (std::ranges::count(names, row.name) == 0) names.emplace_back(row.name);
    }
  });
  return names;
}

Flag puzzle(std::string& target, bool required = true) {
  const Words names = names_in(kPuzzles);
  return {"PUZZLE", closed(text("", target, names)), fmt::to_string(fmt::join(names, " or ")),
          required};
}

Flag files(Words& target) {
  return {"FILE", texts("FILE", many, target), "files of instances; none, or -, is standard input"};
}

Flag threads(int& target) {
  return {"--threads", number("N", target, 1, kMostThreads),
          "threads to use (default: every usable core)"};
}

Flag output(std::string& target, const std::string& what) {
  return {"-o,--output", text("FILE", target), "write " + what + " here, not to standard output"};
}

Flag seed(auto& target, const std::string& help = "the seed") {
  return {"--seed", number("S", target, 0, kAny), help};
}

Value seconds(auto& target, double least = 1e-6) {
  return number("SECONDS", target, least, kMostSeconds);
}

Flag patience(double& target) {
  return {"--time-limit", seconds(target), "how long to try to generate one instance"};
}

/// The family, and the sizes and densities of every puzzle.
Flags request(Request& target) {
  const auto families = []<Puzzle P>(P) { return kit<P>().families; };
  Flags flags{{"--family", text("F", target.family, names_across_puzzles(families)),
               "the kind of instance; 'list' shows each with its defaults"},
              seed(target.seed)};
  for_each_puzzle([&]<Puzzle P>(P) {
    for (const Parameter& parameter : kit<P>().parameters) {
      const std::string name(parameter.name);
      const auto take = [&target, name](const std::string& value) {
        target.arguments[name] = value;
      };
      flags.push_back({"--" + name,
                       {parameter.unit == Unit::share ? "SHARE[..SHARE]" : "N[..N]", one, take},
                       fmt::format("{}: {}", P::name, parameter.summary)});
    }
  });
  return flags;
}

class Definitions {
 public:
  explicit Definitions(const Catalog& catalog)
      : variants_(names_across_puzzles([&]<Puzzle P>(P) { return catalog.variants<P>(); })) {}

  [[nodiscard]] Flags flags(SolveOptions& to) const {
    return {
        puzzle(to.puzzle),
        files(to.files),
        variant(to.variant, "the solver"),
        threads(to.threads),
        {"--split", choice(to.split, {"auto", "instances", "search"}),
         "what threads share out: instances, one instance's search, or both"},
        {"--format", choice(to.format, {"judge", "jsonl"}), "jsonl adds a solution to each answer"},
        {"--show", on(to.show), "draw each solution"},
        {"--time-limit", seconds(to.time_limit), "give up on an instance after this long"},
        output(to.output, "the answers"),
    };
  }

  [[nodiscard]] static Flags flags(GenerateOptions& to) {
    return Flags{puzzle(to.puzzle), {"--count", number("N", to.count, 1, kMaxCount), "how many"}} +
           request(to.request) +
           Flags{
               {"--answer", text("LO..HI", to.request.answers), "only instances with such answers"},
               {"--shard", shard(to.shard), "write only the I-th of N consecutive slices"},
               patience(to.time_limit),
               threads(to.threads),
               output(to.output, "the instances"),
           };
  }

  [[nodiscard]] Flags flags(MineOptions& to) const {
    return Flags{
               puzzle(to.puzzle),
               {"--goal", choice(to.goal, names_in(kGoals)), "what to make large", kRequired},
               variant(to.variant, "the solver whose answer or work is the score"),
               {"--steps", number("N", to.steps, 1, kAny), "try this many edits, reproducibly"},
               {"--seconds", seconds(to.seconds), "or search for this long (default: 10)"},
               {"--count", number("N", to.count, 1, 1000),
                "keep an instance at each of N best scores"},
           } +
           request(to.start) +
           Flags{
               {"--shard", shard(to.shard), "be the I-th of N independent searches"},
               patience(to.time_limit),
               threads(to.threads),
               output(to.output, "the best"),
           };
  }

  [[nodiscard]] static Flags flags(SuiteOptions& to) {
    return {puzzle(to.puzzle),
            seed(to.seed),
            threads(to.threads),
            {"-o,--output", text("DIR", to.output), "a new or empty folder", kRequired}};
  }

  [[nodiscard]] Flags flags(InspectOptions& to) const {
    return {
        puzzle(to.puzzle),
        files(to.files),
        {"--strict", on(to.strict), "demand the judge's exact format and limits"},
        variant(to.variant, "the solver whose work is counted"),
        {"--time-limit", seconds(to.time_limit), "give up on an instance after this long"},
        threads(to.threads),
    };
  }

  [[nodiscard]] static Flags flags(DatasetsOptions& to) {
    return {
        {"NAME", texts("NAME", many, to.names), "the data sets to make; none is all of them"},
        {"--recipes", text("FILE", to.recipes), "your own recipes, instead of the built-in ones"},
        patience(to.time_limit),
        threads(to.threads),
        {"-o,--output", text("DIR", to.output),
         "keep each as DIR/NAME.txt; without it, only verify"},
    };
  }

  [[nodiscard]] static Flags flags(JudgeOptions& to) {
    return {
        puzzle(to.puzzle),
        {"--seconds", seconds(to.seconds, 0), "how long to try fresh instances after the suite"},
        seed(to.seed, "the seed (default: a new one, which is printed)"),
        {"--dataset", texts("NAME|FILE...", many, to.datasets),
         "try only these data sets or files"},
        {"--time-limit", seconds(to.time_limit), "for one run (default: the judge's)"},
        {"--memory-limit", number("MB", to.memory_limit, 1, 1 << 20),
         "for one run (default: the judge's)"},
        {"--shrink-seconds", seconds(to.shrink_seconds, 0), "how long to shrink a failure"},
        {"--save", text("FILE", to.save), "write the failing input here"},
        {"--format", choice(to.format, {"text", "jsonl"}), "jsonl is one line, for scripts"},
        threads(to.threads),
    };
  }

  [[nodiscard]] Flags flags(BenchOptions& to) const {
    return Flags{puzzle(to.puzzle, !kRequired)} + measuring(to) +
           Flags{
               {"--threads", numbers(to.threads, 1, kMostThreads),
                "thread counts (default: 1, 2, 4 and so on, up to every usable core)"},
               {"--split", closed(texts("S,...", commas, to.splits, names_in(kSchedules))),
                "schedules: instances, search or auto; serial is always run"},
               {"--grain", numbers(to.grains, 1, 1 << 30), "grain sizes of the parallel loops"},
               {"--partitioner",
                closed(texts("P,...", commas, to.partitioners, names_in(kPartitioners))),
                "oneTBB partitioners: simple, auto, static or affinity"},
               {"--weak", on(to.weak), "weak scaling: a copy of the data set for each thread"},
           };
  }

  [[nodiscard]] Flags flags(CompareOptions& to) const {
    return Flags{puzzle(to.puzzle),
                 {"--program", texts("NAME=COMMAND", many, to.programs),
                  "a program that speaks the judge's format; may be repeated"}} +
           measuring(to);
  }

  [[nodiscard]] static Flags flags(ReportOptions& to) {
    return {
        {"RUN.json", text("FILE", to.run), "a run of bench or compare", kRequired},
        {"--format", choice(to.format, {"html", "markdown", "csv"}),
         "the format (default: as the output's extension says, or else markdown)"},
        {"--charts", text("DIR", to.charts),
         "markdown: write the charts here as SVG, and show them"},
        output(to.output, "the report"),
    };
  }

  [[nodiscard]] static Flags flags(DiffOptions& to) {
    return {
        {"OLD.json", text("FILE", to.old_run), "the earlier run", kRequired},
        {"NEW.json", text("FILE", to.new_run), "the later run", kRequired},
        {"--threshold", number("PERCENT", to.threshold, 0, 1e6), "the slowdown that is tolerated"},
    };
  }

  [[nodiscard]] static Flags flags(ListOptions& to) {
    return {puzzle(to.puzzle, !kRequired),
            {"--mistakes", on(to.mistakes), "list the known mistakes instead"}};
  }

  template <class Options>
  [[nodiscard]] Command command(std::string name, std::string summary, std::string example) const {
    const auto options = std::make_shared<Options>();
    Command command{std::move(name), std::move(summary), std::move(example), flags(*options),
                    [options](const Invocation& invocation) { return run(*options, invocation); }};
    if constexpr (requires { options->command; }) command.after_dashes = &options->command;
    return command;
  }

 private:
  [[nodiscard]] Flag variant(std::string& target, const std::string& help) const {
    return {"--variant", text("V", target, variants_), help};
  }

  [[nodiscard]] Flags measuring(MeasureOptions& to) const {
    return {
        {"--dataset", texts("NAME|FILE", many, to.datasets),
         "a data set from 'list', or a file; may be repeated"},
        {"--variant", texts("V,...", commas, to.variants, variants_),
         "the variants (default: all)"},
        {"--repetitions", number("N", to.repetitions, 1, 1000), "measurements of each"},
        {"--min-time", seconds(to.min_time, 0), "repeat a quick pass to fill this much time"},
        {"--time-limit", seconds(to.time_limit), "for one pass over a data set"},
        {"--sample", number("N", to.sample, 1, kMaxCount),
         "where a solver runs out of time, compare all on the first N instances"},
        {"--resume", on(to.resume), "do only what the run in --output still lacks"},
        {"-o,--output", text("FILE", to.output), "store the run here, as it goes"},
    };
  }

  Words variants_;
};

}  // namespace

std::vector<Command> define_commands(const Catalog& catalog) {
  const Definitions define(catalog);
  return {
      define.command<SolveOptions>("solve", "Solve instances exactly",
                                   "solve bricks boards.txt --show"),
      define.command<GenerateOptions>("generate", "Write seeded instances of a family",
                                      "generate maze --count 50 --answer 18..20 -o mazes.txt"),
      define.command<MineOptions>("mine", "Search for the largest answer or the most work",
                                  "mine maze --goal answer --seconds 30 -o long.txt"),
      define.command<SuiteOptions>("suite", "Write a test set that fails wrong programs",
                                   "suite bricks -o tests"),
      define.command<InspectOptions>("inspect", "Validate instances and describe them",
                                     "inspect bricks --strict tests/*.in"),
      define.command<DatasetsOptions>("datasets", "Make named data sets and verify their checksums",
                                      "datasets --recipes my-recipes.json -o data"),
      define.command<JudgeOptions>("judge",
                                   "Test a program, and shrink an input that it gets wrong",
                                   "judge maze --save failing.txt -- python3 solution.py"),
      define.command<BenchOptions>("bench", "Measure serial against parallel throughput",
                                   "bench maze --variant reference,fast -o run.json"),
      define.command<CompareOptions>("compare", "Rank variants and programs on the same instances",
                                     "compare bricks --program mine=./a.out"),
      define.command<ReportOptions>("report", "Turn a run into HTML, Markdown or CSV",
                                    "report run.json -o run.html"),
      define.command<DiffOptions>("diff", "Find significant slowdowns between two runs",
                                  "diff before.json after.json --threshold 10"),
      define.command<ListOptions>("list", "List variants, families and data sets", "list maze"),
  };
}

}  // namespace puzzlebench
