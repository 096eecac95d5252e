#include "pipeline/files/read/variant_notations.hpp"

#include <algorithm>
#include <map>

#include "engine/core/tables.hpp"
#include "engine/rules/registry.hpp"

namespace sudoku {
namespace {

/// Around a cell in reading order, with a place for the cell itself. The diagonal ones are as in the
/// Interactive Sudoku Solver.
constexpr std::string_view kArrows = "`^'< >,v.";

bool isCompactKiller(std::string_view word) {
  const auto isPart = [](char c) { return isDigit(c) || isLetter(c) || contains(kArrows, c); };
  const auto isSureArrow = [](char c) { return contains("<>^", c); };
  return word.size() >= 60 && word.size() < 100 && std::ranges::count_if(word, isSureArrow) >= 9 &&
         word.find_first_not_of(kArrows) != std::string_view::npos && std::ranges::all_of(word, isPart);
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
      if (row < 0 || row > 8 || column < 0 || column > 8 || steps == kCellCount)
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

void readFPuzzleCell(const Json& value, Cell cell, Grid& puzzle, std::string& labels) {
  // "c" and "highlight" are colours, and the other marks are a player's notes.
  constexpr auto kHarmless =
      std::to_array<std::string_view>({"value", "given", "region", "c", "cArray", "highlight",
                                       "centerPencilMarks", "cornerPencilMarks", "candidates"});
  for (const Json& member : value.items) {
    const bool allowsAll = member.key == "givenPencilMarks" && member.items.size() == 9;
    if (member.isSet() && !allowsAll && std::ranges::count(kHarmless, member.key) == 0) {
      throw BadRules(fmt::format("the clue {} in {} is not supported", excerpt(member.key), cell.name()));
    }
  }
  if (const Json* given = value.find("given"); given != nullptr && given->isSet()) {
    const Json* digit = value.find("value");
    const int number = digit != nullptr ? digit->toInt().value_or(0) : 0;
    if (number < 1 || number > 9)
      throw BadRules(fmt::format("the given in {} is not a digit from 1 to 9", cell.name()));
    puzzle[cell] = static_cast<Digit>(number);
  }
  const auto region = std::ranges::find(value.items, "region", &Json::key);
  const int label = region == value.items.end() ? cell.box() : region->toInt().value_or(-1);
  if (label < 0 || label > 8) throw BadRules(fmt::format("{} is in none of the nine regions", cell.name()));
  labels += static_cast<char>('0' + label);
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
      throw BadRules(fmt::format("{} for {} is not a sum times 256 plus a cage",
                                 excerpt(fields[3 + cell.index()]), cell.name()));
    // A sum of 0 marks a cell outside any cage.
    if (*number / 256 == 0) continue;
    Cage& cage = cages[*number % 256];
    if (cage.sum.value_or(*number / 256) != *number / 256)
      throw BadRules(fmt::format("{} gives its cage a second sum", cell.name()));
    cage.sum = *number / 256;
    cage.cells.insert(cell);
  }
  for (const auto& [id, cage] : cages) checkCage(read.rules.cages.emplace_back(cage));
  return read;
}

bool isFPuzzle(const Json& value) {
  const Json* grid = value.find("grid");
  return grid != nullptr && !grid->items.empty() && !grid->items[0].items.empty() &&
         grid->items[0].items[0].is(Json::Kind::Object);
}

bool isFPuzzleRemark(std::string_view key) {
  return key == "title" || key == "author" || key == "ruleset" || key == "solution";
}

VariantPuzzle readFPuzzle(const Json& value) {
  const std::span<const Json> rows = value.find("grid")->items;
  if (rows.size() != 9) throw BadRules(fmt::format("a {0}x{0} grid; only 9x9 is supported", rows.size()));
  if (std::ranges::any_of(rows, [](const Json& row) { return row.items.size() != 9; }))
    throw BadRules("a row does not have 9 cells");

  VariantPuzzle read;
  std::string labels;
  for (const Cell cell : kCells)
    readFPuzzleCell(rows[cell.row()].items[cell.column()], cell, read.puzzle, labels);
  if (const Regions regions = regionsFromLabels(labels); regions != kBoxes) read.rules.regions = regions;

  constexpr auto kSettings = std::to_array<std::string_view>(
      {"size", "grid", "disabledlogic", "truecandidatesoptions", "highlightConflicts"});
  const std::map<std::string_view, std::string_view> switches = {{"diagonal-", "diagonal-down"},
                                                                 {"diagonal+", "diagonal-up"},
                                                                 {"antiknight", "anti-knight"},
                                                                 {"antiking", "anti-king"}};
  for (const Json& member : value.items) {
    if (!member.isSet() || isFPuzzleRemark(member.key) || std::ranges::count(kSettings, member.key) != 0)
      continue;
    if (const auto named = switches.find(member.key); named != switches.end()) {
      addRuleName(read.rules, named->second);
    } else if (member.key == "killercage" || member.key == "extraregion") {
      for (const Json& cage : member.items) read.rules.cages.push_back(readCage(cage, "value"));
    } else {
      throw BadRules(fmt::format("the rule {} is not supported", excerpt(member.key)));
    }
  }
  std::vector<std::string>& names = read.rules.names;
  if (std::ranges::count(names, "diagonal-down") != 0 && std::erase(names, "diagonal-up") != 0) {
    *std::ranges::find(names, "diagonal-down") = "diagonal";
  }
  return read;
}

}  // namespace sudoku
