#include "tools/print/instructions.hpp"

#include <fmt/ranges.h>

#include <map>
#include <set>

#include "engine/rules/registry.hpp"
#include "tools/artwork/artwork.hpp"

namespace sudoku {

namespace {

/// The marks that the book has of the rules under one heading, such as "Kropki".
struct Kind {
  std::map<const Rule*, MarkList> marks;
  /// The signs of which some puzzle does not show all.
  std::set<const Rule*> sparse;

  std::string explain() const {
    std::vector<std::string> sentences;
    std::vector<std::string> signs;
    // A rule about the lack of signs is understood after them.
    for (const bool isOnlyName : {false, true}) {
      for (const std::unique_ptr<const Rule>& rule : allRules()) {
        if (!marks.contains(rule.get()) || rule->form().isOnlyName() != isOnlyName) continue;
        sentences.push_back(rule->meaningOf(marks.at(rule.get())));
        if (sparse.contains(rule.get())) signs.emplace_back(rule->form().noun);
      }
    }
    if (!signs.empty())
      sentences.push_back(fmt::format("Not every possible {} is shown.", fmt::join(signs, " or ")));
    return fmt::format("{}", fmt::join(sentences, " "));
  }
};

void addKinds(std::span<const RuleInUse> used, std::map<std::string, Kind>& kinds) {
  for (const std::string& title : titlesOf(used)) {
    Kind& kind = kinds[title];
    for (const RuleInUse& each : used) {
      if (title != each.rule->title() && !title.starts_with(each.rule->title() + " (")) continue;
      std::ranges::copy(each.marks, std::back_inserter(kind.marks[each.rule]));
      const bool isSign = each.rule->form().cells.most == 2;
      if (isSign && std::ranges::none_of(
                        used, [&](const RuleInUse& other) { return other.rule->showsAll(*each.rule); }))
        kind.sparse.insert(each.rule);
    }
  }
}

}  // namespace

std::vector<Instruction> instructionsFor(std::span<const Result> puzzles, const Notation& notation) {
  std::map<std::string, Kind> kinds;
  bool hasLetters = false;
  for (const Result& puzzle : puzzles) {
    addKinds(findRulesInUse(*puzzle.rules), kinds);
    hasLetters |= !Artwork(*puzzle.rules).legend.empty();
  }
  const bool hasBoxes =
      std::ranges::any_of(puzzles, [](const Result& puzzle) { return !puzzle.rules->regions; });
  const std::string symbols = std::string_view("123456789").starts_with(notation.symbols())
                                  ? fmt::format("the digits 1 to {}", notation.side())
                                  : fmt::format("{}", fmt::join(notation.symbols(), ", "));
  std::vector<Instruction> instructions = {
      {"", fmt::format("Fill the grid so that every row, column and {} holds each of {} once.",
                       hasBoxes ? "box" : "outlined region", symbols)}};
  if (!kinds.empty()) instructions.push_back({"", "A puzzle also has the rules that are named beside it."});
  if (hasLetters) {
    instructions.push_back(
        {"",
         "Where a line or sign cannot be drawn, its cells are marked in order, as in a1 and a2. "
         "The rule for each letter is named below the grid."});
  }
  for (const auto& [title, kind] : kinds) {
    if (hasBoxes || title != findRule("jigsaw")->title()) instructions.push_back({title, kind.explain()});
  }
  return instructions;
}

}  // namespace sudoku
