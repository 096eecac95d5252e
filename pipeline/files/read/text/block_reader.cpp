// A line for each row of a puzzle: spaced, packed, framed or titled.

#include <algorithm>
#include <bit>
#include <cstring>
#include <utility>

#include "engine/core/unroll.hpp"
#include "pipeline/files/read/cell_text.hpp"
#include "pipeline/files/read/grid_scanner.hpp"
#include "pipeline/files/read/head.hpp"
#include "pipeline/files/read/text/block_row.hpp"
#include "pipeline/files/read/unused.hpp"

namespace sudoku {
namespace {

/// Nine digits with a space after each but the last, nine times.
bool decodeSpacedBlock(const char* text, std::size_t rowSize, Digit* digits) {
  using Pairs = std::uint16_t __attribute__((vector_size(16)));
  using Bytes = char __attribute__((vector_size(8)));
  std::array<char, kCellCount> cells;
  Pairs notSpaces{};
  bool endsAlike = true;
  SUDOKU_UNROLL(9)
  for (std::size_t row = 0; row < 9; ++row) {
    const char* from = text + row * rowSize;
    Pairs pairs;
    std::memcpy(&pairs, from, sizeof pairs);
    notSpaces |= (pairs >> 8) ^ ' ';
    const auto eight = __builtin_convertvector(pairs, Bytes);
    std::memcpy(&cells[9 * row], &eight, sizeof eight);
    cells[9 * row + 8] = from[16];
    endsAlike &= from[17] == text[17] && from[rowSize - 1] == '\n';
  }
  const auto halves = std::bit_cast<std::array<std::uint64_t, 2>>(notSpaces);
  return endsAlike && (halves[0] | halves[1]) == 0 && Notation::classic().decode(cells.data(), digits);
}

bool isRow(BlockRow::Kind kind) { return kind == BlockRow::Kind::Row || kind == BlockRow::Kind::DamagedRow; }
bool isWholeRecord(BlockRow::Kind kind) {
  return kind == BlockRow::Kind::Failure || kind == BlockRow::Kind::WholePuzzle;
}

/// Tells which lines end a run of rows.
class Separators {
 public:
  explicit Separators(int emptyLines) : emptyLines_(emptyLines) {}

  bool endsRun(BlockRow::Kind kind) {
    streak_ = kind == last_ ? streak_ + 1 : 1;
    last_ = kind;
    // Two frame lines in a row are the bottom of one grid and the top of the next.
    return kind == BlockRow::Kind::Title || isWholeRecord(kind) ||
           (kind == BlockRow::Kind::Empty && streak_ >= emptyLines_) ||
           (kind == BlockRow::Kind::Frame && streak_ >= 2);
  }

 private:
  int emptyLines_;
  BlockRow::Kind last_ = BlockRow::Kind::Row;
  int streak_ = 0;
};

/// The rows since the last separator. Short runs that together are no more than one grid count as one: a
/// stray line, or a row damaged beyond recognition, has split it.
class RowRun {
 public:
  explicit RowRun(Records& records) : records_(records), side_(records.notation().side()) {}

  bool empty() const { return rows_.empty() && splitRows_ == 0; }

  void add(BlockRow row, Place place) {
    rows_.push_back({std::move(row), place});
    if (rows_.size() + splitRows_ > side_) reportSplitGrid();
    // Where nothing separates the grids, rows are taken for one only once as many more have followed. Until
    // then they may turn out to belong to a grid with a row too many or too few.
    if (rows_.size() < 2 * side_) return;
    addGrid(std::span(rows_).first(side_));
    rows_.erase(rows_.begin(), rows_.begin() + static_cast<std::ptrdiff_t>(side_));
  }

  void end() {
    std::span rows(rows_);
    // A title that looked like a row, such as a date.
    if (rows.size() == side_ + 1 && rows[0].row.kind == BlockRow::Kind::DamagedRow &&
        !rows[0].row.isSurelyRow)
      rows = rows.subspan(1);
    if (rows.size() == side_) {
      addGrid(rows);
    } else if (2 * rows.size() > 3 * side_) {
      const std::string problem = fmt::format(
          "two grids have {} rows, expected {}; if nothing separates the grids, "
          "the fault may lie earlier and have shifted those before",
          rows.size(), 2 * side_);
      records_.addFailure(rows[0].place, problem);
      records_.addFailure(rows[side_].place, problem);
    } else if (!rows.empty()) {
      if (splitRows_ == 0) splitStart_ = rows[0].place;
      splitRows_ += rows.size();
      if (splitRows_ >= side_) reportSplitGrid();
    }
    rows_.clear();
  }

  /// As `end`, where no later rows can complete a split grid.
  void finish() {
    end();
    reportSplitGrid();
  }

 private:
  struct PlacedRow {
    BlockRow row;
    Place place;
  };

