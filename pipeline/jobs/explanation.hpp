#pragma once

#include <string>

#include "engine/logic/ladder.hpp"

namespace sudoku {

struct ExplanationStyle {
  /// Draws the pencil marks before each step.
  bool drawsCandidates = false;
  bool coloured = false;
  /// The steps are those of a textbook search.
  bool searches = false;
};

struct Explanation {
  std::string text;
  Assessment assessment;
};

/// Shows an observer the steps of one puzzle, and returns what they amount to. A search that gives up returns
/// a lower bound.
using StepSource = std::function<Assessment(const std::function<void(const Position&, const Step&)>&)>;

/// Numbered steps in English, then the solved grid and a tally of the techniques.
Explanation explainInWords(const StepSource& source, GridView puzzle, const PencilMarks* marks,
                           GridView solution, ExplanationStyle style);

/// A JSON array with an object for each step.
Explanation explainAsJson(const StepSource& source, ExplanationStyle style);

}  // namespace sudoku
