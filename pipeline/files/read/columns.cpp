#include "pipeline/files/read/columns.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "pipeline/support/text.hpp"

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

}  // namespace sudoku
