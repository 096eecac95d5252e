#include "tools/play/board_panel.hpp"

#include <algorithm>

#include "tools/play/board_figures.hpp"

namespace sudoku {
namespace {

/// With cages, a line is drawn only where a cage ends, and a box's edge inside a cage is dashed.
enum class Edge { None, Thin, Thick, ThickDashed };

/// For the lines that leave a corner up, down, left and right, each none, thin or thick: a number in base
/// three.
constexpr std::u32string_view kJunctions =
    U" ╶╺╴─╼╸╾━╷┌┍┐┬┮┑┭┯╻┎┏┒┰┲┓┱┳╵└┕┘┴┶┙┵┷│├┝┤┼┾┥┽┿╽┟┢┧╁╆┪╅╈╹┖┗┚┸┺┛┹┻╿┞┡┦╀╄┩╃╇┃┠┣┨╂╊┫╉╋";

class BoardPanel {
 public:
  BoardPanel(Screen& screen, BoardPlace place, const Artwork& artwork)
      : screen_(screen),
        place_(place),
        artwork_(artwork),
        cages_(artwork.all<CageFigure>()),
        looks_(lookOfCells(artwork)) {
    // Where cages overlap, the first one gets the cell.
    for (int index = static_cast<int>(cages_.size()); index > 0; --index) {
      for (const Cell cell : cages_[index - 1].cells) cageOf_[cell] = index;
    }
  }

  void drawLines() {
    for (int row = 0; row <= 9; ++row) {
      for (int column = 0; column <= 9; ++column) {
        const std::array arms = {
            edgeBetween(row - 1, column - 1, row - 1, column), edgeBetween(row, column - 1, row, column),
            edgeBetween(row - 1, column - 1, row, column - 1), edgeBetween(row - 1, column, row, column)};
        std::size_t junction = 0;
        for (const Edge arm : arms) junction = 3 * junction + static_cast<std::size_t>(arm) % 3;
        const bool isThick = std::ranges::count(arms, Edge::Thick) != 0;
        at(2 * row, kCellStep * column) = {kJunctions[junction], solidInk(isThick)};
        if (row < 9) at(2 * row + 1, kCellStep * column) = glyphOf(arms[1], U" │┃╏");
        for (int i = 1; i < kCellStep && column < 9; ++i)
          at(2 * row, kCellStep * column + i) = glyphOf(arms[3], U" ─━╍");
      }
    }
  }

  /// Each in the line above its cage's first cell.
  void drawSums() {
    CellSet labelled;
    for (const CageFigure& cage : cages_) {
      const CellSet free = cage.cells - labelled;
      if (cage.label.empty() || free.empty()) continue;
      labelled.insert(free.first());
      const BoardPlace middle = place_.middleOf(free.first());
      screen_.write(middle.row - 1, middle.column - 2, cage.label, Ink::Strong);
    }
  }

  void drawCell(Cell cell, const Game& game, const Highlights& highlights) {
    const Digit digit = game.sheet().digits[cell];
    const bool inConflict = highlights.conflicts.contains(cell);
    const CellLook& look = looks_[cell];
    const DigitSet marks = game.sheet().pencilled[cell].empty() ? look.notes : game.sheet().pencilled[cell];

    std::array<Glyph, 5> glyphs = look.glyphs;
    if (look.isShaded && !highlights.hasColour && glyphs[0].character == ' ')
      glyphs[0] = glyphs[4] = {U'·', Ink::Faint};
    if (digit != kBlank) {
      const bool isGiven = game.givens()[cell] != kBlank;
      glyphs[2] = {static_cast<char32_t>('0' + digit), isGiven ? Ink::Strong : Ink::Entry};
      if (inConflict && !highlights.hasColour) glyphs[1] = glyphs[3] = {'!', Ink::Strong};
    } else if (!marks.empty()) {
      glyphs = {};
      // From the left, so that a lone mark is not taken for a digit.
      std::size_t next = 0;
      for (const Digit mark : marks)
        glyphs[std::min<std::size_t>(next++, 4)] = {static_cast<char32_t>('0' + mark), Ink::Faint};
      if (next > 5) glyphs[4].character = '+';
    } else if (!cages_.empty() && glyphs[2].character == ' ') {
      glyphs[2] = {U'·', Ink::Faint};
    }
    if (cell == game.cursor && inConflict) {
      glyphs[0].character = '[';
      glyphs[4].character = ']';
    }

    const Paper paper = cell == game.cursor                ? Paper::Cursor
                        : highlights.hinted.contains(cell) ? Paper::Hinted
                        : look.isShaded                    ? Paper::Shaded
                                                           : Paper::Plain;
    for (int i = 0; i < 5; ++i) {
      const Ink ink = inConflict && highlights.hasColour                      ? Ink::Conflict
                      : paper == Paper::Cursor && glyphs[i].ink == Ink::Entry ? Ink::Plain
                                                                              : glyphs[i].ink;
      at(2 * cell.row() + 1, kCellStep * cell.column() + 1 + i) = {glyphs[i].character, ink, paper};
    }
  }

 private:
  Glyph& at(int row, int column) { return screen_.at(place_.row + row, place_.column + column); }

  /// Either cell may lie outside the grid.
  Edge edgeBetween(int row, int column, int otherRow, int otherColumn) const {
    if (!isInGrid(row, column) || !isInGrid(otherRow, otherColumn)) {
      return isInGrid(row, column) || isInGrid(otherRow, otherColumn) ? Edge::Thick : Edge::None;
    }
    const Cell first(row, column);
    const Cell second(otherRow, otherColumn);
    const bool inOneCage = cageOf_[first] != 0 && cageOf_[first] == cageOf_[second];
    if (artwork_.region[first] != artwork_.region[second]) return inOneCage ? Edge::ThickDashed : Edge::Thick;
    return inOneCage ? Edge::None : Edge::Thin;
  }

  /// Thin lines only guide the eye. With cages, every solid line is the edge of one.
  Ink solidInk(bool isThick) const { return !cages_.empty() ? Ink::Cage : isThick ? Ink::Plain : Ink::Faint; }

  Glyph glyphOf(Edge edge, std::u32string_view characters) const {
    return {characters[static_cast<std::size_t>(edge)],
            edge == Edge::ThickDashed ? Ink::Faint : solidInk(edge == Edge::Thick)};
  }

  Screen& screen_;
  BoardPlace place_;
  const Artwork& artwork_;
  std::vector<CageFigure> cages_;
  PerCell<CellLook> looks_;
  /// From 1; 0 outside any cage.
  PerCell<int> cageOf_{};
};

}  // namespace

void drawBoard(Screen& screen, int top, const Game& game, const Artwork& artwork,
               const Highlights& highlights) {
  const bool hasRowClues = std::ranges::any_of(artwork.all<MarginFigure>(),
                                               [](const MarginFigure& clue) { return clue.step.down == 0; });
  const BoardPlace place{top, hasRowClues ? 2 : 0};
  BoardPanel panel(screen, place, artwork);
  panel.drawLines();
  drawOnGridLines(screen, place, artwork);
  panel.drawSums();
  for (const Cell cell : kCells) panel.drawCell(cell, game, highlights);
}

}  // namespace sudoku
