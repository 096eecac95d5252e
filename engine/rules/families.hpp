#pragma once

#include "engine/rules/rule.hpp"

// Most rules only say which cells differ, which digits a cell or two cells may hold, or what some add up to.
// These bases make the conflicts and the pruning from that.
namespace sudoku {

/// The cells of each of some fixed groups differ.
class DistinctRule : public Rule {
 public:
  /// A group of nine is a house, named by `houseLetter` and its number.
  DistinctRule(const RuleForm& form, std::vector<CellSet> groups, char houseLetter, int firstNumber = 1)
      : Rule(form), groups_(std::move(groups)), houseLetter_(houseLetter), firstNumber_(firstNumber) {}
  DistinctRule(const RuleForm& form, const std::vector<CellPair>& pairs);

  CellSet findConflicts(const Mark& mark, const Grid& grid) const final;
  bool declare(const Mark& mark, Constraints& constraints) const override;
  const std::vector<CellSet>& groups() const { return groups_; }

 private:
  std::vector<CellSet> groups_;
  char houseLetter_ = 'H';
  int firstNumber_ = 1;
};

/// Each cell of a mark holds one of some digits.
class RestrictionRule : public Rule {
 public:
  using Rule::Rule;

  CellSet findConflicts(const Mark& mark, const Grid& grid) const final;
  bool declare(const Mark& mark, Constraints& constraints) const final;

 protected:
  virtual DigitSet allowedBy(const Mark& mark) const = 0;
};

class PairRule : public Rule {
 public:
  using Rule::Rule;

  CellSet findConflicts(const Mark& mark, const Grid& grid) const final;
  bool declare(const Mark& mark, Constraints& constraints) const override;

 protected:
  virtual bool allows(int first, int second, const Mark& mark) const = 0;
  /// By default, each cell and the next.
  virtual std::vector<CellPair> pairsOf(const Mark& mark) const;
};

class SumRule : public Rule {
 public:
  using Rule::Rule;

  /// The filled cells of each sum that is wrong or out of reach.
  CellSet findConflicts(const Mark& mark, const Grid& grid) const final;
  bool declare(const Mark& mark, Constraints& constraints) const final;
  std::string state(const Mark& mark, const CellNamer& name) const override;

 protected:
  virtual std::vector<Sum> sumsOf(const Mark& mark) const = 0;
};

}  // namespace sudoku
