#include "engine/rules/mark_layout.hpp"

#include <algorithm>

namespace sudoku {

void MarkLayout::addLines(const Rule& rule, int cells, Range lengths, const MayBecomeLine& mayBecomeLine) {
  constexpr int kStepsForOneLine = 200;
  std::array<Cell, kCellCount> starts = kCells;
  random.shuffle(starts);
  int left = shareOf(cells);
  // Where the length that is drawn finds no room, a second round takes the shortest.
  for (const int longest : {lengths.most, lengths.least}) {
    for (const Cell start : starts) {
      if (left <= 0 || lined_.contains(start)) continue;
      Mark line{rule.name(), {start}};
      stepsLeft_ = kStepsForOneLine;
      if (!extend(line, rule, random.between(lengths.least, longest), mayBecomeLine)) continue;
      for (std::size_t i = 1; i < line.cells.size(); ++i) join(line.cells[i - 1], line.cells[i]);
      lined_ |= setOf(line.cells);
      left -= static_cast<int>(line.cells.size());
      rules.marks.push_back(std::move(line));
    }
  }
}

bool MarkLayout::extend(Mark& line, const Rule& rule, int length, const MayBecomeLine& mayBecomeLine) {
  std::array<Digit, kCellCount> digits{};
  std::ranges::transform(line.cells, digits.begin(), [&](Cell cell) { return solution[cell]; });
  if (--stepsLeft_ < 0 || !mayBecomeLine(std::span(digits).first(line.cells.size()), length)) return false;
  if (std::ssize(line.cells) == length) return rule.findConflicts(line, solution).empty();

  const Cell last = line.cells.back();
  std::vector<Cell> steps = listOf((kCellsAt<kSideStep>[last] | kCellsAt<kCornerStep>[last]) - lined_);
  random.shuffle(steps);
  for (const Cell next : steps) {
    if (!canStep(line, next)) continue;
    line.cells.push_back(next);
    if (extend(line, rule, length, mayBecomeLine)) return true;
    line.cells.pop_back();
  }
  return false;
}

bool MarkLayout::canStep(const Mark& line, Cell next) const {
  const Cell last = line.cells.back();
  const CellSet own = setOf(line.cells);
  if (own.contains(next) || joined_[last].contains(next)) return false;
  const Offset step = offsetOf(last, next);
  if (step.squaredLength() == kCornerStep) {
    const Cell beside(last.row(), next.column());
    const Cell below(next.row(), last.column());
    if (joined_[beside].contains(below) || own.contains({beside, below})) return false;
  }
  if (line.cells.size() == 1) return true;
  const Offset before = offsetOf(line.cells[line.cells.size() - 2], last);
  return before.down * step.down + before.across * step.across >= 0;
}

void MarkLayout::addSigns(const Rule& rule, int count) {
  std::vector<CellPair> sides = pairsAt<kSideStep>();
  random.shuffle(sides);
  int left = shareOf(count);
  for (const CellPair side : sides) {
    if (left > 0 && !joined_[side.first].contains(side.second) && addSign(rule, side)) --left;
  }
}

bool MarkLayout::addSign(const Rule& rule, CellPair side) {
  Mark sign{rule.name(), {side.first, side.second}};
  if (!rule.findConflicts(sign, solution).empty()) std::ranges::reverse(sign.cells);
  if (!rule.findConflicts(sign, solution).empty()) return false;
  join(side.first, side.second);
  rules.marks.push_back(std::move(sign));
  return true;
}

void MarkLayout::join(Cell first, Cell second) {
  joined_[first].insert(second);
  joined_[second].insert(first);
}

/// A mix is somewhat fuller than one kind alone.
int MarkLayout::shareOf(int amount) const {
  return (2 * amount + kinds_) / (1 + kinds_) * (kinds_ > 2 ? 3 : 4) / 4;
}

}  // namespace sudoku
