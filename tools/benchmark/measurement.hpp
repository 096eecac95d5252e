#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace sudoku {

/// One thing, timed several times. Rates are in records a second.
struct Measurement {
  std::string workload;
  /// "solve" (the first solution), "count" (uniqueness), "rate", "grids" or "generate".
  std::string task;
  /// "kernel", "memory" (array to array), "file" (file to file), or what the slowest serial stage of a real
  /// run would pass by itself: "serial-null" or "serial-file".
  std::string scope;
  unsigned threads = 1;
  std::size_t records = 0;
  /// Of one run.
  std::uint64_t guesses = 0;
  double best = 0;
  double median = 0;
  double worst = 0;
  /// For "file": with this many cores, the serial stages would be the limit.
  std::optional<double> ceilingToNull = {};
  std::optional<double> ceilingToFile = {};
  /// Of the median, over that of the first thread count.
  std::optional<double> speedUp = {};

  bool isSameTask(const Measurement& other) const {
    return workload == other.workload && task == other.task && scope == other.scope;
  }
  double spread() const { return (best - worst) / median; }
};

}  // namespace sudoku
