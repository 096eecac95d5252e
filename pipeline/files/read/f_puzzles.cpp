#include "pipeline/files/read/f_puzzles.hpp"

#include <algorithm>

#include "engine/rules/registry.hpp"

namespace sudoku {
namespace {

/// A clue's "cell". One in the margin, such as R0C3, stands for the cells in its "direction", or straight
/// across.
std::vector<Cell> readPlace(const Json& place, const Json* direction) {
  const std::string name = toLower(place.text);
  const std::size_t middle = name.find('c');
  if (!name.starts_with('r') || middle == std::string::npos) return {readCell(place)};
  int row = parseNumber<int>(std::string_view(name).substr(1, middle - 1)).value_or(-1) - 1;
  int column = parseNumber<int>(std::string_view(name).substr(middle + 1)).value_or(-1) - 1;
  if (isInGrid(row, column) || std::min(row, column) < -1 || std::max(row, column) > 9)
    return {readCell(place)};

  const std::string_view way = direction != nullptr ? direction->text
                               : row < 0            ? "D"
                               : row > 8            ? "U"
                               : column < 0         ? "R"
                                                    : "L";
  const auto sign = [&](char plus, char minus) {
    return contains(way, plus) ? 1 : contains(way, minus) ? -1 : 0;
  };
  const Offset step{sign('D', 'U'), sign('R', 'L')};
  std::vector<Cell> cells;
  for (row += step.down, column += step.across; isInGrid(row, column);
       row += step.down, column += step.across)
    cells.emplace_back(row, column);
  if (cells.empty()) throw BadRules(fmt::format("the clue at {} points at no cell", excerpt(place.text)));
  return cells;
}

/// Adds the item's clue, or one for each of its lines. A line of one cell was drawn by accident.
void readClues(std::string_view key, const Json& item, std::vector<FPuzzlesClue>& clues) {
  FPuzzlesClue clue{std::string(key)};
  if (item.isScalar()) return clues.push_back({fmt::format("{} {}", key, item.text)});
  clue.cells = readCells(listAt(item, "cells"));
  if (const Json* place = item.find("cell"); place != nullptr && clue.cells.empty())
    clue.cells = readPlace(*place, item.find("direction"));
  clue.cloneCells = readCells(listAt(item, "cloneCells"));
  clue.values = readNumbers(listAt(item, "values"));
  if (const Json* value = item.find("value"); value != nullptr && !value->isVacant()) {
    clue.label = value->toText();
    if (const std::optional<int> number = value->toInt()) clue.values.push_back(*number);
  }
  if (item.find("lines") == nullptr && !clue.cells.empty()) clues.push_back(clue);
  for (const Json& line : listAt(item, "lines")) {
    clue.line = readCells(line.items);
    if (clue.line.size() > 1) clues.push_back(clue);
  }
}

class FPuzzleReader {
 public:
  VariantPuzzle read(const Json& document) && {
    readGrid(document.find("grid")->items);
    if (const Json* ruleset = document.find("ruleset"); ruleset != nullptr && ruleset->isSet())
      read_.remarks.push_back({Diagnostic::Kind::Unused, 0, "'ruleset' holds text about the rules"});
    std::vector<const Json*> drawings;
    for (const Json& member : document.items) {
      const bool isSetting = isOneOf(
          member.key, {"size", "grid", "disabledlogic", "truecandidatesoptions", "highlightConflicts"});
      if (!member.isSet() || isFPuzzleRemark(member.key) || isSetting) continue;
      isOneOf(member.key, {"line", "circle", "rectangle", "text", "cage"}) ? drawings.push_back(&member)
                                                                           : readKey(member);
    }
    takeValuesForGivens();
    if (read_.rules.pencilMarks) {
      const PencilPuzzle pencilled(Candidates::of(read_.puzzle, &*read_.rules.pencilMarks));
      read_.puzzle = pencilled.givens;
      read_.rules.pencilMarks = pencilled.marks;
    }
    if (read_.rules.regions && hasRuleName(read_.rules, "disjoint"))
      throw BadRules("the rule 'disjointgroups' is not supported together with irregular regions");
    for (const Json* member : drawings) requireOnlyDecoration(*member);
    for (const auto& rule : allRules()) rule->simplify(read_.rules);
    return std::move(read_);
  }

 private:
  struct Footprint {
    std::string key;
    CellSet cells;
  };

