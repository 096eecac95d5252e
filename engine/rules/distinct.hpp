#pragma once

#include <span>
#include <vector>

#include "engine/rules/constraints.hpp"

namespace sudoku {

/// The cells of `group` whose digit appears in it more than once.
CellSet findRepeats(const Grid& grid, CellSet group);

/// The base of every rule that only says "the cells of each of these groups differ".
class DistinctValidator : public DeclaringValidator {
 public:
  CellSet findConflicts(const Grid& grid) const final;
  bool declare(Constraints& constraints) const final;

 protected:
  /// A group of nine is a house, named by `houseLetter` and its number.
  explicit DistinctValidator(std::span<const CellSet> groups, char houseLetter = 'H', int firstNumber = 1)
      : groups_(groups.begin(), groups.end()), houseLetter_(houseLetter), firstNumber_(firstNumber) {}

 private:
  std::vector<CellSet> groups_;
  char houseLetter_;
  int firstNumber_;
};

/// Every pair of cells that lie `rows` and `columns` apart, or `columns` and `rows`.
std::vector<CellSet> pairsApart(int rows, int columns);

}  // namespace sudoku
