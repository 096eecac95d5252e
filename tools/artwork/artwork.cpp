#include "tools/artwork/artwork.hpp"

#include <algorithm>

#include "engine/rules/registry.hpp"

namespace sudoku {

namespace {

struct FitsGrid {
  bool operator()(const LineFigure& line) const {
    const auto jumps = [](Cell from, Cell to) { return offsetOf(from, to).squaredLength() > kCornerStep; };
    return std::ranges::adjacent_find(line.cells, jumps) == line.cells.end();
  }
  bool operator()(const BadgeFigure& badge) const {
    const Cell first = std::ranges::min(badge.cells);
    const CellSet rest = setOf(badge.cells) - CellSet{first};
    if (!rest.hasSeveral()) return around({first}).contains(rest);
    const int row = first.row();
    const int column = first.column();
    return row < 8 && column < 8 &&
           rest == CellSet{{row, column + 1}, {row + 1, column}, {row + 1, column + 1}};
  }
  bool operator()(const MarginFigure& clue) const {
    const auto turns = [&](Cell from, Cell to) { return offsetOf(from, to) != clue.step; };
    const auto goesOn = [&](Cell cell, int way) {
      return isInGrid(cell.row() + way * clue.step.down, cell.column() + way * clue.step.across);
    };
    return std::ranges::adjacent_find(clue.cells, turns) == clue.cells.end() &&
           !goesOn(clue.cells.front(), -1) && !goesOn(clue.cells.back(), 1);
  }
  bool operator()(const auto& /*other*/) const { return true; }
};

struct CellsOf {
  CellSet operator()(const NotesFigure& notes) const { return {notes.cell}; }
  CellSet operator()(const ShadeFigure& shade) const { return shade.cells; }
  CellSet operator()(const CageFigure& cage) const { return cage.cells; }
  CellSet operator()(const auto& figure) const { return setOf(figure.cells); }
};

}  // namespace

Artwork::Artwork(const RuleSet& rules) {
  const std::vector<RuleInUse> used = findRulesInUse(rules);
  for (const std::string& title : titlesOf(used)) caption += (caption.empty() ? "" : ", ") + title;
  const Regions regions = rules.regions.value_or(kBoxes);
  for (int index = 0; index < 9; ++index) {
    for (const Cell cell : regions[index]) region[cell] = index;
  }

  for (const auto& [rule, marks] : used) {
    for (const Mark& mark : marks) {
      Figures own = rule->draw(mark);
      const bool fits =
          std::ranges::all_of(own, [](const Figure& figure) { return std::visit(FitsGrid(), figure); });
      CellSet covered;
      for (const Figure& figure : own) covered |= std::visit(CellsOf(), figure);
      if (rule->form().cells.most > 0 && (own.empty() || !fits)) {
        addTags(mark, rule->describe(mark));
        covered = setOf(mark.cells);
      } else {
        std::ranges::move(own, std::back_inserter(figures));
      }
      for (const Cell cell : covered) marksAt[cell].push_back(rule->describe(mark));
    }
  }
}

void Artwork::addTags(const Mark& mark, const std::string& description) {
  const std::string letter(legend.size() / 26 + 1, static_cast<char>('a' + legend.size() % 26));
  legend.push_back(letter + ": " + description);
  for (std::size_t i = 0; i < mark.cells.size(); ++i) tags[mark.cells[i]] += letter + std::to_string(i + 1);
}

}  // namespace sudoku