  void reportSplitGrid() {
    const std::size_t rows = std::exchange(splitRows_, 0);
    if (rows == side_) records_.addFailure(splitStart_, "a line that is no row stands inside this grid");
    if (rows != side_ && rows != 0)
      records_.addFailure(splitStart_, fmt::format("this grid has {} rows, expected {}", rows, side_));
  }

  void addGrid(std::span<const PlacedRow> rows) {
    for (const auto& [row, place] : rows) {
      if (row.kind != BlockRow::Kind::Row) return records_.addFailure(place, row.problem);
    }
    Digit* next = records_.add(rows[0].place);
    for (const PlacedRow& placed : rows) next = std::copy_n(placed.row.digits.begin(), side_, next);
  }

  Records& records_;
  std::size_t side_;
  std::vector<PlacedRow> rows_;
  std::size_t splitRows_ = 0;
  Place splitStart_;
};

class BlockReader final : public RecordReader {
 public:
  BlockReader(Layout layout, const ReadOptions& options, RowStyle style, int emptyLinesBetween)
      : RecordReader(std::move(layout), options), style_(style), emptyLinesBetween_(emptyLinesBetween) {}

  std::size_t cut(std::string_view bytes, bool atEnd) const override {
    if (atEnd) return bytes.size();
    // Most files have a separator near the end, and then the rest need not be looked at.
    std::size_t whole = 0;
    for (std::size_t near = 384; near <= 6144 && 2 * near < bytes.size() && whole == 0; near *= 2) {
      if (const auto boundary = firstBoundary(bytes.substr(bytes.size() - near)))
        whole = bytes.size() - near + *boundary;
    }

    const std::size_t side = notation().side();
    Separators separators(emptyLinesBetween_);
    std::size_t rows = 0;
    std::size_t afterLastRow = 0;
    std::size_t runStart = whole;
    std::size_t splitRows = 0;
    for (std::string_view rest = bytes.substr(whole, bytes.rfind('\n') + 1 - whole); !rest.empty();) {
      const BlockRow::Kind kind = scanBlockRow(takeLine(rest), style_, notation()).kind;
      const auto end = static_cast<std::size_t>(rest.data() - bytes.data());
      if (separators.endsRun(kind)) {
        // As in `RowRun`: a short run waits for the rest of its grid.
        if (splitRows + rows > side) whole = std::max(whole, runStart);
        splitRows = splitRows + rows > side ? rows : splitRows + rows;
        if (splitRows >= side || isWholeRecord(kind)) splitRows = 0;
        if (splitRows == 0) whole = end;
        runStart = end;
        rows = 0;
      } else if (isRow(kind) && ++rows % side == 0) {
        if (rows >= 2 * side) whole = afterLastRow;
        afterLastRow = end;
      }
    }
    return whole;
  }

  std::size_t parse(Records& records) const override {
    RowRun run(records);
    Separators separators(emptyLinesBetween_);
    LineCursor cursor(records);
    while (run.empty() ? cursor.goesOn() : !cursor.rest().empty()) {
      if (run.empty() && emptyLinesBetween_ == 1 && notation().isClassic() && takeCleanBlock(records, cursor))
        continue;
      const LineCursor::Line line = cursor.takeLine();
      BlockRow row = scanBlockRow(line.text, style_, notation());
      if (separators.endsRun(row.kind)) isWholeRecord(row.kind) ? run.finish() : run.end();
      if (row.kind == BlockRow::Kind::WholePuzzle)
        addScanned(records, line.place, scanForGrid(line.text, notation()), line.text);
      if (row.kind == BlockRow::Kind::Title) readTitle(records, trim(line.text));
      if (row.kind == BlockRow::Kind::Failure) records.addFailure(line.place, row.problem, row.status);
      if (isRow(row.kind)) run.add(std::move(row), line.place);
    }
    run.finish();
    return cursor.offset();
  }

  std::optional<std::size_t> firstBoundary(std::string_view bytes) const override {
    Separators separators(emptyLinesBetween_);
    std::string_view rest = bytes.substr(0, bytes.rfind('\n') + 1);
    std::size_t rows = 0;
    for (takeLine(rest); !rest.empty();) {
      const BlockRow::Kind kind = scanBlockRow(takeLine(rest), style_, notation()).kind;
      rows += isRow(kind) ? 1 : 0;
      if (!separators.endsRun(kind)) continue;
      // After fewer rows, this may be the middle of a grid.
      if (std::exchange(rows, 0) >= notation().side() || isWholeRecord(kind))
        return rest.data() - bytes.data();
    }
    return std::nullopt;
  }

 private:
  static void readTitle(Records& records, std::string_view title) {
    if (isComment(title)) records.origin.commentedParts += countCommentedParts(title, records.notation());
    if (std::string hint = describeRuleHint(title, "a title"); !hint.empty())
      records.warn(std::move(hint), Diagnostic::Kind::Unused);
  }

