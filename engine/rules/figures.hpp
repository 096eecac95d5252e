#pragma once

#include <string>
#include <variant>
#include <vector>

#include "engine/core/digit_set.hpp"
#include "engine/core/geometry.hpp"

// What rules are drawn with. The book and the board each know how these look, and nothing of the rules.
namespace sudoku {

/// A path through the middles of cells that touch.
struct LineFigure {
  enum class Tint { Grey, Green, Purple, Blue, Orange };
  enum class Tip { Plain, Bulb, Ring, Arrowhead, ToEdge };

  std::vector<Cell> cells;
  Tint tint = Tint::Grey;
  bool isThick = true;
  Tip start = Tip::Plain;
  Tip end = Tip::Plain;
  /// Tells lines apart where there is no colour.
  std::string label = {};
};

/// A sign on the side that two cells share, or on the corner of four.
struct BadgeFigure {
  /// A pointer is a "greater than" sign, open towards the first cell.
  enum class Style { Hollow, Solid, Bare, Pointer };

  std::vector<Cell> cells;
  Style style;
  std::string text = {};
};

struct ShadeFigure {
  enum class Outline { WholeCell, Disc, Square };

  CellSet cells;
  Outline shape = Outline::WholeCell;
};

/// A dashed line around cells.
struct CageFigure {
  CellSet cells;
  std::string label;
};

/// A number in the margin, before a straight run of cells from edge to edge.
struct MarginFigure {
  std::vector<Cell> cells;
  std::string text;
  /// From the margin into the first cell, and on.
  Offset step;
};

/// The digits that a cell may hold.
struct NotesFigure {
  Cell cell;
  DigitSet digits;
};

using Figure = std::variant<LineFigure, BadgeFigure, ShadeFigure, CageFigure, MarginFigure, NotesFigure>;
using Figures = std::vector<Figure>;

}  // namespace sudoku
