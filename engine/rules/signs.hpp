#pragma once

#include <algorithm>

#include "engine/rules/families.hpp"
#include "engine/rules/mark_layout.hpp"
#include "engine/rules/registry.hpp"

namespace sudoku {

/// A kind of sign on the side between two cells: a dot, an X or a V.
struct Sign {
  RuleForm form;
  bool (*fits)(int first, int second);
  BadgeFigure::Style style;
  std::string_view text = {};
  /// The values with which a clue of f-puzzles means this sign.
  std::array<std::string_view, 2> fPuzzlesLabels;
  /// How many `generate` draws.
  int count;
};

class SignRule final : public PairRule {
 public:
  explicit SignRule(const Sign& sign) : PairRule(sign.form), sign_(sign) {}

  Figures draw(const Mark& mark) const override {
    return {BadgeFigure{mark.cells, sign_.style, std::string(sign_.text)}};
  }
  void generate(MarkLayout& layout) const override { layout.addSigns(*this, sign_.count); }

  std::optional<MarkList> translate(const FPuzzlesClue& clue) const override {
    if (std::ranges::count(sign_.fPuzzlesLabels, clue.label) == 0) return std::nullopt;
    return Rule::translate({clue.key, clue.cells});
  }

 protected:
  bool allows(int first, int second, const Mark& /*mark*/) const override {
    return sign_.fits(first, second);
  }

 private:
  const Sign& sign_;
};

/// The base of the rules that say "all signs are given". Its one mark lists the sides without a sign, two
/// cells each.
class UnmarkedSidesRule : public PairRule {
 public:
  using Signs = std::vector<const Sign*>;

  /// The digits at a side that has none of `signs` fit none of `ruledOut`.
  UnmarkedSidesRule(const RuleForm& form, Signs signs, Signs ruledOut)
      : PairRule(form), signs_(std::move(signs)), ruledOut_(std::move(ruledOut)) {}

  MarkList marksIn(const RuleSet& rules) const final {
    if (!hasRuleName(rules, form().name)) return {};
    Mark sides{name()};
    for (const auto [first, second] : findUnmarkedSides(rules))
      sides.cells.insert(sides.cells.end(), {first, second});
    return {sides};
  }

  void generate(MarkLayout& layout) const final {
    for (const CellPair side : findUnmarkedSides(layout.rules)) {
      for (const Sign* sign : ruledOut_) {
        if (layout.addSign(*findRule(sign->form.name), side)) break;
      }
    }
    addRuleName(layout.rules, form().name);
  }

  bool showsAll(const Rule& sign) const final { return includes(ruledOut_, sign.form().name); }

 protected:
  bool allows(int first, int second, const Mark& /*mark*/) const final {
    return std::ranges::none_of(ruledOut_, [&](const Sign* sign) { return sign->fits(first, second); });
  }

  std::vector<CellPair> pairsOf(const Mark& mark) const final {
    std::vector<CellPair> pairs;
    for (std::size_t i = 0; i < mark.cells.size(); i += 2)
      pairs.push_back({mark.cells[i], mark.cells[i + 1]});
    return pairs;
  }

  bool isSign(const Mark& mark) const { return includes(signs_, mark.rule); }

 private:
  static bool includes(const Signs& signs, std::string_view name) {
    return std::ranges::any_of(signs, [&](const Sign* sign) { return sign->form.name == name; });
  }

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

  Signs signs_;
  Signs ruledOut_;
};

}  // namespace sudoku
