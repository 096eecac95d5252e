#pragma once

#include <string>

#include "engine/core/candidates.hpp"

namespace sudoku {

/// Nine places for each cell.
inline constexpr std::size_t kPencilMarkPlaces = std::size_t{9} * kCellCount;

inline constexpr PencilMarks kAllPencilMarks = [] {
  PencilMarks marks;
  marks.fill(DigitSet::all().bits());
  return marks;
}();

/// Null if there are no rules, or they have none.
inline const PencilMarks* pencilMarksOf(const RuleSet* rules) {
  return rules != nullptr && rules->pencilMarks ? &*rules->pencilMarks : nullptr;
}

/// A cell with one candidate is a given, and its marks then forbid nothing.
struct PencilPuzzle {
  explicit PencilPuzzle(const Candidates& candidates) {
    for (const Cell cell : kCells) {
      const bool isGiven = candidates[cell].size() == 1;
      givens[cell] = isGiven ? candidates[cell].lowest() : kBlank;
      marks[cell.index()] = (isGiven ? DigitSet::all() : candidates[cell]).bits();
    }
  }

  Grid givens;
  PencilMarks marks{};
};

/// 81 characters or, with pencil marks, 729.
inline std::string textOf(const Grid& puzzle, const PencilMarks* marks) {
  if (marks == nullptr) return puzzle.toString();
  const Candidates candidates = Candidates::of(puzzle, marks);
  std::string text(kPencilMarkPlaces, '.');
  for (const Cell cell : kCells) {
    for (const Digit digit : candidates[cell])
      text[9 * cell.index() + digit - 1] = static_cast<char>('0' + digit);
  }
  return text;
}

}  // namespace sudoku
