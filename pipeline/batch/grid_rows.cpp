#include "pipeline/batch/grid_rows.hpp"

#include <cstring>
#include <string>

#include "engine/core/unroll.hpp"

namespace sudoku {
namespace {

/// Right-aligned, with a space after it.
void appendNumber(Buffer& out, GridView grid, int cell) {
  const Digit digit = grid[cell];
  if (grid.shape().side() > 9) out.push_back(digit > 9 ? '1' : ' ');
  out.push_back(digit == kBlank && grid.shape().isClassic() ? '.' : static_cast<char>('0' + digit % 10));
  out.push_back(' ');
}

void appendClassicSpacedGrid(Buffer& out, const Grid& grid) {
  using Bytes = std::uint8_t __attribute__((vector_size(8)));
  using Pairs = std::uint16_t __attribute__((vector_size(16)));
  constexpr std::size_t kRowSize = 18;
  char* text = extend(out, 9 * kRowSize);
  SUDOKU_UNROLL(9)
  for (std::size_t row = 0; row < 9; ++row, text += kRowSize) {
    // Widening eight digits leaves room for a space after each.
    Bytes digits;
    std::memcpy(&digits, &grid.digits[9 * row], sizeof digits);
    const Pairs pairs = __builtin_convertvector(digits, Pairs) + (' ' << 8 | '0');
    std::memcpy(text, &pairs, sizeof pairs);
    text[16] = static_cast<char>('0' + grid.digits[9 * row + 8]);
    text[17] = '\n';
  }
}

}  // namespace

void appendSpacedGrid(Buffer& out, GridView grid) {
  if (grid.shape().isClassic()) return appendClassicSpacedGrid(out, grid.classic());
  for (int cell = 0; cell < grid.size();) {
    for (int column = 0; column < grid.shape().side(); ++column) appendNumber(out, grid, cell++);
    out.resize(out.size() - 1);
    out.push_back('\n');
  }
}

void appendFramedGrid(Buffer& out, GridView grid) {
  const Shape shape = grid.shape();
  std::string rule = "+";
  for (int box = 0; box < shape.boxHeight(); ++box)
    rule.append(shape.boxWidth() * (shape.side() > 9 ? 3 : 2) + 1, '-').push_back('+');
  rule += '\n';
  for (int row = 0, cell = 0; row < shape.side(); ++row) {
    if (row % shape.boxHeight() == 0) append(out, rule);
    for (int box = 0; box < shape.boxHeight(); ++box) {
      append(out, "| ");
      for (int i = 0; i < shape.boxWidth(); ++i) appendNumber(out, grid, cell++);
    }
    append(out, "|\n");
  }
  append(out, rule);
}

}  // namespace sudoku
