#pragma once

#include "engine/rules/signs.hpp"

namespace sudoku {

inline constexpr Sign kXSign{.form = {.name = "x",
                                      .meaning = "The two digits at an X add up to 10.",
                                      .title = "XV",
                                      .noun = "X",
                                      .demand = "must add up to 10",
                                      .cells = {2, 2},
                                      .fPuzzlesKey = "xv",
                                      .generatedAs = "xv"},
                             .fits = [](int first, int second) { return first + second == 10; },
                             .style = BadgeFigure::Style::Bare,
                             .text = "X",
                             .fPuzzlesLabels = {"X", "x"},
                             .count = 14};

inline constexpr Sign kVSign{.form = {.name = "v",
                                      .meaning = "The two digits at a V add up to 5.",
                                      .title = "XV",
                                      .noun = "V",
                                      .demand = "must add up to 5",
                                      .cells = {2, 2},
                                      .fPuzzlesKey = "xv",
                                      .generatedAs = "xv"},
                             .fits = [](int first, int second) { return first + second == 5; },
                             .style = BadgeFigure::Style::Bare,
                             .text = "V",
                             .fPuzzlesLabels = {"V", "v"},
                             .count = 14};

class AllXvRule final : public UnmarkedSidesRule {
 public:
  AllXvRule()
      : UnmarkedSidesRule(
            {.name = "all-xv",
             .meaning = "Every X and V is shown: digits side by side without one add up to neither 10 nor 5.",
             .title = "XV (all signs)",
             .noun = "no X or V",
             .demand = "may add up to neither 10 nor 5",
             .fPuzzlesKey = "negative xv",
             .generatedAs = "xv"},
            {&kXSign, &kVSign}, {&kXSign, &kVSign}) {}
};

}  // namespace sudoku
