#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "pipeline/batch/notation.hpp"
#include "pipeline/support/error.hpp"

// What the names of columns say.
namespace sudoku {

/// What a column's name says of it, in any case and with any punctuation.
enum class ColumnRole { Puzzle, PerhapsPuzzle, Solution, Other };
ColumnRole roleOfColumn(std::string_view name);

/// For a column without a name.
inline std::string nameOfColumn(std::size_t index) { return fmt::format("column{}", index + 1); }

/// The columns of a grid's cells, in reading order.
using CellColumns = std::vector<std::size_t>;
/// Finds the grids among columns that are named like "cell7", "r1c7" or "7", in whatever order they stand.
std::vector<CellColumns> findCellColumns(std::span<const std::string_view> names, const Notation& notation);

/// A refusal that `--column` would lift.
class AmbiguousColumns : public Error {
 public:
  explicit AmbiguousColumns(std::string_view why)
      : Error("{}; choose the puzzle's column with --column", why) {}
};

}  // namespace sudoku
