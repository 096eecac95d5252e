#pragma once

#include <array>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "pipeline/files/read/grid_scanner.hpp"
#include "pipeline/support/error.hpp"

// Which column holds what, for tables, arrays and JSON alike.
namespace sudoku {

/// What a column's name says of it, in any case and with any punctuation.
enum class ColumnRole { Puzzle, PerhapsPuzzle, Solution, Other };
ColumnRole roleOfColumn(std::string_view name);

/// What some values of one column are.
struct ColumnTally {
  explicit ColumnTally(std::string_view columnName) : name(columnName), role(roleOfColumn(columnName)) {}

  std::string_view name;
  ColumnRole role;
  /// Grids with blanks, or damaged ones.
  std::size_t open = 0;
  std::size_t complete = 0;
  /// Values that are neither grids nor empty.
  std::size_t others = 0;

  void count(const ScannedText& scanned, bool isEmpty);
  bool holdsGrids() const { return open + complete > 0; }
  bool namesPuzzle() const { return role == ColumnRole::Puzzle || role == ColumnRole::PerhapsPuzzle; }
};

struct ColumnChoice {
  std::optional<std::size_t> puzzle;
  std::optional<std::size_t> solution;
  /// Another column that could as well be the puzzle's.
  std::optional<std::size_t> rival;
};

/// Completes what the user has `asked`. A name that says "puzzle" decides, and otherwise the blanks do. A
/// column that is named like a solution is never the puzzle's.
ColumnChoice chooseColumns(std::span<const ColumnTally> columns, ColumnChoice asked = {});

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

std::string describeUnjudgedColumn(std::string_view name);

}  // namespace sudoku