  void readGrid(std::span<const Json> rows) {
    if (rows.size() != 9)
      throw BadRules(fmt::format("a {0}x{0} grid; f-puzzles documents are read only for 9x9", rows.size()));
    if (std::ranges::any_of(rows, [](const Json& row) { return row.items.size() != 9; }))
      throw BadRules("a row does not have 9 cells");
    std::string labels;
    for (const Cell cell : kCells) {
      const Json& value = rows[cell.row()].items[cell.column()];
      for (const Json& member : value.items) readInCell(member, cell);
      readGiven(value, cell);
      const auto region = std::ranges::find(value.items, "region", &Json::key);
      const int label = region == value.items.end() ? cell.box() : region->toInt().value_or(-1);
      if (label < 0 || label > 8)
        throw BadRules(fmt::format("{} is in none of the nine regions", cell.name()));
      labels += static_cast<char>('0' + label);
    }
    if (isShaded_) read_.remarks.push_back({Diagnostic::Kind::Unused, 0, "'grid' has shading in its cells"});
    if (const Regions regions = regionsFromLabels(labels); regions != kBoxes) read_.rules.regions = regions;
  }

  /// Some programs write the givens as plain values. Where clues alone may make the puzzle, those are a
  /// player's.
  void takeValuesForGivens() {
    if (values_.clueCount() == 0 || read_.puzzle.clueCount() > 0) return;
    const bool hasClues = !read_.rules.marks.empty() || !read_.rules.cages.empty() || read_.rules.pencilMarks;
    if (!hasClues) read_.puzzle = values_;
    read_.remarks.push_back({Diagnostic::Kind::Note, 0,
                             fmt::format("no cell is marked as given; the values were taken for {}",
                                         hasClues ? "a player's entries, and left out" : "the givens")});
  }

  void readGiven(const Json& value, Cell cell) {
    const Json* given = value.find("given");
    const Json* digit = value.find("value");
    const int number = digit != nullptr ? digit->toInt().value_or(0) : 0;
    if (number >= 1 && number <= 9) values_[cell] = static_cast<Digit>(number);
    if (given == nullptr || !given->isSet()) return;
    if (number < 1 || number > 9)
      throw BadRules(fmt::format("the given in {} is not a digit from 1 to 9", cell.name()));
    read_.puzzle[cell] = static_cast<Digit>(number);
  }

  void readInCell(const Json& member, Cell cell) {
    // "c" is the setter's shading. The highlight and the other marks are a player's.
    const bool isHarmless = isOneOf(member.key, {"value", "given", "region", "c", "cArray", "highlight",
                                                 "centerPencilMarks", "cornerPencilMarks", "candidates"});
    isShaded_ |= member.isSet() && isOneOf(member.key, {"c", "cArray"}) &&
                 !isOneOf(toLower(member.text), {"0", "#ffffff", "#fff"});
    if (!member.isSet() || isHarmless) return;
    if (member.key == "givenPencilMarks") return readPencilMarks(member, cell);
    if (member.key != "parity" || !tryToAdd({toLower(member.text), {cell}}))
      throw BadRules(fmt::format("the clue {} in {} is not supported", excerpt(member.key), cell.name()));
  }

  void readPencilMarks(const Json& list, Cell cell) {
    DigitSet digits;
    for (const int number : readNumbers(list.items)) {
      if (number < 1 || number > 9)
        throw BadRules(
            fmt::format("the pencil mark {} in {} is not a digit from 1 to 9", number, cell.name()));
      digits |= DigitSet::of(static_cast<Digit>(number));
    }
    if (digits.empty())
      throw BadRules(fmt::format("the pencil marks in {} are not a list of digits", cell.name()));
    if (digits == DigitSet::all()) return;
    std::optional<PencilMarks>& marks = read_.rules.pencilMarks;
    (marks ? *marks : marks.emplace(kAllPencilMarks))[cell.index()] = digits.bits();
  }

