// Cuts each search into tasks as for 64 cores, and times the tasks one after another. All the work
// over the longest chain of it is a bound on the speedup. It is no measurement on 64 cores.

#include <fmt/format.h>

#include "puzzlebench/bench/commands/inputs.hpp"
#include "puzzlebench/bench/terminal/output.hpp"
#include "puzzlebench/bench/terminal/table.hpp"
#include "puzzlebench/core/schedule/profile.hpp"
#include "puzzlebench/core/schedule/solve.hpp"

namespace puzzlebench {
namespace {

class AsIfManyCores final : public TaskRunner {
 public:
  static constexpr std::size_t kCores = 64;

  [[nodiscard]] std::size_t wanted_tasks() const override {
    return kCores * ScheduledRunner::kTasksPerThread;
  }
  [[nodiscard]] bool has_idle_worker() const override { return true; }
};

template <Puzzle P>
Table measure(const Variant<P>& variant, const std::string& dataset) {
  Table table{
      fmt::format("{} on {}, cut as for {} cores", variant.name, dataset, AsIfManyCores::kCores),
      {"instance", "tasks", "all work", "longest chain", "bound on speedup"}};
  const Workers alone;
  for (const InstanceOf<P>& instance : open_dataset<P>(dataset, alone).instances) {
    Profile profile(alone, Schedule::search);
    AsIfManyCores runner;
    profile.observe(runner, [&](TaskRunner& timed) {
      (void)solve_on<P>(timed, variant, instance, Detail::answer);
    });
    table.rows.push_back({grouped(table.rows.size() + 1), grouped(profile.tasks()),
                          duration(profile.total().count()),
                          duration(profile.critical_path().count()),
                          rounded(profile.total() / profile.critical_path()) + 'x'});
  }
  return table;
}

}  // namespace
}  // namespace puzzlebench

int main(int argc, char** argv) try {
  using namespace puzzlebench;
  if (argc != 4) throw Error("usage: task_sizes PUZZLE VARIANT NAME|FILE");
  print(to_text(with_puzzle(
      argv[1], [&]<Puzzle P>(P) { return measure<P>(variant_named<P>(argv[2]), argv[3]); })));
} catch (const std::exception& error) {
  puzzlebench::complain(error.what());
  return 2;
}
