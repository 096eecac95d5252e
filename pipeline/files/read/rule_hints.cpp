#include "pipeline/files/read/rule_hints.hpp"

#include <algorithm>
#include <vector>

#include "engine/rules/registry.hpp"
#include "pipeline/support/text.hpp"

namespace sudoku {
namespace {

std::string lettersOf(std::string_view text) {
  std::string letters = toLower(text);
  std::erase_if(letters, [](char c) { return !isLetter(c); });
  return letters;
}

/// Those that are supported, and the best known of the rest.
const std::vector<std::string>& kindsOfRule() {
  static const std::vector<std::string> kKinds = [] {
    std::vector<std::string> kinds = {"cage", "kropki", "sudokux", "xsudoku"};
    for (const auto& rule : allRules()) {
      // These are everyday words too.
      if (!isOneOf(rule->form().name,
                   {"x", "v", "odd", "even", "arrow", "between", "greater", "quadruple", "pencil-marks"}))
        kinds.push_back(lettersOf(rule->form().name));
    }
    return kinds;
  }();
  return kKinds;
}

/// Nine labels, each nine times, and mostly beside their like.
bool isMapOfRegions(std::string_view word) {
  if (word.size() != kCellCount) return false;
  int likeNeighbours = 0;
  for (std::size_t i = 1; i < word.size(); ++i) likeNeighbours += word[i] == word[i - 1] ? 1 : 0;
  return likeNeighbours >= 27 &&
         std::ranges::all_of(word, [&](char label) { return std::ranges::count(word, label) == 9; });
}

bool isCellName(std::string_view word) {
  return word.size() >= 4 && (word[0] | 0x20) == 'r' && isDigit(word[1]) && (word[2] | 0x20) == 'c' &&
         isDigit(word[3]);
}

}  // namespace

bool resemblesRule(std::string_view name) {
  if (name.size() < 4 || name.size() > 40) return false;
  const std::string letters = lettersOf(name);
  const auto isPart = [&](std::string_view part) { return contains(letters, part); };
  return std::ranges::any_of(kindsOfRule(), isPart) || isPart("region") || isPart("constraint") ||
         isOneOf(letters, {"rule", "rules", "variant", "variants", "arrow", "arrows", "dots", "xv", "odd",
                           "even", "between", "betweenline", "greater", "quadruple", "quadruples"});
}

bool meansNoRule(std::string_view value) {
  return isOneOf(toLower(trim(value)),
                 {"", "0", "false", "no", "none", "null", "[]", "classic", "standard", "normal"});
}

std::string_view findRuleHint(std::string_view text) {
  const auto isOfWord = [](char c) { return isLetter(c) || isDigit(c) || c == '-'; };
  for (std::string_view rest = text; !rest.empty();) {
    const std::string_view word{rest.begin(), std::ranges::find_if_not(rest, isOfWord)};
    if (isCellName(word) || isMapOfRegions(word)) return word;
    if (word.size() >= 4 && word.size() < 20 && isLetter(word[0])) {
      const std::string letters = lettersOf(word);
      if (std::ranges::any_of(kindsOfRule(),
                              [&](const std::string& kind) { return letters.starts_with(kind); }))
        return word;
      if (letters == "sudoku" && toLower(rest.substr(6, 3)).starts_with(" x") &&
          (rest.size() == 8 || !isLetter(rest[8])))
        return rest.substr(0, 8);
    }
    rest.remove_prefix(std::min(rest.size(), word.size() + 1));
  }
  return {};
}

std::string describeUnreadRule(std::string_view hint, std::string_view where) {
  // Cells and maps differ from record to record, and would each get a warning.
  const std::string what = hint.empty()                                    ? ""
                           : isCellName(hint) || hint.size() == kCellCount ? "something in "
                                                                           : excerpt(hint) + " in ";
  return formatMessage(
      R"({}{} looks like a rule, but is not read as one; rules go in --rules, or in each JSON record under "rules", "cages" and "regions")",
      what, where);
}

}  // namespace sudoku
