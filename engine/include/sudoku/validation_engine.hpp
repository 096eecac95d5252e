#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "sudoku/validator.hpp"

namespace sudoku {

/// What a grid breaks.
struct Conflicts {
  struct BrokenRule {
    std::string name;
    CellSet cells;
  };

  /// Every offending cell, under any rule.
  CellSet cells;
  /// The same by rule, in the order in which the rules were added.
  std::vector<BrokenRule> rules;

  bool empty() const { return rules.empty(); }
};

/// Any mix of rules. It starts with none, not even the classic ones.
class ValidationEngine {
 public:
  void add(std::unique_ptr<Validator> validator);

  Conflicts runAll(const Grid& grid) const;

  /// Whether `cell` would be free of conflict, and cause none, if it held `digit`.
  bool canPlace(const Grid& grid, Cell cell, Digit digit) const;

  std::span<const std::unique_ptr<Validator>> validators() const { return validators_; }

 private:
  std::vector<std::unique_ptr<Validator>> validators_;
};

}  // namespace sudoku
