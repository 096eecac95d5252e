#pragma once

#include <cstdlib>

#include "engine/rules/families.hpp"
#include "engine/rules/mark_layout.hpp"

namespace sudoku {

class WhisperRule final : public PairRule {
 public:
  WhisperRule()
      : PairRule({.name = "whisper",
                  .meaning = "Neighbours on a green line (W) differ by at least 5.",
                  .title = "German Whispers",
                  .noun = "whisper line",
                  .cells = {2, 2 * kCellCount},
                  .valueCount = {0, 1},
                  .values = {1, 8},
                  .mayRevisit = true,
                  .fPuzzlesKey = "whispers",
                  .generatedAs = "whisper"}) {}

  std::string state(const Mark& mark, const CellNamer& name) const override {
    return listInWords(mark.cells, name) + " must each differ from the next by at least " +
           std::to_string(gapOf(mark));
  }

  std::string meaningOf(const MarkList& marks) const override {
    if (std::ranges::all_of(marks, [](const Mark& mark) { return gapOf(mark) == kUsualGap; }))
      return Rule::meaningOf(marks);
    return Rule::meaningOf(marks) + " A number after the W takes the place of the 5.";
  }

  Figures draw(const Mark& mark) const override {
    return {LineFigure{.cells = mark.cells,
                       .tint = LineFigure::Tint::Green,
                       .label = gapOf(mark) == kUsualGap ? "W" : "W" + std::to_string(gapOf(mark))}};
  }

  void generate(MarkLayout& layout) const override {
    layout.addLines(*this, 40, {3, 7}, [](std::span<const Digit> digits, int /*length*/) {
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
