#pragma once

#include "pipeline/batch/batch.hpp"

namespace sudoku {

/// A 128-bit hash.
struct Fingerprint {
  std::uint64_t low = 0;
  std::uint64_t high = 0;

  bool operator==(const Fingerprint&) const = default;
};

/// It does not depend on the order of the rules, and is the same in every version. `rules` may be null.
Fingerprint fingerprintOf(GridView grid, const RuleSet* rules);

}  // namespace sudoku
