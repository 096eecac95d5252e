#pragma once

#include "engine/core/grid_list.hpp"

namespace sudoku {

/// 4x4 and 6x6 have so few symmetries that all can be tried.
constexpr bool hasSmallCanonicalForm(Shape shape) { return shape.side() <= 6; }

/// As `Canonicaliser` does for 9x9: the least text, a blank sorting lowest, that a `Transformation` can make.
ShapedGrid findSmallCanonicalForm(GridView grid);

}  // namespace sudoku
