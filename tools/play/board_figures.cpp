#include "tools/play/board_figures.hpp"

#include <algorithm>

namespace sudoku {
namespace {

using Tip = LineFigure::Tip;

/// For the nine steps to a cell that touches, or to itself, in reading order.
char32_t forStep(std::u32string_view characters, Offset step) {
  return characters[3 * step.down + step.across + 4];
}

constexpr std::u32string_view kStrokes = U"╲║╱═ ═╱║╲";
constexpr std::u32string_view kArrowheads = U"↖↑↗← →↙↓↘";

Ink inkOf(const LineFigure& line) {
  constexpr std::array kInks = {Ink::Plain, Ink::Green, Ink::Purple, Ink::Blue, Ink::Orange};
  return line.isThick ? kInks[static_cast<std::size_t>(line.tint)] : Ink::Orange;
}

void addTip(CellLook& look, Tip tip, Offset step, Ink ink) {
  if (tip == Tip::Arrowhead) look.glyphs[2] = {forStep(kArrowheads, step), ink};
  if (tip != Tip::Bulb && tip != Tip::Ring) return;
  look.glyphs[1] = {'(', ink};
  look.glyphs[2] = {tip == Tip::Bulb ? U'●' : U' ', ink};
  look.glyphs[3] = {')', ink};
}

void addLine(PerCell<CellLook>& looks, const LineFigure& line) {
  const Offset first = offsetOf(line.cells[0], line.cells[1]);
  const Ink ink = inkOf(line);
  for (std::size_t i = 0; i < line.cells.size(); ++i) {
    CellLook& look = looks[line.cells[i]];
    if (line.start == Tip::ToEdge) {
      // A whole diagonal would hide too much, so it is only hinted at.
      const Glyph stroke{forStep(kStrokes, first), Ink::Faint};
      if (!look.isShaded || look.glyphs[0].character == ' ') look.glyphs[0] = stroke;
      look.glyphs[4] = stroke;
      look.isShaded = true;
      continue;
    }
    if (look.glyphs[2].character == ' ' && look.glyphs[1].character != '(')
      look.glyphs[2] = {line.label.empty() ? U'•' : static_cast<char32_t>(line.label[0] | 0x20), ink};
    for (const std::size_t other : {i - 1, i + 1}) {
      const Offset step =
          other < line.cells.size() ? offsetOf(line.cells[i], line.cells[other]) : Offset{1, 0};
      if (step.down == 0) look.glyphs[2 + 2 * step.across] = {U'═', ink};
    }
  }
  addTip(looks[line.cells.front()], line.start, first, ink);
  addTip(looks[line.cells.back()], line.end, offsetOf(line.cells.end()[-2], line.cells.back()), ink);
}

/// Halfway from one cell to the other.
BoardPlace between(BoardPlace corner, Cell one, Cell other) {
  const BoardPlace first = corner.middleOf(one);
  const BoardPlace second = corner.middleOf(other);
  return {(first.row + second.row) / 2, (first.column + second.column) / 2};
}

void drawStrokes(Screen& screen, BoardPlace corner, const LineFigure& line) {
  for (std::size_t i = 1; i < line.cells.size() && line.start != Tip::ToEdge; ++i) {
    const BoardPlace place = between(corner, line.cells[i - 1], line.cells[i]);
    Glyph& glyph = screen.at(place.row, place.column);
    const char32_t stroke = forStep(kStrokes, offsetOf(line.cells[i - 1], line.cells[i]));
    const bool crosses = stroke != glyph.character && (glyph.character == U'╲' || glyph.character == U'╱');
    glyph = {crosses ? U'╳' : stroke, inkOf(line)};
  }
}

void drawSign(Screen& screen, BoardPlace corner, const BadgeFigure& badge) {
  using Style = BadgeFigure::Style;
  const BoardPlace place = between(corner, std::ranges::min(badge.cells), std::ranges::max(badge.cells));
  if (badge.style == Style::Hollow && !badge.text.empty())
    return screen.write(place.row, place.column - static_cast<int>(badge.text.size() + 1) / 2,
                        "(" + badge.text + ")", Ink::Strong);
  const char32_t sign = badge.style == Style::Hollow  ? U'○'
                        : badge.style == Style::Solid ? U'●'
                        : badge.style == Style::Bare
                            ? static_cast<char32_t>(badge.text[0])
                            : forStep(U" ∧ < > ∨ ", offsetOf(badge.cells[0], badge.cells[1]));
  // A second sign on one side stands beside the first, where there is room.
  const bool isTaken = screen.at(place.row, place.column).ink == Ink::Strong &&
                       badge.cells[0].column() == badge.cells[1].column();
  screen.at(place.row, place.column + (isTaken ? 1 : 0)) = {sign, Ink::Strong};
}

/// Left of its row, or in the frame at the corner or side where it enters.
void drawClue(Screen& screen, BoardPlace corner, const MarginFigure& clue) {
  const Offset step = clue.step;
  const BoardPlace middle = corner.middleOf(clue.cells[0]);
  const int size = static_cast<int>(clue.text.size());
  if (step.down == 0) {
    screen.at(middle.row, corner.column) = {U'→', Ink::Blue};
    return screen.write(middle.row, std::max(corner.column - size, 0), clue.text, Ink::Blue);
  }
  const int arrowAt = middle.column - 3 * step.across;
  screen.at(middle.row - step.down, arrowAt) = {forStep(kArrowheads, step), Ink::Blue};
  screen.write(middle.row - step.down, step.across >= 0 ? arrowAt + 1 : arrowAt - size, clue.text, Ink::Blue);
}

}  // namespace

PerCell<CellLook> lookOfCells(const Artwork& artwork) {
  using Outline = ShadeFigure::Outline;
  PerCell<CellLook> looks{};
  for (const LineFigure& line : artwork.all<LineFigure>()) addLine(looks, line);
  for (const auto& [cells, shape] : artwork.all<ShadeFigure>()) {
    for (const Cell cell : cells) {
      looks[cell].isShaded = true;
      if (shape != Outline::WholeCell)
        looks[cell].glyphs[0] = {shape == Outline::Disc ? U'○' : U'□', Ink::Plain};
    }
  }
  for (const auto& [cell, digits] : artwork.all<NotesFigure>()) looks[cell].notes = digits;
  for (const Cell cell : kCells) {
    const std::string& tag = artwork.tags[cell];
    for (std::size_t i = 0; i < std::min<std::size_t>(tag.size(), 2); ++i)
      looks[cell].glyphs[4 * i] = {static_cast<char32_t>(tag[i]), Ink::Orange};
  }
  return looks;
}

void drawOnGridLines(Screen& screen, BoardPlace corner, const Artwork& artwork) {
  for (const LineFigure& line : artwork.all<LineFigure>()) drawStrokes(screen, corner, line);
  for (const BadgeFigure& badge : artwork.all<BadgeFigure>()) drawSign(screen, corner, badge);
  for (const MarginFigure& clue : artwork.all<MarginFigure>()) drawClue(screen, corner, clue);
}

}  // namespace sudoku
