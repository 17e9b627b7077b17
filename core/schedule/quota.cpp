#include "puzzlebench/core/schedule/quota.hpp"

#include <algorithm>
#include <fstream>
#include <limits>

namespace puzzlebench {
namespace {

constexpr double kNoQuota = std::numeric_limits<int>::max();

/// A group without a quota has "max" in version 2, and -1 in version 1.
double quota_of(const std::string& group, bool version_2) {
  double time = 0;
  double period = 0;
  if (version_2) {
    std::ifstream(group + "/cpu.max") >> time >> period;
  } else {
    std::ifstream(group + "/cpu.cfs_quota_us") >> time;
    std::ifstream(group + "/cpu.cfs_period_us") >> period;
  }
  return time > 0 && period > 0 ? time / period : kNoQuota;
}

/// A container may see its own group at the mount point, whatever its path: that is tried last.
double least_quota(const std::string& mount, std::string path, bool version_2) {
  double least = quota_of(mount + path, version_2);
  while (path.size() > 1 && path.starts_with('/')) {
    path.erase(path.rfind('/'));
    least = std::min(least, quota_of(mount + path, version_2));
  }
  return least;
}

}  // namespace

std::optional<double> cores_in_quota(const std::string& root) {
  const std::string mount = root + "/sys/fs/cgroup";
  std::ifstream groups(root + "/proc/self/cgroup");
  double least = kNoQuota;
  std::string number;
  std::string controllers;
  std::string path;
  while (std::getline(groups, number, ':') && std::getline(groups, controllers, ':') &&
         std::getline(groups, path)) {
    if (controllers.empty()) {
      least = std::min(least, least_quota(mount, path, true));
    } else if ((',' + controllers + ',').find(",cpu,") != std::string::npos) {
      least = std::min(least, least_quota(mount + "/cpu", path, false));
    }
  }
  if (least >= kNoQuota) return std::nullopt;
  return least;
}

}  // namespace puzzlebench
