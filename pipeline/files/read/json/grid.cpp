#include "pipeline/files/read/json/grid.hpp"

#include <algorithm>
#include <bit>
#include <functional>
#include <vector>

#include "pipeline/files/read/cell_text.hpp"
#include "pipeline/files/read/rule_hints.hpp"

namespace sudoku {
namespace {

/// However wrong.
bool couldBeCell(const Json& value) { return value.isScalar() && value.text.size() <= 4; }

bool couldBeRow(const Json& value, const Notation& notation) {
  const std::size_t side = notation.side();
  if (value.is(Json::Kind::Array))
    return value.items.size() < 3 * side - 1 && std::ranges::all_of(value.items, couldBeCell);
  return value.isScalar() && value.text.size() < 2 * side &&
         (value.text.size() <= 4 || countCells(value.text, notation) >= side - 1);
}

ScannedText scanArray(std::span<const Json> items, const Notation& notation) {
  const std::size_t side = notation.side();
  if (items.size() < 4 ||
      !std::ranges::all_of(items, [&](const Json& item) { return couldBeRow(item, notation); }))
    return {.problem = "no puzzle in this array"};

  std::vector<std::string_view> cells;
  cells.reserve(notation.cellCount());
  const bool isFlat =
      std::ranges::all_of(items, couldBeCell) &&
      !(items.size() == side && items[0].is(Json::Kind::String) && items[0].text.size() == side);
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
    if (width == side || !problem.empty()) continue;
    if (width == items.size() && row == 0)
      return ScannedText::damaged(fmt::format("a {0}x{0} grid, expected {1}x{1}", width, side));
    problem = fmt::format("{} cells in row {}, expected {}", width, row + 1, side);
  }
  // A list of dates or ids has any number of them.
  if (!isFlat && items.size() > side + 3)
    return {.problem = fmt::format("{} rows, expected {}", items.size(), side)};
  return problem.empty()
             ? scanCells(cells, notation)
             : ScannedText::damaged(problem, static_cast<double>(std::max<std::size_t>(cells.size(), 1)) /
                                                 notation.shape().cellCount());
}

bool isOtherPuzzle(const ScannedText& scanned, const ScannedText& own) {
  if (!scanned.isPuzzle() || scanned.isCompleteGrid()) return false;
  unsigned digits = 0;
  int kept = 0;
  for (int cell = 0; cell < scanned.puzzle.shape.cellCount(); ++cell) {
    const Digit digit = scanned.puzzle.digits[cell];
    if (digit == kBlank) continue;
    digits |= 1U << digit;
    kept += digit == own.puzzle.digits[cell] ? 1 : 0;
  }
  // A mask has only ones.
  return (scanned.rules && !own.rules) ||
         (std::popcount(digits) > 1 && (kept == 0 || 4 * kept < 3 * own.puzzle.clueCount()));
}

template <class Test>
bool holdsAny(const Json& value, const Test& test, const Notation& notation) {
  if (value.key.size() >= notation.cellCount() && std::invoke(test, scanForGrid(value.key, notation)))
    return true;
  if (isFPuzzle(value) ||
      (!isTooShortForGrid(value, notation) && std::invoke(test, scanGrid(value, notation))))
    return true;
  return std::ranges::any_of(findCellMembers(value, notation),
                             [&](const CellColumns& grid) {
                               return std::invoke(test, scanCellMembers(value, grid, notation));
                             }) ||
         std::ranges::any_of(value.items, [&](const Json& item) { return holdsAny(item, test, notation); });
}

}  // namespace

ScannedText scanGrid(const Json& value, const Notation& notation) {
  if (value.is(Json::Kind::Array)) return scanArray(value.items, notation);
  if (value.is(Json::Kind::Object) || value.is(Json::Kind::Null)) return ScannedText::missing();
  return scanForGrid(value.text, notation);
}

bool isTooShortForGrid(const Json& value, const Notation& notation) {
  return value.isScalar() ? value.text.size() < suspiciousCells(notation) && !contains(value.text, '+')
                          : value.is(Json::Kind::Object);
}

std::vector<CellColumns> findCellMembers(const Json& object, const Notation& notation) {
  if (!object.is(Json::Kind::Object) || object.items.size() < notation.cellCount() ||
      std::ranges::count_if(object.items, couldBeCell) <
          notation.shape().cellCount() - notation.shape().side())
    return {};
  std::vector<std::string_view> keys;
  for (const Json& member : object.items) keys.push_back(member.key);
  std::vector<CellColumns> grids = findCellColumns(keys, notation);
  std::erase_if(grids, [&](const CellColumns& grid) {
    return !scanCellMembers(object, grid, notation).looksLikeGrid();
  });
  return grids;
}

ScannedText scanCellMembers(const Json& object, const CellColumns& members, const Notation& notation) {
  std::vector<std::string_view> cells;
  for (const std::size_t index : members)
    cells.push_back(object.items[index].isScalar() ? object.items[index].text : "[]");
  return scanCells(cells, notation);
}

bool holdsGrids(const Json& value, const Notation& notation) {
  return holdsAny(value, &ScannedText::looksLikeGrid, notation);
}

bool holdsOtherPuzzles(const Json& value, const Notation& notation, const ScannedText& own) {
  return holdsAny(
      value, [&](const ScannedText& scanned) { return isOtherPuzzle(scanned, own); }, notation);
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
