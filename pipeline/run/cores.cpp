#include "pipeline/run/cores.hpp"

#include <sched.h>

#include <array>
#include <fstream>

#include "pipeline/support/text.hpp"

namespace sudoku {
namespace {

std::optional<unsigned> readQuota(const std::filesystem::path& group, bool isVersionOne) {
  std::ifstream quotaFile(group / (isVersionOne ? "cpu.cfs_quota_us" : "cpu.max"));
  std::int64_t quota = 0;
  std::int64_t period = 0;
  quotaFile >> quota;
  if (isVersionOne) quotaFile = std::ifstream(group / "cpu.cfs_period_us");
  quotaFile >> period;
  if (quota <= 0 || period <= 0) return std::nullopt;
  return static_cast<unsigned>((quota + period - 1) / period);
}

}  // namespace

std::optional<unsigned> cgroupQuota(const std::filesystem::path& root) {
  std::optional<unsigned> tightest;
  std::ifstream groups(root / "proc/self/cgroup");
  for (std::string line; std::getline(groups, line);) {
    // "0::/path" in version 2, and "4:cpu,cpuacct:/path" in version 1.
    const std::vector<std::string_view> parts = split(line, ':');
    if (parts.size() < 3) continue;
    const bool isVersionOne = std::ranges::count(split(parts[1], ','), "cpu") != 0;
    if (!isVersionOne && !parts[1].empty()) continue;

    const std::filesystem::path mount = root / "sys/fs/cgroup" / (isVersionOne ? "cpu" : "");
    std::filesystem::path group = line.substr(parts[0].size() + parts[1].size() + 2);
    for (bool isTop = false; !isTop; group = group.parent_path()) {
      if (const auto cores = readQuota(mount / group.relative_path(), isVersionOne))
        tightest = std::min(tightest.value_or(*cores), *cores);
      isTop = !group.has_relative_path();
    }
  }
  return tightest;
}

unsigned availableCores() {
  // Room for the 8,192 cores that Linux can have.
  std::array<cpu_set_t, 8> cores{};
  sched_getaffinity(0, sizeof cores, cores.data());
  const auto allowed = static_cast<unsigned>(std::max(CPU_COUNT_S(sizeof cores, cores.data()), 1));
  return std::min(allowed, cgroupQuota("/").value_or(allowed));
}

}  // namespace sudoku
