#include "pipeline/files/read/json/nesting.hpp"

#include <algorithm>

#include "engine/constraints/faults.hpp"
#include "pipeline/files/read/cell_text.hpp"
#include "pipeline/files/read/f_puzzles.hpp"

namespace sudoku {
namespace {

using Entries = JsonContext::Entries;

bool isListLike(const Json& value) {
  const auto isNumbered = [](const Json& member) {
    return !member.key.empty() && std::ranges::all_of(member.key, isDigit);
  };
  return value.is(Json::Kind::Array) ||
         (!value.items.empty() && std::ranges::all_of(value.items, isNumbered));
}

/// For an object whose puzzle lies in its member `inner`. Under a key, and with nothing to say of the puzzle,
/// it is a group of one.
bool wrapsRow(const Json& object, const Json& inner, bool mayBeBare, const ReadOptions& options) {
  const auto holdsMore = [&](const Json& member) {
    return &member != &inner && !member.isScalar() && roleOfColumn(member.key) != ColumnRole::Solution &&
           holdsGrids(member, options.notation) && !scanValue(member, options.notation).isCompleteGrid() &&
           !isCellMap(member, options.notation) && !(isChat(member) && isChat(inner));
  };
  const auto saysMore = [&](const Json& member) { return &member != &inner && member.isSet(); };
  Json bare = inner;
  bare.key = {};
  return !isListLike(object) && std::ranges::none_of(object.items, holdsMore) &&
         (mayBeBare || isChat(inner) || std::ranges::any_of(object.items, saysMore)) &&
         isJsonRow(bare, {}, options) && findParallelMembers(object, options).empty();
}

}  // namespace

bool isKeyedByPuzzle(const Json& member, const Notation& notation) {
  if (member.key.size() < notation.cellCount()) return false;
  const ScannedText key = scanForGrid(member.key, notation);
  return key.isPuzzle() && !key.isCompleteGrid() &&
         !holdsOtherPuzzles({member.kind, 0, {}, member.text, member.items}, notation);
}

bool holdsOnlySolutions(const Json& member, const Notation& notation) {
  return roleOfColumn(member.key) == ColumnRole::Solution && holdsGrids(member, notation) &&
         !holdsOtherPuzzles(member, notation);
}

bool isJsonRow(const Json& value, const JsonContext& context, const ReadOptions& options) {
  const Notation& notation = options.notation;
  const auto isKeyed = [&](const Json& member) { return isKeyedByPuzzle(member, notation); };
  if (isKeyed(value) || isFPuzzle(value) || !findCellMembers(value, notation).empty()) return true;
  if (scanValue(value, notation).looksLikeGrid()) return context.isList || !isCellMap(value, notation);
  const bool isTuple = value.is(Json::Kind::Array) && !isChat(value);
  if (value.isScalar() || std::ranges::any_of(value.items, isKeyed) ||
      (isTuple ? value.items.size() > 8
               : value.is(Json::Kind::Object) && isListLike(value) && !context.isList))
    return false;

  const RowPlan plan = chooseValues(sampleOf({&value, 1}), options);
  if (!plan.puzzle) return false;
  const ValueTally& tally = *plan.puzzle;
  const Json& holder = value.items[tally.position];
  if (tally.path.size() > 1) return wrapsRow(value, holder, value.key.empty() || context.isList, options);
  if (plan.namesPuzzle() && tally.holdsGrids()) return true;

  const ScannedText puzzle = scanValue(holder, notation);
  if (!tally.holdsGrids() && !holder.isScalar() && holdsGrids(holder, notation)) return false;
  const auto holdsMore = [&](const Json& member) {
    const bool isCollection = holdsGrids(member, notation) && !scanSolution(member, notation).looksLikeGrid();
    return &member != &holder &&
           ((isCollection && (tally.open == 0 || isTuple)) || holdsOtherPuzzles(member, notation, puzzle));
  };
  if (std::ranges::any_of(value.items, holdsMore)) return false;
  const auto gridAt = [&](const ValueTally& other) {
    return scanValue(value.items[other.position], notation);
  };
  if (isTuple) {
    return tally.open > 0 && puzzle.isPuzzle() && plan.solution && plan.others.empty() &&
           keepsGivens(gridAt(*plan.solution).puzzle, puzzle.puzzle);
  }
  if (!tally.holdsGrids()) {
    return holdsGrids(value, notation) ||
           (tally.role == ColumnRole::Puzzle && (context.entries == Entries::Rows || puzzle.isRecord()));
  }
  // Under a key, a second grid may as well be a row of its own.
  if (plan.rival) return context.isList && gridAt(*plan.rival).puzzle.clueCount() > puzzle.puzzle.clueCount();
  return context.isList || tally.open > 0 || std::ranges::any_of(value.items, &Json::isVacant) ||
         (tally.role != ColumnRole::Solution &&
          (!plan.solution || plan.solution->role != ColumnRole::Other || plan.hasAskedSolution));
}

bool keepsPlace(const Json& entry, const JsonContext& context, const Notation& notation) {
  const bool isStub =
      entry.is(Json::Kind::String) && entry.text.size() > 12 && isAllCells(entry.text, notation);
  return context.entries == Entries::Rows
             ? context.isList || entry.isVacant() || isStub ||
                   (!context.puzzleKey.empty() && findValue(entry, context.puzzleKey, notation) != nullptr)
             : context.entries == Entries::Groups && context.isList && entry.isVacant();
}

bool holdsLostRows(const Json& list, const JsonContext& context) {
  const auto isPuzzle = [](const Json& member) { return roleOfColumn(member.key) == ColumnRole::Puzzle; };
  const auto isLost = [&](const Json& item) {
    return item.isVacant() || std::ranges::any_of(item.items, isPuzzle);
  };
  // Unless its name says otherwise, they may have been anything.
  const bool namesGroup =
      list.key.empty() || std::ranges::any_of(list.key, isDigit) ||
      roleOfColumn(list.key) != ColumnRole::Other ||
      isOneOf(toLower(list.key), {"beginner", "easy", "medium", "normal", "hard", "expert", "master", "evil",
                                  "extreme", "diabolical", "train", "test"});
  return isListLike(list) &&
         (roleOfColumn(list.key) == ColumnRole::Puzzle ||
          (context.entries != Entries::Nothing && namesGroup && std::ranges::all_of(list.items, isLost)));
}

JsonContext contextOf(const Json& container, const ReadOptions& options) {
  JsonContext context{isListLike(container)};
  bool hasRows = false;
  for (const Json& entry : container.items) {
    if (!holdsGrids(entry, options.notation) || holdsOnlySolutions(entry, options.notation)) continue;
    const bool isRow = isJsonRow(entry, context, options);
    if (const RowPlan plan = isRow && !hasRows ? chooseValues(sampleOf({&entry, 1}), options) : RowPlan();
        plan.puzzle)
      context.puzzleKey = plan.puzzle->path[0];
    hasRows |= isRow;
    if (!isRow) context.entries = Entries::Groups;
    if (context.isList == isRow) break;
  }
  const bool isNamed = context.isList && roleOfColumn(container.key) == ColumnRole::Puzzle;
  if (context.entries == Entries::Groups ? context.isList && hasRows : hasRows || isNamed)
    context.entries = Entries::Rows;
  return context;
}

}  // namespace sudoku
