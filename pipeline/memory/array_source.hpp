#pragma once

#include <variant>

#include "pipeline/run/index_source.hpp"

// Grids in someone else's memory, which must outlive the run.
namespace sudoku {

/// Whole numbers, by record, row and column. All the cells of a record may be one row.
struct NumberArray {
  const char* data;
  std::size_t itemSize;
  std::array<std::size_t, 3> sizes;
  std::array<std::ptrdiff_t, 3> strides;
};

/// Texts side by side, as Arrow keeps them: each ends where the next starts.
struct PackedTexts {
  std::span<const std::int64_t> starts;
  const char* data;
};

using GridArray = std::variant<NumberArray, PackedTexts, std::vector<std::string_view>>;
std::size_t sizeOf(const GridArray& grids);

struct RecordArrays {
  Notation notation;
  GridArray puzzles;
  /// One for each puzzle. A number that is no digit counts as a blank.
  std::optional<GridArray> solutions = {};
  /// The solutions are also given as a column, so that they can be written.
  bool carriesSolutions = false;
  /// None, one for all puzzles, or one for each.
  std::vector<std::shared_ptr<const RuleSet>> rules = {};
  /// The solutions are answers, as in `Notation::forAnswers`.
  bool holdsAnswers = false;
};

/// Among several records, one of nothing but zeros has failed in an earlier step, unless its rules have
/// marks, cages or regions.
IndexSource arraySource(const RecordArrays& arrays);

}  // namespace sudoku