  /// The `block` format as this program writes it, with the empty line after it.
  static bool takeCleanBlock(Records& records, LineCursor& cursor) {
    const std::size_t lineEnd = cursor.lineEndAt(17);
    const std::size_t rowSize = 17 + lineEnd;
    const std::size_t gap = lineEnd == 0 ? 0 : cursor.lineEndAt(9 * rowSize);
    if (gap == 0) return false;
    if (!decodeSpacedBlock(cursor.rest().data(), rowSize, records.add(cursor.here(9 * rowSize)))) {
      records.removeLast();
      return false;
    }
    cursor.skip(9 * rowSize + gap, 10);
    return true;
  }

  RowStyle style_;
  int emptyLinesBetween_;
};

/// 2 if the first grid has empty lines inside it, after each row or each band, and otherwise 1.
int countEmptyLinesBetween(std::string_view text, RowStyle style, const Notation& notation) {
  const std::size_t side = notation.side();
  std::vector<std::size_t> runs{0};
  while (!text.empty() && runs.size() <= side) {
    const BlockRow::Kind kind = scanBlockRow(takeLine(text), style, notation).kind;
    if (isRow(kind) && ++runs.back() > side / 2) break;
    if (kind == BlockRow::Kind::Empty && runs.back() != 0) runs.push_back(0);
  }
  const std::size_t rows = runs.front();
  const bool isPartOfGrid = rows > 0 && rows <= side / 2 && side % rows == 0 && runs.size() >= side / rows;
  return isPartOfGrid && std::ranges::all_of(std::span(runs).first(side / rows),
                                             [&](std::size_t run) { return run == rows; })
             ? 2
             : 1;
}

/// Returns whether the first line is a number. That promises so many grids, unless others have such a title.
bool readCount(const Head& head, const Notation& notation, Layout& layout) {
  const std::size_t side = notation.side();
  const auto numberIn = [&](std::string_view line) {
    return line.size() < 8 && line.size() != side ? parseNumber<std::uint64_t>(line) : std::nullopt;
  };
  std::string_view text = head.wholeLines();
  std::string_view line;
  while (!text.empty() && (line.empty() || isComment(line))) line = trim(takeLine(text));
  const std::optional<std::uint64_t> count = numberIn(line);
  if (!count) return false;
  const std::size_t body = head.offsetOf(text);
  bool isNumbered = false;
  std::size_t rows = 0;
  while (!text.empty() && rows <= side) {
    line = trim(takeLine(text));
    if (rows == side && numberIn(line) && !isNumbered) return true;
    // "3", then "1" before the first grid.
    isNumbered |= rows == 0 && numberIn(line);
    rows += isRow(scanBlockRow(line, {}, notation).kind) ? 1 : 0;
  }
  // Collections of single instances start with the side of a box.
  if (!(isNumbered && head.isWhole && rows == side && *count * *count == side))
    layout.info.promisedRecords = count;
  layout.bodyOffset = body;
  return true;
}

}  // namespace

std::unique_ptr<RecordReader> detectBlocks(const Head& head, const ReadOptions& options) {
  const Notation& notation = options.notation;
  const std::size_t side = notation.side();
  Layout layout{
      .format = Format::Block, .bodyOffset = head.start(), .bytesPerRecord = 2 * notation.cellCount() + 1};
  const bool hasCount = readCount(head, notation, layout);
  RowStyle style{'0', false};
  std::size_t rows = 0;
  std::size_t goodRows = 0;
  bool hasBlanks = false;
  for (std::string_view text = head.wholeLines(); !text.empty() && (rows < 2 * side || goodRows < 2);) {
    const std::string_view line = takeLine(text);
    const BlockRow row = scanBlockRow(line, {}, notation);
    if (goodRows < 2 && !options.format && !isComment(trim(line)) && scanForGrid(line, notation).isPuzzle())
      return nullptr;
    layout.isSettled =
        rows == side && goodRows == side && hasBlanks && row.kind == BlockRow::Kind::Empty && !hasCount;
    rows += isRow(row.kind) ? 1 : 0;
    if (row.kind != BlockRow::Kind::Row) continue;
    ++goodRows;
    const std::size_t blanks = std::ranges::count(std::span(row.digits).first(side), kBlank);
    if (blanks == side) continue;
    hasBlanks |= blanks != 0;
    if (style.blank == '0') style.blank = row.style.blank;
    style.packed = row.style.packed;
  }
  if (!(goodRows >= 2 && rows >= side) && !(head.isFinal && (goodRows >= 2 || options.format)))
    return nullptr;
  // Complete grids do not show the blank.
  if (style.blank == '0') style.blank = '.';
  const int emptyLines =
      countEmptyLinesBetween(head.wholeLines().substr(layout.bodyOffset - head.start()), style, notation);
  return std::make_unique<BlockReader>(std::move(layout), options, style, emptyLines);
}

}  // namespace sudoku
