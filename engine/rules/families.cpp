#include "engine/rules/families.hpp"

#include "engine/constraints/classic.hpp"

namespace sudoku {

DistinctRule::DistinctRule(const RuleForm& form, const std::vector<CellPair>& pairs) : Rule(form) {
  for (const auto [first, second] : pairs) groups_.push_back({first, second});
}

CellSet DistinctRule::findConflicts(const Mark& /*mark*/, const Grid& grid) const {
  CellSet conflicts;
  for (const CellSet group : groups_) conflicts |= findRepeats(grid, group);
  return conflicts;
}

bool DistinctRule::declare(const Mark& /*mark*/, Constraints& constraints) const {
  int number = firstNumber_;
  for (const CellSet group : groups_) {
    if (group.size() == 9) {
      constraints.addHouse({houseLetter_ + std::to_string(number++), group});
    } else {
      constraints.addExclusion(group);
    }
  }
  return true;
}

CellSet RestrictionRule::findConflicts(const Mark& mark, const Grid& grid) const {
  const DigitSet forbidden = DigitSet::all() - allowedBy(mark);
  CellSet conflicts;
  for (const Cell cell : mark.cells) {
    if (forbidden.contains(grid[cell])) conflicts.insert(cell);
  }
  return conflicts;
}

bool RestrictionRule::declare(const Mark& mark, Constraints& constraints) const {
  for (const Cell cell : mark.cells) constraints.addRestriction(cell, allowedBy(mark));
  return true;
}

CellSet PairRule::findConflicts(const Mark& mark, const Grid& grid) const {
  CellSet conflicts;
  for (const auto [first, second] : pairsOf(mark)) {
    if (grid[first] != kBlank && grid[second] != kBlank && !allows(grid[first], grid[second], mark))
      conflicts |= {first, second};
  }
  return conflicts;
}

bool PairRule::declare(const Mark& mark, Constraints& constraints) const {
  PairTable table{};
  for (const Digit first : kDigits) {
    for (const Digit second : kDigits)
      table[first] |= DigitSet::of(allows(first, second, mark) ? second : kBlank);
  }
  for (const CellPair pair : pairsOf(mark)) constraints.addRelation({pair, table});
  return true;
}

std::vector<CellPair> PairRule::pairsOf(const Mark& mark) const {
  std::vector<CellPair> pairs;
  for (std::size_t i = 1; i < mark.cells.size(); ++i) pairs.push_back({mark.cells[i - 1], mark.cells[i]});
  return pairs;
}

CellSet SumRule::findConflicts(const Mark& mark, const Grid& grid) const {
  const auto rangeOf = [&](CellSet cells) {
    Range range;
    for (const Cell cell : cells) {
      range.least += grid[cell] == kBlank ? 1 : grid[cell];
      range.most += grid[cell] == kBlank ? 9 : grid[cell];
    }
    return range;
  };
  CellSet conflicts;
  for (const Sum& sum : sumsOf(mark)) {
    const Range added = rangeOf(sum.added);
    const Range subtracted = rangeOf(sum.subtracted);
    if (!Range{added.least - subtracted.most, added.most - subtracted.least}.contains(sum.total))
      conflicts |= filledOf(grid, sum.added | sum.subtracted);
  }
  return conflicts;
}

std::string SumRule::state(const Mark& mark, const CellNamer& name) const {
  return joinNames(
      sumsOf(mark), [&](const Sum& sum) { return sum.state(name); }, "; ");
}

bool SumRule::declare(const Mark& mark, Constraints& constraints) const {
  for (const Sum& sum : sumsOf(mark)) constraints.addSum(sum);
  return true;
}

}  // namespace sudoku
