#pragma once

#include <string>

#include "engine/logic/ladder.hpp"

namespace sudoku {

struct ExplanationStyle {
  /// Draws the pencil marks before each step.
  bool drawsCandidates = false;
  bool coloured = false;
};

struct Explanation {
  std::string text;
  Assessment assessment;
};

/// Numbered steps in English, then the solved grid and a tally of the techniques.
Explanation explainInWords(const HouseMap& map, GridView puzzle, const PencilMarks* marks, GridView solution,
                           ExplanationStyle style, Inquiry inquiry);

/// A JSON array with an object for each step.
Explanation explainAsJson(const HouseMap& map, GridView puzzle, ExplanationStyle style, Inquiry inquiry);

}  // namespace sudoku
