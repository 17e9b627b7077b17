#include "puzzlebench/bench/commands/benchmark_flags.hpp"

#include <array>
#include <string>
#include <string_view>

#include "puzzlebench/core/support/error.hpp"
#include "puzzlebench/core/support/named.hpp"

namespace puzzlebench {
namespace {

constexpr std::string_view kPrefix = "--benchmark_";

constexpr std::array<Named<std::string_view>, 11> kEquivalents{{
    {"filter", "choose with bench's --dataset, --variant, --split and --threads"},
    {"repetitions", "use bench --repetitions N, or --precision PERCENT"},
    {"min_time", "use bench --min-time SECONDS, or --seconds for the whole run"},
    {"out", "use bench -o FILE"},
    {"out_format", "bench -o FILE writes JSON, and report FILE --format csv writes CSV"},
    {"format", "bench -o - prints JSON, and report FILE --format csv prints CSV"},
    {"list_tests", "use the command list"},
    {"enable_random_interleaving", "bench always interleaves at random"},
    {"min_warmup_time", "bench always warms up"},
    {"report_aggregates_only", "bench prints only aggregates, and -o FILE stores them"},
    {"display_aggregates_only", "bench prints only aggregates"},
}};

}  // namespace

void refuse_benchmark_flags(const Words& words) {
  for (const std::string& word : words) {
    if (word == "--") return;
    if (!word.starts_with(kPrefix)) continue;
    const std::string flag = word.substr(0, word.find('='));
    std::string advice = "it has no equivalent; see bench --help";
    for (const auto& [name, equivalent] : kEquivalents) {
      if (name == flag.substr(kPrefix.size())) advice = equivalent;
    }
    throw Error(quote(flag) + " is a flag of Google Benchmark: " + advice);
  }
}

}  // namespace puzzlebench
