#include "pipeline/files/read/unused.hpp"

#include <algorithm>
#include <vector>

#include "engine/rules/registry.hpp"
#include "pipeline/files/read/cell_text.hpp"

namespace sudoku {
namespace {

std::string lettersOf(std::string_view text) {
  std::string letters = toLower(text);
  std::erase_if(letters, [](char c) { return !isLetter(c); });
  return letters;
}

/// These name rules too, but only where they stand alone as a key.
bool isEverydayWord(std::string_view name) {
  return isOneOf(name, {"odd", "even", "arrow", "between", "greater", "quadruple"});
}

const std::vector<std::string>& plainRuleNames() {
  static const std::vector<std::string> kNames = [] {
    std::vector<std::string> names = {"cage", "kropki", "sudokux", "xsudoku"};
    for (const auto& rule : allRules()) {
      const std::string_view name = rule->form().name;
      if (name.size() > 1 && !isEverydayWord(name) && name != "pencil-marks")
        names.push_back(lettersOf(name));
    }
    return names;
  }();
  return kNames;
}

bool isCellName(std::string_view word) {
  return word.size() >= 4 && (word[0] | 0x20) == 'r' && isDigit(word[1]) && (word[2] | 0x20) == 'c' &&
         isDigit(word[3]);
}

bool isMapInWord(std::string_view word) {
  // Most words of this size are puzzles, in which no digit follows itself.
  const auto repeats = [](char one, char next) { return one == next && one != '0'; };
  return word.size() == kCellCount && std::ranges::adjacent_find(word, repeats) != word.end() &&
         isCellMap({.kind = Json::Kind::String, .text = word}, Notation::classic());
}

}  // namespace

bool namesRule(std::string_view name) {
  if (name.size() < 3 || name.size() > 40) return false;
  const std::string letters = lettersOf(name);
  const auto isPart = [&](const std::string& rule) {
    return rule.size() <= letters.size() && contains(letters, rule);
  };
  return isRulesKey(letters) || letters == "ruleset" || isEverydayWord(letters) ||
         std::ranges::any_of(plainRuleNames(), isPart);
}

std::string describeRuleHint(std::string_view text, std::string_view where) {
  const auto isOfWord = [](char c) { return isLetter(c) || isDigit(c) || c == '-'; };
  for (std::string_view rest = text; !rest.empty();) {
    const std::string_view word{rest.begin(), std::ranges::find_if_not(rest, isOfWord)};
    // These differ from record to record, and so are not quoted.
    if (isCellName(word) || isMapInWord(word)) return fmt::format("something in {} looks like a rule", where);
    if (word.size() >= 4 && word.size() < 20 && isLetter(word[0])) {
      const std::string letters = lettersOf(word);
      const bool isSudokuX = letters == "sudoku" && toLower(rest.substr(6, 2)) == " x" &&
                             (rest.size() == 8 || !isLetter(rest[8]));
      if (isSudokuX || std::ranges::any_of(plainRuleNames(), [&](const std::string& rule) {
            return letters.starts_with(rule);
          }))
        return fmt::format("{} in {} looks like a rule", excerpt(isSudokuX ? rest.substr(0, 8) : word),
                           where);
    }
    rest.remove_prefix(std::min(rest.size(), word.size() + 1));
  }
  return {};
}

std::optional<Remark> remarkOnUnused(std::string_view name, const Json& value, const ScannedText& puzzle,
                                     const ReadOptions& options) {
  const Notation& notation = options.notation;
  const std::string_view text = trim(value.text);
  if (!value.isSet() || (!text.empty() && text.size() < 9 &&
                         isOneOf(toLower(text), {"0", "false", "no", "none", "null", "[]", "{}", "classic",
                                                 "standard", "normal"})))
    return std::nullopt;
  const auto remark = [&](std::string_view what, Diagnostic::Kind kind = Diagnostic::Kind::Unused) {
    return Remark{kind, 0, excerpt(name).append(" ").append(what)};
  };
  if (!isTooShortForGrid(value, notation) && isCellMap(value, notation))
    return remark("holds a map of the cells");
  if (holdsGrids(value, notation)) {
    if (puzzle.isPuzzle() && options.column.empty() && holdsOtherPuzzles(value, notation, puzzle))
      return remark("holds other puzzles, which were not read as records", Diagnostic::Kind::Warning);
    if (options.judgesStatedSolution && options.answerColumn.empty())
      return remark(markOptions("holds grids too, which were not judged; --answers chooses it"),
                    Diagnostic::Kind::Warning);
    if (value.isScalar() || scanSolution(value, notation).looksLikeGrid()) return std::nullopt;
  }
  if (namesRule(name))
    return remark(contains(text, ' ') ? "holds text about the rules" : "looks like a rule");
  // This program's own field.
  if (name == "order") return std::nullopt;
  // A table can hold these only as text.
  if (value.is(Json::Kind::Array) || (text.starts_with('[') && text.ends_with(']')))
    return remark("holds a list");
  if (value.is(Json::Kind::Object) || (text.starts_with('{') && text.ends_with('}')))
    return remark("holds an object");
  // The title of a puzzle with rules is bound to name them.
  if (puzzle.needsJson() || describeRuleHint(text, {}).empty()) return std::nullopt;
  return Remark{Diagnostic::Kind::Unused, 0, describeRuleHint(text, excerpt(name))};
}

std::uint32_t countCommentedParts(std::string_view comment, const Notation& notation) {
  comment = comment.substr(std::min(comment.find_first_not_of("#/% \t"), comment.size()));
  if (comment.size() >= notation.cellCount() && scanForGrid(comment, notation).isPuzzle())
    return kPartsOfGrid;
  const auto isOfRow = [&](char c) { return notation.isCell(c) || isSpace(c) || c == '|'; };
  const bool isRow = countCells(comment, notation) == notation.side() && !isRuler(comment, notation) &&
                     std::ranges::all_of(comment, isOfRow);
  return isRow ? kPartsOfGrid / notation.shape().side() : 0;
}

void readPreamble(std::string_view text, const Notation& notation, Layout& layout) {
  std::string storage;
  std::string rule;
  for (text = toPlainText(text, storage); !text.empty();) {
    const std::string_view line = trim(takeLine(text));
    if (isComment(line)) layout.info.commentedParts += countCommentedParts(line, notation);
    if (rule.empty()) rule = describeRuleHint(line, "a title");
  }
  if (!layout.hasRules) layout.addUnused(rule);
}

}  // namespace sudoku
