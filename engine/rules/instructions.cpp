#include "engine/rules/instructions.hpp"

#include "engine/rules/registry.hpp"

namespace sudoku {

std::string describeRules(const RuleSet& rules, Shape shape, std::string_view symbols) {
  const std::string side = std::to_string(shape.side());
  const std::string digits = std::string_view("123456789").starts_with(symbols)
                                 ? "the digits 1 to " + side
                                 : listInWords(symbols, [](char symbol) { return std::string(1, symbol); });
  std::string text = "Fill the " + side + 'x' + side + " grid so that every row, column and " +
                     (rules.regions ? "region" : "box") + " holds each of " + digits + " once.";
  if (!rules.regions)
    text += " A box is " + std::to_string(shape.boxHeight()) + " rows high and " +
            std::to_string(shape.boxWidth()) + " columns wide.";

  std::string marks;
  for (const auto& [rule, all] : findRulesInUse(rules)) {
    for (const Mark& mark : all) {
      if (const std::string sentence = rule->instruct(mark); !sentence.empty()) marks += ' ' + sentence;
    }
  }
  return text + (marks.empty() ? "" : " The cell r3c1 is in row 3 from the top and column 1 from the left.") +
         marks;
}

}  // namespace sudoku
