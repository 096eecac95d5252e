#include "pipeline/files/read/columns.hpp"

#include <algorithm>
#include <map>
#include <utility>

namespace sudoku {
namespace {

/// A name taken apart: "r1c7" is "r#c#" with 1 and 7.
struct NumberedName {
  std::string pattern;
  std::vector<unsigned> numbers;
};

NumberedName takeApart(std::string_view name) {
  NumberedName parts;
  for (const char c : toLower(trim(name))) {
    if (!isDigit(c)) {
      parts.pattern += c == '#' ? '_' : c;
      continue;
    }
    if (!parts.pattern.ends_with('#')) {
      parts.pattern += '#';
      parts.numbers.push_back(0);
    }
    parts.numbers.back() = 10 * parts.numbers.back() + (c - '0');
  }
  std::string letters = parts.pattern;
  std::erase_if(letters, [](char c) { return !isLetter(c) && c != '#'; });
  const auto endsIn = [&](std::string_view end) { return letters.ends_with(end); };
  if (endsIn("c#r#") || endsIn("col#row#") || endsIn("column#row#") || endsIn("x#y#"))
    std::swap(parts.numbers.back(), parts.numbers[parts.numbers.size() - 2]);
  return parts;
}

std::optional<std::size_t> chooseSolution(std::span<const ColumnTally> columns,
                                          std::optional<std::size_t> puzzle) {
  std::optional<std::size_t> named;
  std::optional<std::size_t> complete;
  std::optional<std::size_t> namedButEmpty;
  for (std::size_t i = 0; i < columns.size(); ++i) {
    const ColumnTally& column = columns[i];
    if (i == puzzle) continue;
    if (column.role == ColumnRole::Solution && column.holdsGrids()) {
      named = i;
    } else if (column.role == ColumnRole::Solution &&
               (column.others == 0 || toLower(trim(column.name)) == "solution")) {
      namedButEmpty = i;
    } else if (column.role == ColumnRole::Other && column.complete > column.open && !complete) {
      complete = i;
    }
  }
  return named ? named : complete ? complete : namedButEmpty;
}

}  // namespace

ColumnRole roleOfColumn(std::string_view name) {
  std::string word = toLower(name);
  std::erase_if(word, [](char c) { return !isLetter(c) && !isDigit(c); });
  if (isOneOf(word, {"puzzle", "puzzles"})) return ColumnRole::Puzzle;
  if (isOneOf(word, {"quiz", "quizzes", "question", "questions", "problem", "sudoku", "grid", "board",
                     "givens", "input", "inputs", "mission", "unsolved"})) {
    return ColumnRole::PerhapsPuzzle;
  }
  if (isOneOf(word, {"solution", "solutions", "answer", "answers", "solved", "target", "targets"})) {
    return ColumnRole::Solution;
  }
  return ColumnRole::Other;
}

void ColumnTally::count(const ScannedText& scanned, bool isEmpty) {
  const bool isGrid =
      scanned.looksLikeGrid() || (role != ColumnRole::Other && scanned.kind == ScannedText::Kind::Damaged);
  if (isGrid || !isEmpty) ++(scanned.isCompleteGrid() ? complete : isGrid ? open : others);
}

ColumnChoice chooseColumns(std::span<const ColumnTally> columns, ColumnChoice asked) {
  enum class Evidence { None, CompleteGrids, OnlyALikelyName, OnlyItsName, Blanks, LikelyName, Name };
  const auto weigh = [](const ColumnTally& column) {
    if (column.role == ColumnRole::Puzzle)
      return column.holdsGrids() ? Evidence::Name : Evidence::OnlyItsName;
    if (column.namesPuzzle()) return column.holdsGrids() ? Evidence::LikelyName : Evidence::OnlyALikelyName;
    if (column.role == ColumnRole::Solution || !column.holdsGrids()) return Evidence::None;
    return column.open >= column.complete ? Evidence::Blanks : Evidence::CompleteGrids;
  };
  ColumnChoice choice = asked;
  Evidence best = Evidence::None;
  for (std::size_t i = 0; i < columns.size() && !asked.puzzle; ++i) {
    const Evidence evidence = i == asked.solution ? Evidence::None : weigh(columns[i]);
    if (evidence > best) choice = {i, asked.solution, std::nullopt};
    if (evidence == Evidence::Blanks && best == evidence && !choice.rival) choice.rival = i;
    best = std::max(best, evidence);
  }
  if (!choice.solution) choice.solution = chooseSolution(columns, choice.puzzle);
  return choice;
}

std::vector<CellColumns> findCellColumns(std::span<const std::string_view> names, const Notation& notation) {
  if (names.size() < notation.cellCount()) return {};
  std::map<std::string, std::multimap<std::vector<unsigned>, std::size_t>> families;
  for (std::size_t i = 0; i < names.size(); ++i) {
    NumberedName parts = takeApart(names[i]);
    if (!parts.numbers.empty()) families[parts.pattern].emplace(std::move(parts.numbers), i);
  }
  std::vector<CellColumns> grids;
  for (const auto& [pattern, members] : families) {
    const auto isRepeated = [](const auto& one, const auto& next) { return one.first == next.first; };
    if ((members.size() != notation.cellCount() && members.size() != 2 * notation.cellCount()) ||
        std::ranges::adjacent_find(members, isRepeated) != members.end())
      continue;
    for (const auto& [numbers, column] : members) {
      if (grids.empty() || grids.back().size() == notation.cellCount()) grids.emplace_back();
      grids.back().push_back(column);
    }
  }
  std::ranges::sort(grids);
  return grids;
}

std::string describeUnjudgedColumn(std::string_view name) {
  return formatMessage("the column {} holds grids too, which were not judged; --answers chooses it",
                       excerpt(name));
}

}  // namespace sudoku
