#pragma once

#include "engine/core/tables.hpp"
#include "engine/rules/distinct.hpp"

namespace sudoku {

/// A main diagonal holds each digit once. D1 runs down from r1c1, and D2 up from r9c1.
class DiagonalValidator final : public DistinctValidator {
 public:
  enum class Which { Both, Down, Up };

  explicit DiagonalValidator(Which which = Which::Both)
      : DistinctValidator(
            std::span(kDiagonals).subspan(which == Which::Up ? 1 : 0, which == Which::Both ? 2 : 1), 'D',
            which == Which::Up ? 2 : 1) {}

  std::string_view name() const override { return "diagonal"; }

 private:
  static constexpr std::array<CellSet, 2> kDiagonals = {
      CellSet::where([](Cell cell) { return cell.row() == cell.column(); }),
      CellSet::where([](Cell cell) { return cell.row() + cell.column() == 8; })};
};

}  // namespace sudoku
