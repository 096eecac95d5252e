#include "tools/play/game.hpp"

#include <fmt/format.h>

#include <stdexcept>
#include <utility>

#include "engine/constraints/faults.hpp"
#include "engine/logic/ladder.hpp"
#include "engine/logic/wording.hpp"

namespace sudoku {

Game::Game(const Grid& givens, RuleSet rules, std::optional<Sheet> sheet)
    : givens_(givens),
      rules_(std::make_shared<CompiledRules>(std::move(rules))),
      history_{sheet.value_or(Sheet{givens})} {
  const SearchResult result = rules_->solver().search(Candidates::of(givens), {.solutions = 2}, &solution_);
  if (result.count == 0) throw std::invalid_argument("the puzzle has no solution");
  if (!keepsGivens(history_[0].digits, givens)) throw std::invalid_argument("a given has been changed");
  isUnique_ = result.count == 1;
}

bool Game::change(const Sheet& changed) {
  if (givens_[cursor] != kBlank || changed == sheet()) return false;
  history_.resize(++present_);
  history_.push_back(changed);
  return true;
}

bool Game::enter(Digit digit) {
  Sheet changed = sheet();
  changed.digits[cursor] = digit;
  return change(changed);
}

bool Game::toggleMark(Digit digit) {
  Sheet changed = sheet();
  DigitSet& marks = changed.pencilled[cursor];
  marks = marks.contains(digit) ? marks - digit : marks | DigitSet::of(digit);
  return changed.digits[cursor] == kBlank && change(changed);
}

bool Game::clear() {
  Sheet changed = sheet();
  if (std::exchange(changed.digits[cursor], kBlank) == kBlank) changed.pencilled[cursor] = {};
  return change(changed);
}

bool Game::undo() {
  if (present_ == 0) return false;
  --present_;
  return true;
}

bool Game::redo() {
  if (present_ + 1 == history_.size()) return false;
  ++present_;
  return true;
}

Game::Hint Game::hint() {
  const Grid digits = sheet().digits;
  // Of several solutions, the player may be on the way to another.
  if (!isUnique_ && !keepsGivens(solution_, digits))
    rules_->solver().search(Candidates::of(digits), {.guesses = 100'000}, &solution_);
  const CellSet wrong =
      CellSet::where([&](Cell cell) { return digits[cell] != kBlank && digits[cell] != solution_[cell]; });
  if (!wrong.empty()) {
    cursor = wrong.contains(cursor) ? cursor : wrong.first();
    return {{fmt::format("The {} in {} leads to no solution.", digits[cursor], cursor.name())}, {cursor}};
  }
  if (digits.isComplete()) return {{"The puzzle is solved."}, {}};

  if (!keepsGivens(digits, std::exchange(hintedOn_, digits))) ruledOut_ = {};
  Position position(rules_->houseMap(), digits);
  for (const Digit digit : kDigits) position.eliminate(ruledOut_[digit], digit);
  // Chains inside chains do not fit on the screen.
  if (const std::optional<Step> step =
          findEasiestStep(position, leastRatingOf(Technique::DynamicChainPlus) - 1, isUnique_)) {
    CellSet targets = step->placement ? CellSet{step->placement->cell} : CellSet();
    for (const Digit digit : kDigits) {
      ruledOut_[digit] |= step->eliminations[digit];
      targets |= step->eliminations[digit];
    }
    cursor = targets.first();
    return {describeStep(position, *step), targets | step->pattern.cells | step->pattern.helperCells};
  }

  if (digits[cursor] != kBlank) cursor = position.open().first();
  enter(solution_[cursor]);
  return {{fmt::format("The techniques have no step here, so {}={} is revealed.", cursor.name(),
                       solution_[cursor])},
          {cursor}};
}

}  // namespace sudoku
