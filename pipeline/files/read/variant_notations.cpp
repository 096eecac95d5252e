#include "pipeline/files/read/variant_notations.hpp"

#include <algorithm>
#include <map>

#include "engine/core/geometry.hpp"
#include "engine/core/unroll.hpp"
#include "pipeline/batch/rules_json.hpp"
#include "pipeline/files/read/cell_text.hpp"

namespace sudoku {
namespace {

/// Around a cell in reading order, with a place for the cell itself. The diagonal ones are as in the
/// Interactive Sudoku Solver.
constexpr std::string_view kArrows = "`^'< >,v.";

bool isCompactKiller(std::string_view word) {
  const auto isPart = [](char c) { return isDigit(c) || isLetter(c) || contains(kArrows, c); };
  const auto isSureArrow = [](char c) { return contains("<>^", c); };
  return word.size() >= 60 && word.size() < 100 && std::ranges::count_if(word, isSureArrow) >= 9 &&
         !consistsOf(word, kArrows) && std::ranges::all_of(word, isPart);
}

VariantPuzzle readCompactKiller(std::string_view text) {
  if (text.size() != kCellCount)
    throw BadRules(fmt::format("{} cells in a killer string, expected 81", text.size()));
  // Beside capitals, the small letters go on from 36.
  const bool hasCapitals = std::ranges::any_of(text, [](char c) { return c >= 'A' && c <= 'Z'; });
  std::map<int, Cage> cages;
  for (const Cell cell : kCells) {
    Cell head = cell;
    for (int steps = 0; contains(kArrows, text[head.index()]); ++steps) {
      const auto arrow = static_cast<int>(kArrows.find(text[head.index()]));
      const int row = head.row() + arrow / 3 - 1;
      const int column = head.column() + arrow % 3 - 1;
      if (!isInGrid(row, column) || steps == kCellCount)
        throw BadRules(fmt::format("the arrows from {} lead to no sum", cell.name()));
      head = {row, column};
    }
    const char sum = text[head.index()];
    Cage& cage = cages[head.index()];
    cage.sum = isDigit(sum) ? sum - '0' : sum <= 'Z' ? sum - 'A' + 10 : sum - 'a' + (hasCapitals ? 36 : 10);
    cage.cells.insert(cell);
  }
  VariantPuzzle read;
  for (const auto& [head, cage] : cages) {
    if (cage.sum != 0) checkCage(read.rules.cages.emplace_back(cage));
  }
  return read;
}

}  // namespace

std::string_view findKillerString(std::string_view text) {
  if (const std::size_t start = text.find("3x3:");
      start != std::string_view::npos && contains(text.substr(start, 12), ":k:"))
    return text.substr(start, text.find_first_of(" \t\r\n\",;", start) - start);
  const std::size_t arrow = text.find_first_of("<^>");
  if (arrow == std::string_view::npos) return {};
  const std::size_t start = text.find_last_of(" \t\"", arrow) + 1;
  const std::string_view word = text.substr(start, text.find_first_of(" \t\r\n\"", start) - start);
  return isCompactKiller(word) ? word : std::string_view();
}

VariantPuzzle readKillerString(std::string_view text) {
  if (!text.starts_with("3x3:")) return readCompactKiller(text);
  std::vector<std::string_view> fields = split(text, ':');
  if (fields.back().empty()) fields.pop_back();
  if (fields.size() < 3) throw BadRules("a killer string breaks off before its cells");
  VariantPuzzle read;
  if (fields[1] == "d") {
    read.rules.names = {"diagonal"};
  } else if (!fields[1].empty()) {
    throw BadRules(fmt::format("the option {} of a killer string is not supported", excerpt(fields[1])));
  }
  if (fields.size() != 3 + kCellCount)
    throw BadRules(fmt::format("{} cells in a killer string, expected 81", fields.size() - 3));

  std::map<int, Cage> cages;
  for (const Cell cell : kCells) {
    const std::optional<std::uint16_t> number = parseNumber<std::uint16_t>(fields[3 + cell.index()]);
    if (!number)
      throw BadRules(fmt::format("{} for {} in a killer string is not a sum times 256 plus a cage's number",
                                 excerpt(fields[3 + cell.index()]), cell.name()));
    // A sum of 0 marks a cell outside any cage.
    if (*number / 256 == 0) continue;
    Cage& cage = cages[*number % 256];
    if (cage.sum.value_or(*number / 256) != *number / 256)
      throw BadRules(
          fmt::format("in a killer string, {} has another sum than the rest of its cage", cell.name()));
    cage.sum = *number / 256;
    cage.cells.insert(cell);
  }
  for (const auto& [id, cage] : cages) checkCage(read.rules.cages.emplace_back(cage));
  return read;
}

ScannedText scanPencilMarks(std::string_view places) {
  Candidates candidates{};
  unsigned strays = 0;
  for (const Cell cell : kCells) {
    unsigned digits = 0;
    SUDOKU_UNROLL(9)
    for (int i = 0; i < 9; ++i) {
      const char c = places[9 * cell.index() + i];
      digits |= (c == '1' + i ? 1U : 0U) << i;
      strays += c != '1' + i && c != '.' && c != '0' ? 1 : 0;
    }
    candidates.set(cell, DigitSet::fromBits(digits));
  }
  for (std::size_t at = 0; strays > 0 && at < places.size(); ++at) {
    if (isBlankMark(places[at]) || places[at] == '0' || places[at] - '1' == static_cast<int>(at % 9))
      continue;
    return ScannedText::damaged(
        fmt::format("in these pencil marks, {} stands where {} would have its {}",
                    describeCharacter(places.substr(at)), Cell(static_cast<int>(at / 9)).name(), at % 9 + 1),
        1);
  }
  const PencilPuzzle read(candidates);
  return {ScannedText::Kind::Puzzle, GridView(read.givens).copy(),
          std::make_shared<const RuleSet>(RuleSet{.pencilMarks = read.marks})};
}

}  // namespace sudoku
