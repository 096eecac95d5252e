#pragma once

#include <vector>

#include "engine/rules/constraints.hpp"
#include "sudoku/rules.hpp"

namespace sudoku {

/// No digit repeats in a cage, and its digits add up to its sum. Cages may overlap and leave gaps.
class KillerValidator final : public DeclaringValidator {
 public:
  explicit KillerValidator(std::vector<Cage> cages) : cages_(std::move(cages)) {}

  std::string_view name() const override { return "killer"; }

  /// The repeats in each cage, and all filled cells of a cage whose sum is wrong or out of reach.
  CellSet findConflicts(const Grid& grid) const override;
  bool declare(Constraints& constraints) const override;

 private:
  std::vector<Cage> cages_;
};

}  // namespace sudoku
