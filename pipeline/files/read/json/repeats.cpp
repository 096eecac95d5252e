#include "pipeline/files/read/json/repeats.hpp"

#include "pipeline/files/read/cell_text.hpp"
#include "pipeline/files/read/rule_hints.hpp"

namespace sudoku {
namespace {

/// Of the start of `text` that is a number such as 7 or 0.25.
std::size_t sizeOfNumber(std::string_view text) {
  const auto endOfDigits = [&](std::size_t at) {
    while (at < text.size() && isDigit(text[at])) ++at;
    return at;
  };
  const std::size_t whole = text.starts_with('0') ? 1 : endOfDigits(0);
  const bool hasFraction =
      whole > 0 && whole + 1 < text.size() && text[whole] == '.' && isDigit(text[whole + 1]);
  return hasFraction ? endOfDigits(whole + 1) : whole;
}

/// Of the start of `text` that needs no thought: no escape, and no "E+80" that may have been a puzzle.
std::size_t sizeOfWord(std::string_view text) {
  return std::ranges::find_if(
             text, [](char c) { return !isAscii(c) || c < ' ' || c == '"' || c == '\\' || c == '+'; }) -
         text.begin();
}

}  // namespace

void JsonRepeats::remember(const JsonRecord& record, std::string_view text) {
  if (!gaps_.empty() || record.owner || record.form != JsonRecord::Form::Plain || !record.puzzle.isPuzzle() ||
      record.puzzleMember == nullptr || options_.wantsColumns || !options_.answerColumn.empty())
    return;
  // Rules must come from keys of their own, which are then the same text in every repeat.
  if (record.puzzle.rules && !Grid::parse(record.puzzleMember->text)) return;
  rules_ = record.puzzle.rules;
  std::size_t at = 0;
  for (const Json& member : record.value->items) {
    if (isRulesKey(member.key)) continue;
    const ColumnRole role = roleOfColumn(member.key);
    const bool isString = member.is(Json::Kind::String);
    const Gap::Holds holds = &member == record.puzzleMember     ? Gap::Holds::Puzzle
                             : &member == record.solutionMember ? Gap::Holds::Solution
                             : isString                         ? Gap::Holds::Word
                                                                : Gap::Holds::Number;
    // Only names that say what they hold mean the same whatever stands there.
    const bool isSure = holds == Gap::Holds::Puzzle ? isString && role != ColumnRole::Other
                        : holds == Gap::Holds::Solution
                            ? isString && role == ColumnRole::Solution
                            : role == ColumnRole::Other && !resemblesRule(member.key);
    const std::size_t start = member.offset + (isString ? 1 : 0);
    if (!isSure || !member.isScalar() || text.substr(start, member.text.size()) != member.text)
      return gaps_.clear();
    if (!isString && !member.is(Json::Kind::Number)) continue;
    gaps_.push_back({std::string(text.substr(at, start - at)), holds, std::string(member.text)});
    at = start + member.text.size();
  }
  end_ = text.substr(at);
}

bool JsonRepeats::add(Records& records, Place place, std::string_view text) const {
  if (gaps_.empty()) return false;
  const Notation& notation = options_.notation;
  Digit* puzzle = records.add(place);
  std::array<Digit, Shape::kMostCells> solution;
  bool hasSolution = false;
  const auto fills = [&](const Gap& gap) {
    if (!text.starts_with(gap.before)) return false;
    text.remove_prefix(gap.before.size());
    if (gap.holds == Gap::Holds::Number || gap.holds == Gap::Holds::Word) {
      const std::size_t size = gap.holds == Gap::Holds::Word ? sizeOfWord(text) : sizeOfNumber(text);
      const std::string_view value = text.substr(0, size);
      text.remove_prefix(size);
      return size < suspiciousCells(notation) &&
             (value == gap.first || gap.holds == Gap::Holds::Number || findRuleHint(value).empty()) &&
             (size > 0 || gap.holds == Gap::Holds::Word);
    }
    if (text.size() < notation.cellCount() ||
        !notation.decode(text.data(), gap.holds == Gap::Holds::Puzzle ? puzzle : solution.data()))
      return false;
    hasSolution |= gap.holds == Gap::Holds::Solution;
    text.remove_prefix(notation.cellCount());
    return true;
  };
  if (!std::ranges::all_of(gaps_, fills) || text != end_) {
    records.removeLast();
    return false;
  }
  records.setRules(rules_);
  if (hasSolution && options_.wantsStatedSolution)
    records.setStatedSolution({notation.shape(), solution.data()});
  return true;
}

}  // namespace sudoku
