#include "pipeline/files/read/json/grid.hpp"

#include <algorithm>
#include <functional>
#include <vector>

#include "engine/core/digit_set.hpp"
#include "engine/core/tables.hpp"
#include "pipeline/files/read/cell_text.hpp"
#include "pipeline/files/read/rule_hints.hpp"

namespace sudoku {
namespace {

/// However wrong.
bool couldBeCell(const Json& value) { return value.isScalar() && value.text.size() <= 4; }

bool couldBeRow(const Json& value) {
  if (value.is(Json::Kind::Array))
    return value.items.size() <= 25 && std::ranges::all_of(value.items, couldBeCell);
  return value.isScalar() && value.text.size() <= 17 &&
         (value.text.size() <= 4 || std::ranges::count_if(value.text, isCellCharacter) >= 8);
}

ScannedText scanArray(std::span<const Json> items) {
  if (items.size() < 4 || !std::ranges::all_of(items, couldBeRow))
    return {.problem = "no puzzle in this array"};

  std::vector<std::string_view> cells;
  cells.reserve(kCellCount);
  const bool isFlat = std::ranges::all_of(items, couldBeCell);
  std::string problem;
  for (std::size_t row = 0; row < items.size(); ++row) {
    const Json& item = items[row];
    if (isFlat) {
      cells.push_back(item.text);
      continue;
    }
    const std::size_t before = cells.size();
    for (const Json& cell : item.items) cells.push_back(cell.text);
    for (const char& c : item.is(Json::Kind::Null) ? "" : item.text) {
      if (c != ' ') cells.emplace_back(&c, 1);
    }
    const std::size_t width = cells.size() - before;
    if (width == 9 || !problem.empty()) continue;
    if (width == items.size() && row == 0)
      return ScannedText::damaged(fmt::format("a {0}x{0} grid; only 9x9 is supported", width));
    problem = fmt::format("{} cells in row {}, expected 9", width, row + 1);
  }
  // A list of dates or ids has any number of them.
  if (!isFlat && items.size() > 12) return {.problem = fmt::format("{} rows, expected 9", items.size())};
  return problem.empty() ? scanCells(cells)
                         : ScannedText::damaged(problem, std::max<std::size_t>(cells.size(), 1));
}

bool isOtherPuzzle(const ScannedText& scanned, const ScannedText& own) {
  if (!scanned.isPuzzle() || scanned.isCompleteGrid()) return false;
  DigitSet digits;
  int kept = 0;
  for (const Cell cell : kCells) {
    if (scanned.puzzle[cell] == kBlank) continue;
    digits |= DigitSet::of(scanned.puzzle[cell]);
    kept += scanned.puzzle[cell] == own.puzzle[cell] ? 1 : 0;
  }
  // A mask has only ones.
  return (scanned.rules && !own.rules) ||
         (digits.size() > 1 && (kept == 0 || 4 * kept < 3 * own.puzzle.clueCount()));
}

template <class Test>
bool holdsAny(const Json& value, const Test& test) {
  if (value.key.size() >= kCellCount && std::invoke(test, scanForGrid(value.key))) return true;
  if (isFPuzzle(value) || (!isTooShortForGrid(value) && std::invoke(test, scanGrid(value)))) return true;
  return std::ranges::any_of(
             findCellMembers(value),
             [&](const CellColumns& grid) { return std::invoke(test, scanCellMembers(value, grid)); }) ||
         std::ranges::any_of(value.items, [&](const Json& item) { return holdsAny(item, test); });
}

}  // namespace

ScannedText scanGrid(const Json& value) {
  if (value.is(Json::Kind::Array)) return scanArray(value.items);
  if (value.is(Json::Kind::Object) || value.is(Json::Kind::Null)) return {.problem = "no puzzle"};
  return scanForGrid(value.text);
}

bool isTooShortForGrid(const Json& value) {
  return value.isScalar() ? value.text.size() < kSuspiciousCells && !contains(value.text, '+')
                          : value.is(Json::Kind::Object);
}

std::vector<CellColumns> findCellMembers(const Json& object) {
  if (!object.is(Json::Kind::Object) || object.items.size() < kCellCount ||
      std::ranges::count_if(object.items, couldBeCell) < kCellCount - 9)
    return {};
  std::vector<std::string_view> keys;
  for (const Json& member : object.items) keys.push_back(member.key);
  std::vector<CellColumns> grids = findCellColumns(keys);
  std::erase_if(grids,
                [&](const CellColumns& grid) { return !scanCellMembers(object, grid).looksLikeGrid(); });
  return grids;
}

ScannedText scanCellMembers(const Json& object, const CellColumns& members) {
  std::vector<std::string_view> cells;
  for (const std::size_t index : members)
    cells.push_back(object.items[index].isScalar() ? object.items[index].text : "[]");
  return scanCells(cells);
}

bool holdsGrids(const Json& value) { return holdsAny(value, &ScannedText::looksLikeGrid); }

bool holdsOtherPuzzles(const Json& value, const ScannedText& own) {
  return holdsAny(value, [&](const ScannedText& scanned) { return isOtherPuzzle(scanned, own); });
}

void warnOfRuleHints(const Json& member, const std::function<void(std::string)>& warn) {
  if (member.isSet() && resemblesRule(member.key) && !(member.isScalar() && meansNoRule(member.text)))
    return warn(describeUnreadRule("", "the key " + excerpt(member.key)));
  if (const std::string_view hint = findRuleHint(member.text); !hint.empty())
    return warn(describeUnreadRule(hint, member.key.empty() ? "a list" : "the key " + excerpt(member.key)));
  if (member.find("cells") != nullptr && member.find("sum") != nullptr)
    return warn(describeUnreadRule("", R"(an object with "sum" and "cells")"));
  for (const Json& inner : member.items) warnOfRuleHints(inner, warn);
}

bool isListLike(const Json& value) {
  const auto isNumbered = [](const Json& member) {
    return !member.key.empty() && std::ranges::all_of(member.key, isDigit);
  };
  return value.is(Json::Kind::Array) ||
         (!value.items.empty() && std::ranges::all_of(value.items, isNumbered));
}

}  // namespace sudoku
