#pragma once

#include <algorithm>

#include "engine/rules/families.hpp"
#include "engine/rules/registry.hpp"
#include "engine/rules/sketch.hpp"

namespace sudoku {

/// The base of the rules that say "all signs are given": cells side by side that have none of some signs
/// would not fit certain ones. Its one mark lists those sides, two cells each.
class UnmarkedSidesRule : public PairRule {
 public:
  using Names = std::vector<std::string_view>;

  /// `allows` must refuse just what the signs in `ruledOut` allow.
  UnmarkedSidesRule(const RuleForm& form, Names signs, Names ruledOut)
      : PairRule(form), signs_(std::move(signs)), ruledOut_(std::move(ruledOut)) {}

  MarkList marksIn(const RuleSet& rules) const final {
    if (!hasRuleName(rules, form().name)) return {};
    Mark sides{name()};
    for (const auto [first, second] : findUnmarkedSides(rules))
      sides.cells.insert(sides.cells.end(), {first, second});
    return {sides};
  }

  void generate(Sketch& sketch) const final {
    for (const CellPair side : findUnmarkedSides(sketch.rules)) {
      for (const std::string_view sign : ruledOut_) {
        if (sketch.addSign(*findRule(sign), side)) break;
      }
    }
    addRuleName(sketch.rules, form().name);
  }

  bool showsAll(const Rule& sign) const final { return std::ranges::count(ruledOut_, sign.form().name) != 0; }

 protected:
  std::vector<CellPair> pairsOf(const Mark& mark) const final {
    std::vector<CellPair> pairs;
    for (std::size_t i = 0; i < mark.cells.size(); i += 2)
      pairs.push_back({mark.cells[i], mark.cells[i + 1]});
    return pairs;
  }

  bool isSign(const Mark& mark) const { return std::ranges::count(signs_, mark.rule) != 0; }

 private:
  std::vector<CellPair> findUnmarkedSides(const RuleSet& rules) const {
    PerCell<CellSet> marked{};
    for (const Mark& mark : rules.marks) {
      if (!isSign(mark)) continue;
      for (const Cell cell : mark.cells) marked[cell] |= setOf(mark.cells);
    }
    std::vector<CellPair> sides = pairsAt<kSideStep>();
    std::erase_if(sides, [&](CellPair side) { return marked[side.first].contains(side.second); });
    return sides;
  }

  Names signs_;
  Names ruledOut_;
};

}  // namespace sudoku
