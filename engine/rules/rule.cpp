#include "engine/rules/rule.hpp"

#include <algorithm>

namespace sudoku {
namespace {

std::string describeCount(std::size_t count, const std::string& noun) {
  return (count == 0 ? "no" : std::to_string(count)) + " " + noun + (count == 1 ? "" : "s");
}

std::string withCapital(std::string_view text) {
  std::string word(text);
  if (word[0] >= 'a' && word[0] <= 'z') word[0] = static_cast<char>(word[0] - 'a' + 'A');
  return word;
}

std::string describeRange(Range range) {
  if (range.most == 0) return "none";
  return std::to_string(range.least) + (range.least == range.most ? "" : " to " + std::to_string(range.most));
}

}  // namespace

std::string Rule::findNonsense(const Mark& mark) const {
  if (!form_.cells.contains(static_cast<int>(mark.cells.size())))
    return "has " + describeCount(mark.cells.size(), "cell") + ", but takes " + describeRange(form_.cells);
  if (!form_.valueCount.contains(static_cast<int>(mark.values.size())))
    return "has " + describeCount(mark.values.size(), "value") + ", but takes " +
           describeRange(form_.valueCount);
  for (const int value : mark.values) {
    if (!form_.values.contains(value))
      return "has the value " + std::to_string(value) + ", but takes " + describeRange(form_.values);
  }
  CellSet seen;
  for (std::size_t i = 0; i < mark.cells.size(); ++i) {
    const Cell cell = mark.cells[i];
    if (cell.index() >= kCellCount) return "has a cell outside the grid";
    if (seen.contains(cell) && (!form_.mayRevisit || mark.cells[i - 1] == cell))
      return "holds " + cell.name() + " twice";
    seen.insert(cell);
  }
  return {};
}

std::string Rule::describe(const Mark& mark) const {
  std::string text = name();
  for (const int value : mark.values) text += " " + std::to_string(value);
  return text;
}

std::string Rule::title() const { return withCapital(form_.title.empty() ? form_.name : form_.title); }

std::string Rule::instruct(const Mark& mark) const {
  if (form_.isOnlyName()) return std::string(form_.meaning);
  if (mark.cells.empty()) return {};
  return withCapital(form_.noun.empty() ? form_.name : form_.noun) + ": " + state(mark, cellName) + '.';
}

std::string Rule::nameOf(const Mark& mark) const {
  const std::string noun = form_.noun.empty() ? "rule " + name() : std::string(form_.noun);
  return noun + (form_.cells.most <= 2 ? "" : " at " + mark.cells[0].name());
}

std::string Rule::state(const Mark& mark, const CellNamer& name) const {
  const std::string demand = form_.demand.empty() ? "obey it" : std::string(form_.demand);
  const std::string values = listInWords(mark.values, [](int value) { return std::to_string(value); });
  return listInWords(mark.cells, name) + ' ' + demand + (values.empty() ? "" : ' ' + values);
}

MarkList Rule::marksIn(const RuleSet& rules) const {
  MarkList marks;
  if (form_.isOnlyName() && hasRuleName(rules, form_.name)) marks.push_back({name()});
  for (const Mark& mark : rules.marks) {
    if (mark.rule == form_.name) marks.push_back(mark);
  }
  return marks;
}

void Rule::addTo(RuleSet& rules, Mark mark) const {
  form_.isOnlyName() ? addRuleName(rules, form_.name) : rules.marks.push_back(std::move(mark));
}

std::optional<MarkList> Rule::translate(const FPuzzlesClue& clue) const {
  // A value that is no number would be lost.
  if (clue.key != form_.fPuzzlesKey || (!clue.label.empty() && clue.values.empty())) return std::nullopt;
  return MarkList{{name(), clue.line.empty() ? clue.cells : clue.line, clue.values}};
}

bool hasRuleName(const RuleSet& rules, std::string_view name) {
  return std::ranges::find(rules.names, name) != rules.names.end();
}

void addRuleName(RuleSet& rules, std::string_view name) {
  if (!hasRuleName(rules, name)) rules.names.emplace_back(name);
}

void joinRuleNames(RuleSet& rules, std::string_view part, std::string_view otherPart,
                   std::string_view whole) {
  if (hasRuleName(rules, part) && std::erase(rules.names, otherPart) != 0)
    *std::ranges::find(rules.names, part) = whole;
}

CellSet filledOf(const Grid& grid, CellSet cells) {
  for (const Cell cell : cells) {
    if (grid[cell] == kBlank) cells.erase(cell);
  }
  return cells;
}

}  // namespace sudoku
