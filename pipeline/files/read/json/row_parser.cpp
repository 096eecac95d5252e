#include "pipeline/files/read/json/row_parser.hpp"

#include "pipeline/files/read/cell_text.hpp"
#include "pipeline/files/read/unused.hpp"

namespace sudoku {
namespace {

/// The size of the number, such as 7 or 0.25, with which `text` starts.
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

/// The size of the plain text with which `text` starts: no escape, no list, and no "E+80" that may have been
/// a puzzle.
std::size_t sizeOfWord(std::string_view text) {
  const auto isSpecial = [](char c) {
    return !isAscii(c) || c < ' ' || c == '"' || c == '\\' || c == '+' || (c | 0x20) == '{';
  };
  return std::ranges::find_if(text, isSpecial) - text.begin();
}

}  // namespace

bool startsJsonObject(std::string_view line) {
  line = trim(withoutByteOrderMark(line));
  return line.starts_with('{') && trim(line.substr(1)).starts_with('"');
}

void JsonRowParser::add(Records& records, Place place, std::string_view text, std::string_view key) {
  // Files that were joined may have one on any line.
  text = withoutByteOrderMark(text);
  if (addRepeat(records, place, text)) return;
  const bool isLong = text.size() > kLongestRecord / 8;
  const auto turn = isLong ? std::unique_lock(plan_.longRow) : std::unique_lock<std::mutex>();
  JsonParser& parser = isLong ? plan_.longRowParser : parser_;
  const Json* value = parser.parse(text);
  if (value == nullptr) return addScanned(records, place, {.problem = parser.problem()}, text);
  const Row row(joined_.join(*value, plan_.options.notation), plan_.rows, plan_.options);
  row.addTo(records, place, key);
  if (slots_.empty() && &row.value() == value && !plan_.options.wantsColumns && triesLeft_ > 0)
    remember(row, text);
}

void JsonRowParser::remember(const Row& row, std::string_view text) {
  --triesLeft_;
  const bool lacksAnswer = !plan_.options.answerColumn.empty() && row.solutionValue() == nullptr;
  // Rules must come from keys of their own, which are then the same text in every repeat.
  if (!row.followsPlan() || !row.puzzle().isPuzzle() || lacksAnswer ||
      (row.puzzle().rules && !Grid::parse(row.puzzleValue()->text)))
    return;
  rules_ = row.puzzle().rules;
  std::size_t at = 0;
  for (const Json& member : row.value().isScalar() ? std::span(&row.value(), 1) : row.value().items) {
    if (statesRules(member) || namesRule(member.key)) continue;
    const bool isString = member.is(Json::Kind::String);
    const Slot::Holds holds = &member == row.puzzleValue()     ? Slot::Holds::Puzzle
                              : &member == row.solutionValue() ? Slot::Holds::Solution
                              : isString                       ? Slot::Holds::Word
                                                               : Slot::Holds::Number;
    const std::size_t start = member.offset + (isString ? 1 : 0);
    if (member.isScalar() && (isString || holds == Slot::Holds::Number) &&
        text.substr(start, member.text.size()) == member.text) {
      if (!isString && !member.is(Json::Kind::Number)) continue;
      slots_.push_back({std::string(text.substr(at, start - at)), holds, std::string(member.text)});
      at = start + member.text.size();
    } else {
      return slots_.clear();
    }
  }
  if (std::ranges::count(slots_, Slot::Holds::Puzzle, &Slot::holds) == 0) slots_.clear();
  end_ = text.substr(at);
}

bool JsonRowParser::addRepeat(Records& records, Place place, std::string_view text) const {
  if (slots_.empty()) return false;
  const Notation& notation = plan_.options.notation;
  Digit* puzzle = records.add(place);
  std::array<Digit, Shape::kMostCells> solution;
  bool hasSolution = false;
  const auto matches = [&](const Slot& slot) {
    if (!text.starts_with(slot.before)) return false;
    text.remove_prefix(slot.before.size());
    if (slot.holds == Slot::Holds::Number || slot.holds == Slot::Holds::Word) {
      const std::size_t size = slot.holds == Slot::Holds::Word ? sizeOfWord(text) : sizeOfNumber(text);
      const std::string_view value = text.substr(0, size);
      text.remove_prefix(size);
      return size < suspiciousCells(notation) &&
             (value == slot.first || slot.holds == Slot::Holds::Number ||
              describeRuleHint(value, {}).empty()) &&
             (size > 0 || slot.holds == Slot::Holds::Word);
    }
    if (text.size() < notation.cellCount() ||
        !notation.decode(text.data(), slot.holds == Slot::Holds::Puzzle ? puzzle : solution.data()))
      return false;
    hasSolution |= slot.holds == Slot::Holds::Solution;
    text.remove_prefix(notation.cellCount());
    return true;
  };
  if (!std::ranges::all_of(slots_, matches) || text != end_) {
    records.removeLast();
    return false;
  }
  records.setRules(rules_);
  if (hasSolution && plan_.options.wantsStatedSolution)
    records.setStatedSolution({notation.shape(), solution.data()});
  return true;
}

}  // namespace sudoku
