// Limits on time and on cores.

#include <unistd.h>

#include <atomic>
#include <ctime>
#include <filesystem>
#include <fstream>
#include <map>
#include <thread>

#include "fixed_instances.hpp"
#include "puzzlebench/core/schedule/quota.hpp"
#include "support.hpp"

namespace puzzlebench::testing {
namespace {

using namespace std::chrono_literals;

constexpr int kLooksBeforeCancelling = 6;

std::atomic<int>& looks() {
  static std::atomic<int> count = 0;
  return count;
}

/// Work stands for time here: these units take a fraction of a second in any plain variant.
template <Puzzle P>
void expect_prompt_end(const InstanceOf<P>& hard) {
  const Workers workers(3);
  for (const Variant<P>& variant : P::variants()) {
    if (variant.role == Role::quickest) continue;
    for (const auto& [name, schedule] : kSchedules) {
      looks() = 0;
      const Plan plan{.schedule = schedule,
                      .cancelled = [] { return ++looks() > kLooksBeforeCancelling; }};
      const OutcomeOf<P> outcome = solve_all<P>(variant, {&hard, 1}, workers, plan)[0];
      EXPECT_FALSE(outcome.proven) << variant.name << ", " << name;
      EXPECT_GT(outcome.work, 0U) << variant.name << ", " << name;
      EXPECT_LT(outcome.work, 100'000U) << variant.name << ", " << name;
    }
  }
}

TEST(Cancelling, EndsEveryPlainVariantWithinAFewLotsOfWork) {
  expect_prompt_end<Bricks>(full_board(1, 16, 16, 16, 2));
  expect_prompt_end<Maze>(maze::Layers{.side = 8});
}

void pause_once(const bricks::Board& /*board*/, Search<bricks::Shots>& search) {
  std::this_thread::sleep_for(1100ms);
  search.add_work(1);
}

TEST(Suspension, CountsAgainstNeitherLimit) {
  const Variant<Bricks> variant{"pause", "", "", pause_once};
  const std::vector boards = small_set<Bricks>(1);
  const Plan plan{.time_limit = 1s, .deadline = from_now(1s)};
  EXPECT_TRUE(solve_all<Bricks>(variant, boards, Workers(), plan)[0].proven);
}

/// Unlike the process's CPU time, this never runs faster than the clock, whatever other threads do.
Seconds thread_cpu_time() {
  std::timespec time{};
  ::clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
}

// On a loaded machine the waits for a core may postpone the deadline, but the computing never does.
TEST(Suspension, IsNotConfusedWithLongStretchesOfComputing) {
  Deadline deadline(from_now(100ms));
  std::this_thread::sleep_for(2ms);
  (void)deadline.passed();
  const Seconds start = thread_cpu_time();
  while (thread_cpu_time() - start < 250ms) {
  }
  EXPECT_TRUE(deadline.passed());
}

/// The quota of a process that sees these groups, and these files under /sys/fs/cgroup.
std::optional<double> quota_with(const std::string& groups,
                                 const std::map<std::string, std::string>& files) {
  namespace fs = std::filesystem;
  const fs::path root = fs::temp_directory_path() / ("quota-" + std::to_string(::getpid()));
  const auto write = [](const fs::path& path, const std::string& text) {
    fs::create_directories(path.parent_path());
    std::ofstream(path) << text << '\n';
  };
  write(root / "proc/self/cgroup", groups);
  for (const auto& [name, text] : files) write(root / "sys/fs/cgroup" / name, text);
  const std::optional<double> cores = cores_in_quota(root);
  fs::remove_all(root);
  return cores;
}

TEST(Quota, IsTheLeastOfAGroupAndItsAncestors) {
  EXPECT_EQ(quota_with("0::/a/b", {{"a/b/cpu.max", "250000 100000"}}), 2.5);
  EXPECT_EQ(quota_with("0::/a/b", {{"a/b/cpu.max", "400000 100000"}, {"a/cpu.max", "5000 10000"}}),
            0.5);
  EXPECT_EQ(quota_with("0::/", {{"cpu.max", "200000 100000"}}), 2);
  EXPECT_EQ(quota_with("0::/a", {{"a/cpu.max", "max 100000"}}), std::nullopt);
}

TEST(Quota, IsReadFromVersion1) {
  const std::string groups = "5:cpuset:/other\n4:cpu,cpuacct:/docker/1f\n0::/";
  const auto in_folder = [&](const std::string& folder, const std::string& time) {
    return quota_with(
        groups, {{folder + "/cpu.cfs_quota_us", time}, {folder + "/cpu.cfs_period_us", "100000"}});
  };
  EXPECT_EQ(in_folder("cpu/docker/1f", "400000"), 4);
  EXPECT_EQ(in_folder("cpu", "150000"), 1.5);
  EXPECT_EQ(in_folder("cpu/docker/1f", "-1"), std::nullopt);
  EXPECT_EQ(in_folder("cpu/other", "100000"), std::nullopt);
}

}  // namespace
}  // namespace puzzlebench::testing
