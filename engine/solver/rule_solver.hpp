#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "engine/constraints/constraints.hpp"
#include "engine/core/candidates.hpp"
#include "engine/solver/lanes/lane_rules.hpp"
#include "sudoku/solve.hpp"

namespace sudoku {

/// Solves one puzzle at a time under any rules, from tables that it compiles once. A search leaves it
/// unchanged, so threads may share one. The engine must outlive it.
class RuleSolver {
 public:
  explicit RuleSolver(const ValidationEngine& engine);

  /// What a search hands over besides its result, where a place is given.
  struct Outputs {
    Grid* first = nullptr;
    std::vector<Grid>* all = nullptr;
    /// On reaching the limit, the branches that are left unsearched, the smallest first.
    std::vector<Candidates>* open = nullptr;
  };

  SearchResult search(const Candidates& start, const SearchLimits& limits, Grid* solution = nullptr) const {
    return search(start, limits, Outputs{solution});
  }
  /// If there is a `guide`, a guess takes the first candidate from its digit upwards.
  SearchResult search(const Candidates& start, const SearchLimits& limits, const Outputs& outputs,
                      const Grid* guide = nullptr) const;

  const Constraints& constraints() const { return constraints_; }
  /// Null if the lanes cannot search under these rules.
  const LaneRules* laneRules() const { return laneRules_ ? &*laneRules_ : nullptr; }

 private:
  friend class RuleSearch;

  Constraints constraints_;
  std::optional<LaneRules> laneRules_;
  /// The first 64 houses, and one bit for each of them by cell. Any others still act as exclusions.
  std::vector<CellSet> houses_;
  PerCell<std::uint64_t> housesOf_{};
  Constraints::Pruners pruners_;
  /// One bit for each pruner, by the cells in its scope; 64 pruners to an entry.
  std::vector<PerCell<std::uint64_t>> prunersOf_;
  /// Until failures have taught better, the search prefers the cells of many small scopes.
  PerCell<float> firstWeights_{};
};

const RuleSolver& classicRuleSolver();

}  // namespace sudoku
