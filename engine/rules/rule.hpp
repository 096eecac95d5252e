#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/constraints/constraints.hpp"
#include "engine/rules/figures.hpp"
#include "sudoku/generate.hpp"
#include "sudoku/rules.hpp"

namespace sudoku {

class MarkLayout;

/// A sum that is too large only makes a puzzle unsolvable; one above this is nonsense.
inline constexpr int kLargestSum = 999;

/// What a rule is called, and what a mark of it must have.
struct RuleForm {
  std::string_view name;
  /// In the words of a book, for someone who sees the figures that it draws.
  std::string_view meaning = {};
  /// If that is not `name` with a capital.
  std::string_view title = {};
  /// What one mark is called, and what it demands of its cells, in words that follow their names.
  std::string_view noun = {};
  std::string_view demand = {};
  /// Of each mark. A rule that takes none is switched on by its name.
  Range cells = {0, 0};
  Range valueCount = {0, 0};
  Range values = {0, 0};
  /// A line may pass through a cell again, as a closed one does.
  bool mayRevisit = false;
  /// The member of `RuleSet`, and the key of a record, that holds it in place of `names` and `marks`.
  std::string_view member = {};
  /// In a report of conflicts, if that is not the name.
  std::string_view conflictName = {};
  std::string_view fPuzzlesKey = {};
  /// For a rule that f-puzzles lacks: the keys, with commas between them, that together mean the same.
  std::string_view fPuzzlesAs = {};
  /// The name that has `generate` draw its marks.
  std::string_view generatedAs = {};
  /// The marks that it draws leave one solution on their own.
  bool leavesNoGivens = false;

  bool isOnlyName() const { return cells.most == 0 && member.empty(); }
};

/// One line, or other clue, of an f-puzzles document. A switch has only its key.
struct FPuzzlesClue {
  std::string key;
  std::vector<Cell> cells = {};
  std::vector<Cell> line = {};
  std::vector<Cell> cloneCells = {};
  /// The value as it is written; and as a number, or the list of them.
  std::string label = {};
  std::vector<int> values = {};
  /// Those of all clues with this key.
  CellSet cellsOfKey = {};
};

using MarkList = std::vector<Mark>;

/// All that the program knows of one kind of rule. Only the form and `findConflicts` are needed.
class Rule : public MarkWording {
 public:
  explicit Rule(const RuleForm& form) : form_(form) {}

  const RuleForm& form() const { return form_; }
  std::string name() const { return std::string(form_.name); }

  /// As in `Validator`, for one mark.
  virtual CellSet findConflicts(const Mark& mark, const Grid& grid) const = 0;
  /// As in `DeclaringValidator`. The mark outlives the constraints.
  virtual bool declare(const Mark& /*mark*/, Constraints& /*constraints*/) const { return false; }
  /// A mark with cells that gets no figure is shown by letters in them.
  virtual Figures draw(const Mark& /*mark*/) const { return {}; }
  /// Adds marks that the layout's solution obeys.
  virtual void generate(MarkLayout& /*layout*/) const {}

  /// What is wrong with a mark, such as "has 3 cells, but takes 2"; empty if nothing is.
  virtual std::string findNonsense(const Mark& mark) const;
  /// "little-killer 19"
  virtual std::string describe(const Mark& mark) const;

  /// The name by which solvers know it: "Kropki". One with more in brackets takes the place of one without.
  std::string title() const;
  /// The form's meaning, or as much of it as these marks call for.
  virtual std::string meaningOf(const MarkList& /*marks*/) const { return std::string(form_.meaning); }
  /// Whether it says that every possible sign of that rule is given.
  virtual bool showsAll(const Rule& /*sign*/) const { return false; }

  /// For a reader who sees no figure: "Cage: r1c1 and r1c2 all differ and add up to 9." It may be empty.
  virtual std::string instruct(const Mark& mark) const;

  std::string nameOf(const Mark& mark) const final;
  /// By default the cells, the form's demand, and the values.
  std::string state(const Mark& mark, const CellNamer& name) const override;

  /// What the functions above get. A name that is switched on is one mark without cells.
  virtual MarkList marksIn(const RuleSet& rules) const;
  virtual void addTo(RuleSet& rules, Mark mark) const;

  /// None if the clue is not this rule's.
  virtual std::optional<MarkList> translate(const FPuzzlesClue& clue) const;
  /// Puts translated rules in the words that a person would use.
  virtual void simplify(RuleSet& /*rules*/) const {}

 private:
  RuleForm form_;
};

bool hasRuleName(const RuleSet& rules, std::string_view name);
/// Adds a name unless it is there.
void addRuleName(RuleSet& rules, std::string_view name);
/// If both parts are named, `whole` takes their place.
void joinRuleNames(RuleSet& rules, std::string_view part, std::string_view otherPart, std::string_view whole);

/// Those of `cells` that hold a digit.
CellSet filledOf(const Grid& grid, CellSet cells);

}  // namespace sudoku