  void readKey(const Json& member) {
    const std::string key(member.key);
    std::vector<FPuzzlesClue> clues;
    if (!member.is(Json::Kind::Array)) clues.push_back({key});
    for (const Json& item : member.is(Json::Kind::Array) ? itemsOf(member) : std::span<const Json>()) {
      try {
        readClues(key, item, clues);
      } catch (const BadRules& error) {
        throw BadRules(fmt::format("in the rule {}, {}", excerpt(key), error.what()));
      }
    }
    // An unknown key whose clues have some other form must not pass for one without clues.
    const auto isEmptyClue = [](const Json& item) {
      return item.find("cells") != nullptr || item.find("lines") != nullptr ||
             (item.items.size() == 1 && item.find("value") != nullptr);
    };
    if (clues.empty() && !std::ranges::all_of(member.items, isEmptyClue)) clues.push_back({key});

    CellSet all;
    for (const FPuzzlesClue& clue : clues) all |= setOf(clue.cells);
    for (FPuzzlesClue& clue : clues) {
      clue.cellsOfKey = all;
      // A sum in the margin that the setter has left empty says nothing.
      if (clue.label.empty() && clue.values.empty() && needsValue(key)) continue;
      if (!tryToAdd(clue)) refuse(clue);
    }
    for (const Json& item : member.items)
      requireKnownKeys(item,
                       {"cell", "cells", "lines", "cloneCells", "direction", "value", "values", "outlineC",
                        "fontC", "baseC", "width", "isNewConstraint"},
                       "the rule " + excerpt(key));
  }

  static bool needsValue(std::string_view key) {
    return key == "xv" || std::ranges::any_of(allRules(), [&](const auto& rule) {
             return rule->form().fPuzzlesKey == key && rule->form().valueCount.least > 0;
           });
  }

  bool tryToAdd(const FPuzzlesClue& clue) {
    for (const auto& rule : allRules()) {
      const std::optional<MarkList> marks = clue.key.empty() ? std::nullopt : rule->translate(clue);
      if (!marks) continue;
      for (const Mark& mark : *marks) addMark(read_.rules, *rule, mark);
      footprints_.push_back({clue.key, setOf(clue.cells) | setOf(clue.line)});
      return true;
    }
    return false;
  }

  [[noreturn]] static void refuse(const FPuzzlesClue& clue) {
    const auto hasKey = [&](const auto& rule) { return rule->form().fPuzzlesKey == clue.key; };
    const std::vector<Cell>& cells = clue.cells.empty() ? clue.line : clue.cells;
    if (cells.empty() || std::ranges::none_of(allRules(), hasKey))
      throw BadRules(fmt::format("the rule {} is not supported", excerpt(clue.key)));
    throw BadRules(
        fmt::format("the rule {} at {} is not supported {}", excerpt(clue.key), cells[0].name(),
                    clue.label.empty() ? "in that form" : "with the value " + excerpt(clue.label)));
  }

  /// A drawing may stand for a rule that only the puzzle's text explains, unless it says that it is a copy
  /// of a clue, and such a clue was read.
  void requireOnlyDecoration(const Json& member) const {
    for (const Json& item : itemsOf(member)) {
      std::vector<FPuzzlesClue> drawn;
      bool isShown = true;
      try {
        readClues(member.key, item, drawn);
      } catch (const BadRules&) {
        isShown = false;
      }
      const bool isCopy = item.find("fromConstraint") != nullptr || item.find("isNewConstraint") != nullptr;
      for (const FPuzzlesClue& each : drawn) {
        const CellSet cells = setOf(each.cells) | setOf(each.line);
        isShown &= std::ranges::any_of(footprints_, [&](const Footprint& clue) {
          // Setters draw by hand the lines that the site does not show, and the sign that a short thermometer
          // means.
          const bool isItsPicture =
              member.key == "line" ? isOneOf(clue.key, {"renban", "whispers", "regionsumline"})
                                   : clue.key == "thermometer" && isOneOf(each.label, {"<", ">", "^", "v"});
          return isCopy ? clue.cells.contains(cells) : isItsPicture && clue.cells == cells;
        });
      }
      if (!isShown)
        throw BadRules(fmt::format("the drawing {} is not supported, since it may stand for a rule",
                                   excerpt(member.key)));
    }
  }

  VariantPuzzle read_;
  Grid values_;
  bool isShaded_ = false;
  /// The cells of each clue that has been read.
  std::vector<Footprint> footprints_;
};

}  // namespace

bool isFPuzzle(const Json& value) {
  const Json* grid = value.find("grid");
  return grid != nullptr && !grid->items.empty() && !grid->items[0].items.empty() &&
         grid->items[0].items[0].is(Json::Kind::Object);
}

bool isFPuzzleRemark(std::string_view key) {
  return isOneOf(key, {"title", "author", "ruleset", "solution"});
}

VariantPuzzle readFPuzzle(const Json& value) { return FPuzzleReader().read(value); }

}  // namespace sudoku
