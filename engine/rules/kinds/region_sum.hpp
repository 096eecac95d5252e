#pragma once

#include <algorithm>

#include "engine/rules/families.hpp"

namespace sudoku {

class RegionSumRule final : public SumRule {
 public:
  RegionSumRule()
      : SumRule({.name = "region-sum",
                 .meaning = "Each stretch of a blue line (S) within one box has the same sum.",
                 .title = "Region Sum Lines",
                 .noun = "region sum line",
                 .cells = {2, kCellCount},
                 .fPuzzlesKey = "regionsumline"}) {}

  /// Regions may replace the boxes, so each mark gets as its values the region of each cell.
  MarkList marksIn(const RuleSet& rules) const override {
    const Regions regions = rules.regions.value_or(kBoxes);
    MarkList marks = Rule::marksIn(rules);
    for (Mark& mark : marks) {
      for (const Cell cell : mark.cells) {
        const auto* region =
            std::ranges::find_if(regions, [&](CellSet cells) { return cells.contains(cell); });
        mark.values.push_back(static_cast<int>(region - regions.begin()));
      }
    }
    return marks;
  }

  std::string describe(const Mark& /*mark*/) const override { return name(); }

  std::string state(const Mark& mark, const CellNamer& name) const override {
    return joinNames(
        stretchesOf(mark), [&](CellSet stretch) { return joinNames(stretch, name, " + "); }, " = ");
  }

  Figures draw(const Mark& mark) const override {
    return {LineFigure{.cells = mark.cells, .tint = LineFigure::Tint::Blue, .label = "S"}};
  }

 protected:
  /// Each stretch with the next would say all, but with some more the bounds travel further.
  std::vector<Sum> sumsOf(const Mark& mark) const override {
    constexpr std::size_t kMostPartners = 5;
    const std::vector<CellSet> stretches = stretchesOf(mark);
    std::vector<Sum> sums;
    for (std::size_t one = 0; one < stretches.size(); ++one) {
      for (std::size_t other = one + 1; other < stretches.size() && other <= one + kMostPartners; ++other)
        sums.push_back({stretches[one], stretches[other], 0});
    }
    return sums;
  }

 private:
  static std::vector<CellSet> stretchesOf(const Mark& mark) {
    std::vector<CellSet> stretches;
    for (std::size_t i = 0; i < mark.cells.size(); ++i) {
      if (i == 0 || mark.values[i] != mark.values[i - 1]) stretches.emplace_back();
      stretches.back().insert(mark.cells[i]);
    }
    return stretches;
  }
};

}  // namespace sudoku
