#include "tools/print/book.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "tools/print/grid_drawing.hpp"
#include "tools/print/instructions.hpp"
#include "tools/print/paragraph.hpp"

namespace sudoku {
namespace {

class Book {
 public:
  explicit Book(const BookStyle& style)
      : style_(style),
        pdf_(style.page.size(), style.title),
        headingSize_(std::max(kSmallestText, 0.036 * std::min(printed().x, printed().y))),
        pageNumberSize_(std::max(kSmallestText, 0.45 * headingSize_)) {}

  void addInstructions(std::span<const Instruction> instructions) {
    const Paragraph heading = layOutHeading("How to play");
    const double size = std::max(kSmallestText, 0.7 * headingSize_);
    double used = areaUnder(heading).y;
    for (const Instruction& instruction : instructions) {
      const Paragraph name(pdf_, instruction.rule, {size, true}, printed().x);
      const Paragraph text(pdf_, instruction.text, {size}, printed().x);
      const double height = 0.6 * size + name.height() + text.height();
      if (used + height > areaUnder(heading).y) {
        addPage(heading);
        used = 0;
      }
      used += height;
      const Point top = cornerUnder(heading) + Point{0, used - text.height()};
      name.draw(pdf_, top - Point{0, name.height()});
      text.draw(pdf_, top);
    }
  }

  void addPuzzles(std::span<const Result> puzzles) {
    const Paragraph heading = layOutHeading(style_.title);
    const Slots slots(areaUnder(heading), style_.perPage);
    for (int place = 0; const Result& entry : puzzles)
      addPuzzle(entry, slots, nextCorner(heading, slots, place++));
  }

  void addSolutions(std::span<const Result> puzzles) {
    const Paragraph heading = layOutHeading("Solutions");
    Slots slots(areaUnder(heading), 6);
    for (const int fewer : {4, 2, 1}) {
      if (fewer >= style_.perPage && !std::ranges::all_of(puzzles, [&](const Result& entry) {
            return hasRoomForSolution(slots.gridSize(), Artwork(*entry.rules), entry.puzzle.shape());
          }))
        slots = Slots(areaUnder(heading), fewer);
    }
    for (int place = 0; const Result& entry : puzzles) {
      const Point corner = nextCorner(heading, slots, place++);
      pdf_.text(labelAbove(corner, slots), fmt::format("Solution {}", entry.number),
                {slots.labelSize(), true});
      drawSolution({pdf_, corner, slots.gridSize()}, Artwork(*entry.rules), style_.notation, entry.puzzle,
                   entry.solution);
    }
  }

  PrintedBook finish() { return {pdf_.finish(), pdf_.smallestText()}; }

 private:
  static Point labelAbove(Point corner, const Slots& slots) {
    return corner - Point{0, 0.4 * slots.labelSize()};
  }

  Point printed() const { return style_.page.printed(); }

  /// On one line if that leaves it large enough.
  Paragraph layOutHeading(const std::string& text) {
    TextStyle style{headingSize_, true, TextStyle::Align::Centre};
    if (const double width = pdf_.widthOf(text, style); width > printed().x)
      style.size = std::max({kSmallestText, 0.6 * style.size, 0.99 * style.size * printed().x / width});
    return {pdf_, text, style, printed().x};
  }

  double roomFor(const Paragraph& heading) const {
    return heading.height() > 0 ? heading.height() + 0.3 * headingSize_ : 0;
  }

  /// What is left of a page between its heading and its number.
  Point areaUnder(const Paragraph& heading) const {
    return printed() - Point{0, roomFor(heading) + 2.2 * pageNumberSize_};
  }

  Point cornerUnder(const Paragraph& heading) const {
    return style_.page.cornerOn(pages_) + Point{0, roomFor(heading)};
  }

  void addPage(const Paragraph& heading) {
    pdf_.addPage();
    const Point top = style_.page.cornerOn(++pages_) + Point{printed().x / 2, 0};
    heading.draw(pdf_, top);
    pdf_.text(top + Point{0, printed().y - 0.3 * pageNumberSize_}, fmt::format("Page {}", pages_),
              {pageNumberSize_, false, TextStyle::Align::Centre, 0.3});
  }

  /// Where the grid of that place in a section goes. Starts a page if it must.
  Point nextCorner(const Paragraph& heading, const Slots& slots, int place) {
    if (place % slots.count() == 0) addPage(heading);
    return cornerUnder(heading) + slots.cornerOf(place % slots.count());
  }

  std::string describeLevel(const Result& entry) const {
    if (entry.count != 1) return "several solutions";
    std::vector<std::string> words;
    if (entry.rating && style_.showsDifficulty) words.emplace_back(describeDifficulty(*entry.rating));
    if (entry.rating && style_.showsRating) words.push_back(entry.rating->toString());
    return fmt::format("{}", fmt::join(words, " "));
  }

  /// What does not fit into its label goes under the grid, which shrinks to make room.
  void addPuzzle(const Result& entry, const Slots& slots, Point corner) {
    const Artwork artwork(*entry.rules);
    const std::string name = fmt::format("Puzzle {}", entry.number);
    const TextStyle nameStyle{slots.labelSize(), true};
    const TextStyle remarkStyle{slots.labelSize(), false, TextStyle::Align::Right, 0.3};
    const std::string level = describeLevel(entry);
    std::string remark = artwork.caption + (artwork.caption.empty() || level.empty() ? "" : ", ") + level;
    std::vector<std::string> notes = artwork.legend;
    if (pdf_.widthOf(name, nameStyle) + pdf_.widthOf(remark, remarkStyle) > 0.96 * slots.gridSize())
      notes.insert(notes.begin(), std::exchange(remark, ""));

    const Point label = labelAbove(corner, slots);
    pdf_.text(label, name, nameStyle);
    pdf_.text(label + Point{slots.gridSize(), 0}, remark, remarkStyle);
    const Paragraph below = layOutNotes(fmt::format("{}", fmt::join(notes, "; ")), slots);
    const double room = notes.empty() ? 0 : below.height() + 0.3 * slots.labelSize();
    drawPuzzle({pdf_, corner + Point{room / 2, 0}, slots.gridSize() - room}, artwork, style_.notation,
               entry.puzzle);
    below.draw(pdf_, corner + Point{slots.gridSize() / 2, slots.gridSize() - below.height()});
  }

  /// As small as it takes to leave most of the slot to the grid.
  Paragraph layOutNotes(const std::string& text, const Slots& slots) {
    TextStyle style{std::max(0.7 * slots.labelSize(), std::min(kSmallestText, slots.labelSize())), false,
                    TextStyle::Align::Centre};
    for (;; style.size *= 0.9) {
      Paragraph notes(pdf_, text, style, slots.gridSize());
      if (notes.height() < 0.4 * slots.gridSize()) return notes;
    }
  }

  const BookStyle& style_;
  Pdf pdf_;
  double headingSize_;
  double pageNumberSize_;
  int pages_ = 0;
};

}  // namespace

PrintedBook printBook(std::span<const Result> puzzles, const BookStyle& style) {
  Book book(style);
  if (style.withInstructions) book.addInstructions(instructionsFor(puzzles, style.notation));
  book.addPuzzles(puzzles);
  if (style.withSolutions) book.addSolutions(puzzles);
  return book.finish();
}

}  // namespace sudoku
