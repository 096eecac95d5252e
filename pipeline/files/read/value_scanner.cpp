#include "pipeline/files/read/value_scanner.hpp"

#include <algorithm>
#include <set>
#include <utility>
#include <vector>

#include "pipeline/files/read/cell_text.hpp"
#include "pipeline/files/read/f_puzzles.hpp"

namespace sudoku {
namespace {

/// Also a wrong one, such as 10 or "x!".
bool couldBeCell(const Json& value) { return value.isScalar() && value.text.size() <= 4; }

bool couldBeRow(const Json& value, const Notation& notation) {
  const std::size_t side = notation.side();
  if (value.is(Json::Kind::Array))
    return !value.isCut() && value.items.size() < 3 * side - 1 &&
           std::ranges::all_of(value.items, couldBeCell);
  return value.isScalar() && value.text.size() < 2 * side &&
         (value.text.size() <= 4 || countCells(value.text, notation) >= side - 1);
}

ScannedText scanArray(std::span<const Json> items, const Notation& notation) {
  const std::size_t side = notation.side();
  const auto isCell = [&](const Json& item) {
    return couldBeCell(item) || (item.isScalar() && parseLoneCell(item.text, notation));
  };
  const bool isFlat =
      std::ranges::all_of(items, isCell) &&
      !(items.size() == side && items[0].is(Json::Kind::String) && items[0].text.size() == side);
  if (items.size() < 4 ||
      !(isFlat || std::ranges::all_of(items, [&](const Json& item) { return couldBeRow(item, notation); })))
    return {.problem = "no puzzle in this array"};

  std::vector<std::string_view> cells;
  cells.reserve(notation.cellCount());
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
      return ScannedText::damaged(fmt::format("a {0}x{0} grid, expected {1}x{1}{2}", width, side,
                                              suggestShape(width * width, notation)));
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

/// What a chat, a message or a list of its parts says last, unless that is the user. Null for any other
/// value.
const Json* findReplyIn(const Json& value) {
  if (value.is(Json::Kind::Array)) {
    const bool isOfObjects = !value.items.empty() && value.items.back().is(Json::Kind::Object);
    return isOfObjects ? &value.items.back() : nullptr;
  }
  for (const char* key : {"content", "parts", "text", "value", "message"}) {
    if (const Json* text = value.find(key)) return isUser(speakerOf(value)) ? nullptr : text;
  }
  return nullptr;
}

ScannedText scanCellMembers(const Json& object, const CellColumns& members, const Notation& notation) {
  std::vector<std::string_view> cells;
  for (const std::size_t index : members)
    cells.push_back(object.items[index].isScalar() ? object.items[index].text : "[]");
  return scanCells(cells, notation);
}

bool isOtherPuzzle(const ScannedText& scanned, const ScannedText& own) {
  if (!scanned.isPuzzle() || scanned.isCompleteGrid()) return false;
  int kept = 0;
  for (int cell = 0; cell < scanned.puzzle.shape.cellCount(); ++cell) {
    if (scanned.puzzle.digits[cell] != kBlank && scanned.puzzle.digits[cell] == own.puzzle.digits[cell])
      ++kept;
  }
  return (scanned.rules && !own.rules) ||
         (scanned.puzzle.clueCount() > 0 && (kept == 0 || 4 * kept < 3 * own.puzzle.clueCount()));
}

/// `test` gets each value that may be a grid, and what that is.
template <class Test>
bool holdsAny(const Json& value, const Test& test, const Notation& notation) {
  const auto passes = [&](const CellColumns& grid) {
    return test(Json(), scanCellMembers(value, grid, notation));
  };
  return (value.key.size() >= notation.cellCount() && test(Json(), scanForGrid(value.key, notation))) ||
         isFPuzzle(value) || std::ranges::any_of(findCellMembers(value, notation), passes) ||
         (!value.is(Json::Kind::Object) && !isTooShortForGrid(value, notation) &&
          test(value, scanValue(value, notation))) ||
         std::ranges::any_of(value.items, [&](const Json& item) { return holdsAny(item, test, notation); });
}

}  // namespace

ScannedText scanValue(const Json& value, const Notation& notation) {
  if (const Json* text = notation.isOfAnswers() ? findReplyIn(value) : nullptr)
    return scanValue(*text, notation);
  if (value.is(Json::Kind::Array)) return scanArray(value.items, notation);
  if (value.isScalar() && !value.is(Json::Kind::Null)) return scanForGrid(value.text, notation);
  const std::vector<CellColumns> grids = findCellMembers(value, notation);
  return grids.size() == 1 ? scanCellMembers(value, grids[0], notation) : ScannedText::missing();
}

ScannedText scanSolution(const Json& value, const Notation& notation) {
  return scanValue(value.is(Json::Kind::Array) && value.items.size() == 1 ? value.items[0] : value, notation);
}

bool isTooShortForGrid(const Json& value, const Notation& notation) {
  return value.isScalar() && value.text.size() < suspiciousCells(notation) && !contains(value.text, '+');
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

bool holdsGrids(const Json& value, const Notation& notation) {
  return holdsAny(
      value, [](const Json& /*each*/, const ScannedText& scanned) { return scanned.looksLikeGrid(); },
      notation);
}

bool holdsOtherPuzzles(const Json& value, const Notation& notation, const ScannedText& own) {
  const auto isOther = [&](const Json& each, const ScannedText& scanned) {
    return isOtherPuzzle(scanned, own) && !isCellMap(each, notation);
  };
  return holdsAny(value, isOther, notation);
}

bool isCellMap(const Json& value, const Notation& notation) {
  const std::size_t cells = notation.cellCount();
  const std::size_t side = notation.side();
  if (value.is(Json::Kind::Object) || value.text.size() > 8 * cells ||
      (value.isScalar() ? value.text.size() < cells
                        : value.items.size() != side && value.items.size() != cells))
    return false;
  const std::string text = value.toText();
  std::vector<std::string_view> labels =
      splitWhere(text, [](char c) { return isSpace(c) || contains(",;|/[]\"", c); });
  if (labels.size() != cells) {
    for (const std::string_view word : std::exchange(labels, {})) {
      for (const char& c : word) labels.emplace_back(&c, 1);
    }
  }
  if (labels.size() != cells) return false;

  std::set<std::string_view> distinct;
  std::size_t filled = 0;
  std::size_t likeNeighbours = 0;
  for (std::size_t i = 0; i < cells; ++i) {
    if (parseLoneCell(labels[i], notation) == kBlank) continue;
    distinct.insert(labels[i]);
    ++filled;
    likeNeighbours += (i % side > 0 && labels[i] == labels[i - 1] ? 1 : 0) +
                      (i >= side && labels[i] == labels[i - side] ? 1 : 0);
  }
  return 2 * likeNeighbours >= cells || (distinct.size() <= 2 && filled > side * distinct.size());
}

bool namesReply(std::string_view name) {
  return isOneOf(toLower(name),
                 {"response", "reply", "completion", "prediction", "content", "choices", "messages"});
}

std::string_view speakerOf(const Json& message) {
  const bool hasText = message.find("content") != nullptr || message.find("parts") != nullptr;
  const Json* speaker = hasText                            ? message.find("role")
                        : message.find("value") != nullptr ? message.find("from")
                                                           : nullptr;
  return speaker != nullptr ? speaker->text : "";
}

bool isChat(const Json& value) {
  return value.is(Json::Kind::Array) && !value.items.empty() && !speakerOf(value.items[0]).empty() &&
         std::ranges::any_of(value.items, isUser, speakerOf);
}

}  // namespace sudoku
