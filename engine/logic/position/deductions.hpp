#pragma once

#include <span>
#include <vector>

#include "engine/constraints/derived_sums.hpp"
#include "engine/logic/position/technique.hpp"

namespace sudoku {

/// What a person can work out from one mark, or from the sum of some houses.
struct Deduction {
  Technique technique;
  /// None for a house sum, for linked pairs, or for a rule that declares nothing.
  MarkSource source = {};
  /// They run until nothing changes. A house sum has none: it gets one for the cells that are still open.
  Constraints::Pruners pruners = {};
  /// A mark that is a sum has only the first member.
  HouseSum derived = {};
  /// Of linked pairs: the two, whose first cell is the same.
  std::array<Sourced<CellPair>, 2> pairs = {};
  /// For a rule that declares nothing.
  const Validator* validator = nullptr;
};

/// The deductions that some rules offer beyond their houses. The constraints must outlive it.
class Deductions {
 public:
  /// It leaves out some that cannot rate `ceiling` or less.
  Deductions(const Constraints& constraints, int ceiling);

  const Constraints& constraints() const { return constraints_; }
  std::span<const Deduction> all() const { return all_; }
  /// The cells of each.
  std::span<const CellSet> scopes() const { return scopes_; }
  /// The cells of cages, lines and signs, in which a person notes the candidates in any case.
  CellSet markedCells() const { return markedCells_; }
  /// The cells that differ from `cell` by an exclusion.
  CellSet excludedBy(Cell cell) const { return excluded_[cell]; }

 private:
  void add(CellSet scope, Deduction deduction);
  void addRelations();
  void addLinkedPairs();
  void addHouseSums(int ceiling);

  const Constraints& constraints_;
  std::vector<Deduction> all_;
  std::vector<CellSet> scopes_;
  CellSet markedCells_;
  PerCell<CellSet> excluded_{};
};

/// The rating of a house sum over several houses that has one open cell.
inline constexpr int kWideSumRating = 16;

}  // namespace sudoku
