#pragma once

#include <vector>

#include "tools/benchmark/benchmark.hpp"

namespace sudoku {

/// The results of an earlier run, from its JSON.
class Baseline {
 public:
  /// Throws `Error` if the file is none of `bench --stats`.
  explicit Baseline(const std::string& path);

  /// Its version, date and CPU, as far as it has them.
  const std::string& description() const { return description_; }
  /// The old median, the ratio to it, and "faster" or "slower" if the difference exceeds the spread of both.
  /// Empty if it has no such row.
  std::string compare(const Measurement& row, int repeats) const;

 private:
  std::string description_;
  std::vector<Measurement> rows_;
  int repeats_ = 0;
};

}  // namespace sudoku
