#pragma once

#include <cstdlib>

#include "engine/rules/families.hpp"
#include "engine/rules/sketch.hpp"

namespace sudoku {

class WhisperRule final : public PairRule {
 public:
  WhisperRule()
      : PairRule({.name = "whisper",
                  .meaning = "Neighbours on a green line (W) differ by at least 5, or by at least the number "
                             "after its W.",
                  .cells = {2, 2 * kCellCount},
                  .valueCount = {0, 1},
                  .values = {1, 8},
                  .mayRevisit = true,
                  .fPuzzlesKey = "whispers",
                  .generatedAs = "whisper"}) {}

  Figures draw(const Mark& mark) const override {
    return {LineFigure{.cells = mark.cells,
                       .tint = LineFigure::Tint::Green,
                       .label = gapOf(mark) == kUsualGap ? "W" : "W" + std::to_string(gapOf(mark))}};
  }

  void generate(Sketch& sketch) const override {
    sketch.addLines(*this, 40, {3, 7}, [](std::span<const Digit> digits, int /*length*/) {
      return digits.size() < 2 || std::abs(digits.end()[-2] - digits.back()) >= kUsualGap;
    });
  }

 protected:
  bool allows(int first, int second, const Mark& mark) const override {
    return std::abs(first - second) >= gapOf(mark);
  }

 private:
  static constexpr int kUsualGap = 5;

  static int gapOf(const Mark& mark) { return mark.values.empty() ? kUsualGap : mark.values[0]; }
};

}  // namespace sudoku
