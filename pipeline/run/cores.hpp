#pragma once

#include <filesystem>
#include <optional>

namespace sudoku {

/// The cores that affinity and the cgroup's quota allow.
unsigned availableCores();

/// The tightest quota of this process's cgroups and those above them, in cores. `root` is "/" but in tests.
std::optional<unsigned> cgroupQuota(const std::filesystem::path& root);

}  // namespace sudoku
