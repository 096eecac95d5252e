#include "pipeline/files/read/block_row.hpp"

#include <algorithm>

#include "pipeline/files/read/cell_text.hpp"
#include "pipeline/files/read/grid_scanner.hpp"

namespace sudoku {
namespace {

bool separatesCells(char c) { return isSpace(c) || contains("|,;!:[]{}()\"'", c); }

/// What the words of a line add up to.
struct RowWords {
  std::string cells;
  std::size_t words = 0;
  std::size_t shortest = std::string_view::npos;
  std::string_view longest;
  /// From the first character that is no cell.
  std::string_view foreign;
  bool hasProse = false;
  bool hasTwoBlanks = false;
};

RowWords tallyWords(std::string_view line) {
  std::vector<std::string_view> words;
  while (!line.empty()) {
    const std::string_view word = line.substr(0, std::ranges::find_if(line, separatesCells) - line.begin());
    line.remove_prefix(std::min(line.size(), word.size() + 1));
    if (!word.empty()) words.push_back(word);
  }
  // As tools write them: 3.0, 3.000e+00, -1 or NA. Among few words, "3.0" could be three cells.
  const bool wordsAreCells = words.size() > 3 && std::ranges::all_of(words, [](std::string_view word) {
                               return parseLoneCell(word).has_value();
                             });

  RowWords tally;
  tally.hasTwoBlanks = wordsAreCells && std::ranges::any_of(words, isMinusOne) &&
                       std::ranges::any_of(words, [](std::string_view word) { return word[0] == '0'; });
  for (std::string_view word : words) {
    if (word.size() > 1 && wordsAreCells) word = isDigit(word[0]) ? word.substr(0, 1) : ".";

    ++tally.words;
    tally.shortest = std::min(tally.shortest, word.size());
    if (word.size() > tally.longest.size()) tally.longest = word;
    int letters = 0;
    for (std::size_t i = 0; i < word.size(); ++i) {
      if (isCellCharacter(word[i])) {
        tally.cells += word[i];
        continue;
      }
      if (tally.foreign.empty()) tally.foreign = word.substr(i);
      letters += (isLetter(word[i]) && !contains("OoIl", word[i])) || !isAscii(word[i]) ? 1 : 0;
    }
    tally.hasProse |= letters >= 2;
  }
  return tally;
}

std::string describeDamage(const RowWords& tally) {
  if (tally.hasTwoBlanks) return std::string(kTwoBlanksProblem);
  if (!tally.foreign.empty()) return describeCharacter(tally.foreign) + " is not a cell";
  if (tally.shortest == 1 && tally.longest.size() > 1) return excerpt(tally.longest) + " is not a cell";
  if (tally.cells.size() == 9) return "the cells of this row are in words of unequal length";
  return fmt::format("{} cells in this row, expected 9", tally.cells.size());
}

BlockRow scanAsRow(std::string_view line, RowStyle style) {
  std::string storage;
  line = trim(toPlainText(line, storage));
  if (isComment(line))
    return {line.starts_with("#") && line.find_first_not_of("#=- ") == std::string_view::npos
                ? BlockRow::Kind::Frame
                : BlockRow::Kind::Title};
  line = trim(line.substr(0, line.find(" #")));
  if (const auto status = failureNamed(line)) {
    return {.kind = BlockRow::Kind::Failure,
            .status = *status,
            .problem = fmt::format("failed in an earlier step: {}", line)};
  }

  const RowWords tally = tallyWords(line);
  if (tally.words == 0) return {contains(line, '|') ? BlockRow::Kind::Frame : BlockRow::Kind::Empty};
  const bool hasDigit = std::ranges::any_of(tally.cells, isDigit);
  const bool isRow = !tally.hasTwoBlanks && tally.foreign.empty() && tally.cells.size() == 9 &&
                     tally.shortest == tally.longest.size();
  if (!hasDigit) {
    const bool onlyBlanks =
        tally.foreign.empty() && tally.cells.find_first_not_of(style.blank) == std::string::npos;
    if (onlyBlanks && isRow) return {BlockRow::Kind::Row};
    if (onlyBlanks && style.blank != '-')
      return {.kind = BlockRow::Kind::DamagedRow, .problem = describeDamage(tally)};
    return {line.find_first_not_of("-+=|_*~.:'! \t") == std::string_view::npos ? BlockRow::Kind::Frame
                                                                               : BlockRow::Kind::Title};
  }

  if (isRow) {
    BlockRow row{.kind = BlockRow::Kind::Row, .style = {'0', tally.words == 1}};
    std::ranges::transform(tally.cells, row.digits.begin(), digitOf);
    if (const auto blank = std::ranges::find_if(tally.cells, isBlankMark); blank != tally.cells.end())
      row.style.blank = *blank;
    return row;
  }
  const bool isNumber = tally.words == 1 && !style.packed && tally.cells.size() < 20;
  const bool isLabelledRow = tally.cells.size() >= 9 && (tally.words >= 10 || tally.longest.size() == 9) &&
                             2 * tally.cells.size() > line.size() / 2;
  if (tally.cells.size() < 4 || isNumber || (tally.hasProse && !isLabelledRow))
    return {BlockRow::Kind::Title};
  return {.kind = BlockRow::Kind::DamagedRow,
          .problem = describeDamage(tally),
          .isSurelyRow = tally.longest.size() == 1};
}

}  // namespace

BlockRow scanBlockRow(std::string_view line, RowStyle style) {
  BlockRow row = scanAsRow(line, style);
  // A whole puzzle on one line must not pass for a title.
  if (line.size() >= kCellCount && row.kind != BlockRow::Kind::Row && row.kind != BlockRow::Kind::Frame &&
      !isComment(trim(line)) && scanForGrid(line).kind != ScannedText::Kind::Nothing) {
    row.kind = BlockRow::Kind::WholePuzzle;
  }
  return row;
}

}  // namespace sudoku
