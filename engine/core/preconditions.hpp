#pragma once

#include <algorithm>
#include <span>
#include <stdexcept>
#include <string>

#include "sudoku/shape.hpp"

// What the installed functions ask of their arguments.
namespace sudoku {

/// Callers may have left the characters '1' to '9' in their grids.
inline void requireDigitsOf(Shape shape, std::span<const Digit> digits) {
  Digit highest = 0;
  for (const Digit digit : digits) highest = std::max(highest, digit);
  if (highest > shape.side())
    throw std::invalid_argument("a grid holds a value above " + std::to_string(shape.side()));
}
inline void requireDigits(const Grid& grid) { requireDigitsOf({}, grid.digits); }

inline void requireSolutionLimit(std::uint64_t limit) {
  if (limit == 0) throw std::invalid_argument("the limit on solutions must be at least 1");
}

}  // namespace sudoku
