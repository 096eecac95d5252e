#include "pipeline/files/read/text/block_row.hpp"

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

RowWords tallyWords(std::string_view line, const Notation& notation) {
  const std::vector<std::string_view> words = splitWhere(line, separatesCells);
  // As tools write them: 3.0, 3.000e+00, -1 or NA. Among few words, "3.0" could be three cells.
  const bool wordsAreCells = words.size() > (notation.isClassic() ? 3 : notation.side() / 2) &&
                             std::ranges::all_of(words, [&](std::string_view word) {
                               return parseLoneCell(word, notation).has_value();
                             });

  RowWords tally;
  tally.hasTwoBlanks = wordsAreCells && std::ranges::any_of(words, isMinusOne) &&
                       std::ranges::any_of(words, [](std::string_view word) { return word[0] == '0'; });
  for (std::string_view word : words) {
    if (wordsAreCells && (word.size() > 1 || !notation.isCell(word[0]))) {
      const Digit digit = *parseLoneCell(word, notation);
      word = digit != kBlank ? notation.symbols().substr(digit - 1, 1) : isDigit(word[0]) ? "0" : ".";
    }

    ++tally.words;
    tally.shortest = std::min(tally.shortest, word.size());
    if (word.size() > tally.longest.size()) tally.longest = word;
    int letters = 0;
    for (std::size_t i = 0; i < word.size(); ++i) {
      if (notation.isCell(word[i])) {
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

std::string describeDamage(const RowWords& tally, const Notation& notation) {
  if (tally.hasTwoBlanks) return std::string(kTwoBlanksProblem);
  if (!tally.foreign.empty()) return describeCharacter(tally.foreign) + " is not a cell";
  if (tally.shortest == 1 && tally.longest.size() > 1) return excerpt(tally.longest) + " is not a cell";
  if (tally.cells.size() == notation.side()) return "the cells of this row are in groups of unequal length";
  return fmt::format("{} cells in this row, expected {}", tally.cells.size(), notation.side());
}

BlockRow scanAsRow(std::string_view line, RowStyle style, const Notation& notation) {
  std::string storage;
  line = trim(toPlainText(line, storage));
  if (isComment(line))
    return {line.starts_with("#") && consistsOf(line, "#=- ") ? BlockRow::Kind::Frame
                                                              : BlockRow::Kind::Title};
  line = trim(line.substr(0, std::min(line.find(" #"), kLongestGridText)));
  if (const auto status = failureNamed(line)) {
    return {.kind = BlockRow::Kind::Failure,
            .status = *status,
            .problem = fmt::format("failed in an earlier step: {}", line)};
  }

  const RowWords tally = tallyWords(line, notation);
  if (tally.words == 0) return {contains(line, '|') ? BlockRow::Kind::Frame : BlockRow::Kind::Empty};
  const bool hasDigit = contains(tally.cells, '0') || hasSymbol(tally.cells, notation);
  const bool isRow = !tally.hasTwoBlanks && tally.foreign.empty() && tally.cells.size() == notation.side() &&
                     tally.shortest == tally.longest.size();
  if (!hasDigit) {
    const bool onlyBlanks =
        tally.foreign.empty() && tally.cells.find_first_not_of(style.blank) == std::string::npos;
    if (onlyBlanks && isRow) return {BlockRow::Kind::Row};
    if (onlyBlanks && style.blank != '-')
      return {.kind = BlockRow::Kind::DamagedRow, .problem = describeDamage(tally, notation)};
    return {consistsOf(line, "-+=|_*~.:'! \t") ? BlockRow::Kind::Frame : BlockRow::Kind::Title};
  }

  if (isRow) {
    BlockRow row{.kind = BlockRow::Kind::Row, .style = {'0', tally.words == 1}};
    std::ranges::transform(tally.cells, row.digits.begin(), [&](char c) { return notation.digitOf(c); });
    if (const auto blank = std::ranges::find_if(tally.cells, isBlankMark); blank != tally.cells.end())
      row.style.blank = *blank;
    return row;
  }
  const std::size_t side = notation.side();
  const bool isNumber = tally.words == 1 && !style.packed && tally.cells.size() < 20;
  const bool isLabelledRow = tally.cells.size() >= side &&
                             (tally.words > side || tally.longest.size() == side) &&
                             2 * tally.cells.size() > line.size() / 2;
  if (tally.cells.size() < std::min<std::size_t>(4, side - 1) || isNumber ||
      (tally.hasProse && !isLabelledRow))
    return {BlockRow::Kind::Title};
  return {.kind = BlockRow::Kind::DamagedRow,
          .problem = describeDamage(tally, notation),
          .isSurelyRow = tally.longest.size() == 1};
}

}  // namespace

BlockRow scanBlockRow(std::string_view line, RowStyle style, const Notation& notation) {
  BlockRow row = scanAsRow(line, style, notation);
  // A whole puzzle on one line must not pass for a title.
  if (line.size() >= notation.cellCount() && row.kind != BlockRow::Kind::Row &&
      row.kind != BlockRow::Kind::Frame &&
      (notation.isClassic() || countCells(line, notation) > 2 * notation.side()) && !isComment(trim(line)) &&
      scanForGrid(line, notation).isRecord()) {
    row.kind = BlockRow::Kind::WholePuzzle;
  }
  return row;
}

}  // namespace sudoku
