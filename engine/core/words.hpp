#pragma once

#include <functional>
#include <string>

#include "engine/core/digit_set.hpp"

// The parts from which sentences about a puzzle are made.
namespace sudoku {

/// "a, b and c", with `last` before the last.
template <class Items, class Name>
std::string listInWords(const Items& items, const Name& name, const char* last = " and ",
                        const char* between = ", ") {
  std::string list;
  std::string held;
  for (const auto& item : items) {
    if (!held.empty()) list += (list.empty() ? "" : between) + held;
    held = name(item);
  }
  return list.empty() ? held : list + last + held;
}

/// "a, b, c".
template <class Items, class Name>
std::string joinNames(const Items& items, const Name& name, const char* between = ", ") {
  return listInWords(items, name, between, between);
}

/// Gives a cell's name, perhaps with what it holds.
using CellNamer = std::function<std::string(Cell)>;

inline std::string digitName(Digit digit) { return std::to_string(digit); }
inline std::string cellName(Cell cell) { return cell.name(); }
inline std::string allOf(DigitSet digits) { return listInWords(digits, digitName); }
inline std::string anyOf(DigitSet digits) { return listInWords(digits, digitName, " or "); }
inline std::string allOf(CellSet cells) { return listInWords(cells, cellName); }
inline std::string anyOf(CellSet cells) { return listInWords(cells, cellName, " or "); }

}  // namespace sudoku
