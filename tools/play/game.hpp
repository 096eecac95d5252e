#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "engine/compiled_rules.hpp"
#include "engine/logic/position/position.hpp"

namespace sudoku {

/// What the player has written.
struct Sheet {
  /// With the givens.
  Grid digits;
  PerCell<DigitSet> pencilled{};

  bool operator==(const Sheet&) const = default;
};

/// A game in progress. It knows nothing of terminals or clocks.
class Game {
 public:
  /// Throws `std::invalid_argument` if the puzzle has no solution, or `sheet` changes a given.
  Game(const Grid& givens, RuleSet rules, std::optional<Sheet> sheet = std::nullopt);

  const Grid& givens() const { return givens_; }
  const RuleSet& rules() const { return rules_->rules(); }
  const Sheet& sheet() const { return history_[present_]; }
  bool isUnique() const { return isUnique_; }

  Cell cursor;
  std::uint64_t seconds = 0;

  /// Going off one edge comes in at the other.
  void moveCursor(int down, int right) {
    cursor = Cell((cursor.row() + down + 9) % 9, (cursor.column() + right + 9) % 9);
  }

  // Each of these returns whether it has changed anything. A given never changes.
  bool enter(Digit digit);
  bool toggleMark(Digit digit);
  /// The digit, or if there is none, the marks.
  bool clear();
  bool undo();
  bool redo();

  Conflicts conflicts() const { return rules_->engine().runAll(sheet().digits); }
  bool isSolved() const { return sheet().digits.isComplete() && conflicts().empty(); }

  struct Hint {
    /// A sentence, and then any chains.
    std::vector<std::string> lines;
    /// The cells that it is about.
    CellSet cells;
  };

  /// A wrong digit if there is one, else the easiest step, else it fills in a cell. It moves the cursor
  /// there. What a hint rules out is remembered, so that the next one goes further.
  Hint hint();

 private:
  bool change(const Sheet& changed);

  Grid givens_;
  std::shared_ptr<CompiledRules> rules_;
  Grid solution_;
  bool isUnique_ = false;
  std::vector<Sheet> history_;
  std::size_t present_ = 0;

  /// True as long as the digits of `hintedOn_` stand.
  PerDigit<CellSet> ruledOut_{};
  Grid hintedOn_;
};

}  // namespace sudoku
