#include "tools/print/instructions.hpp"

#include <fmt/ranges.h>

#include <set>

#include "engine/rules/registry.hpp"
#include "tools/artwork/artwork.hpp"

namespace sudoku {

std::vector<Instruction> instructionsFor(std::span<const Result> puzzles, const Notation& notation) {
  std::set<const Rule*> used;
  bool hasLetters = false;
  for (const Result& puzzle : puzzles) {
    for (const RuleInUse& each : findRulesInUse(*puzzle.rules)) used.insert(each.rule);
    hasLetters |= !Artwork(*puzzle.rules).legend.empty();
  }

  const std::string symbols = std::string_view("123456789").starts_with(notation.symbols())
                                  ? fmt::format("the digits 1 to {}", notation.side())
                                  : fmt::format("{}", fmt::join(notation.symbols(), ", "));
  std::vector<Instruction> instructions = {
      {"", fmt::format("Fill the grid so that every row, column and box holds each of {} once.", symbols)}};
  if (!used.empty()) instructions.push_back({"", "A puzzle also has the rules that are named beside it."});
  if (hasLetters) {
    instructions.push_back(
        {"",
         "Where a line or sign cannot be drawn, its cells are marked in order, as in a1 and a2. "
         "The rule for each letter is named below the grid."});
  }
  for (const std::unique_ptr<const Rule>& rule : allRules()) {
    if (used.contains(rule.get())) instructions.push_back({rule->name(), std::string(rule->form().meaning)});
  }
  return instructions;
}

}  // namespace sudoku
