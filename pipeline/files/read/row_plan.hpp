#pragma once

#include "pipeline/files/read/row.hpp"

// Makes the one plan of an input from its first rows, and tells the user what was chosen.
namespace sudoku {

inline constexpr std::size_t kMostSampleRows = 1000;

/// Fills in the columns of `layout`, and what the user should know. Throws `Error` if a value that the
/// options name is missing, or two could be the puzzle.
RowPlan planRows(const RowSample& sample, const ReadOptions& options, Layout& layout);

/// The plan of a format in which every row has the same columns.
struct ColumnPlan {
  std::vector<std::string> names;
  std::size_t puzzle = 0;
  std::optional<std::size_t> solution = {};
  /// A further column without a name holds puzzles too.
  bool hasRival = false;
  /// The columns of which the sample shows nothing.
  std::vector<std::size_t> unseen = {};
};

/// `values` has a string for each of the `names`, row after row. An empty name stands for none.
ColumnPlan planColumns(std::span<const std::string> names, std::span<const std::string> values,
                       const ReadOptions& options, Layout& layout);

}  // namespace sudoku
