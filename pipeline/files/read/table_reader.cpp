#include "pipeline/files/read/table_reader.hpp"

#include <algorithm>

#include "engine/core/grid_text.hpp"
#include "pipeline/files/read/cell_text.hpp"
#include "pipeline/files/read/grid_scanner.hpp"

namespace sudoku {
namespace {

ScannedText scanColumns(const TableRow& row, TableShape::GridColumns columns) {
  std::string storage;
  if (columns.count == 1) return scanForGrid(row.field(columns.first, storage));
  if (row.fieldCount() < columns.first + columns.count) {
    return {.problem =
                fmt::format("{} fields, expected {}", row.fieldCount(), columns.first + columns.count)};
  }
  ScannedText scanned{.kind = ScannedText::Kind::Puzzle};
  for (std::size_t i = 0; i < kCellCount; ++i) {
    const std::string_view text = row.field(columns.first + i, storage);
    const std::optional<Digit> digit = parseLoneCell(text);
    if (!digit)
      return {.problem = fmt::format("{} in field {} is not a cell", excerpt(text), columns.first + i + 1)};
    scanned.puzzle.digits[i] = *digit;
  }
  return scanned;
}

/// The field, in memory that lasts as long as the records.
std::string_view keepField(Records& records, const TableRow& row, std::size_t index) {
  std::string storage;
  const std::string_view text = row.field(index, storage);
  return storage.empty() ? text : records.keep(std::move(storage));
}

}  // namespace

TableReader::TableReader(Layout layout, TableShape shape, ReadOptions options)
    : RecordReader(std::move(layout)), shape_(std::move(shape)), options_(std::move(options)) {}

std::size_t TableReader::cut(std::string_view bytes, bool atEnd, std::vector<Place>& found) {
  if (atEnd) return bytes.size();
  // Only a line with a quote can go on into the next.
  TableRow row(shape_.delimiter);
  for (std::size_t whole = 0;;) {
    const std::size_t quote = bytes.find('"', whole);
    whole += RecordReader::cut(bytes.substr(whole, quote - whole), false, found);
    if (quote == std::string_view::npos || !row.read(bytes.substr(whole), false)) return whole;
    whole += row.size();
  }
}

bool TableReader::endsRecord(std::string_view bytes) {
  std::vector<Place> found;
  return cut(bytes, false, found) == bytes.size();
}

std::size_t TableReader::parse(Records& records, std::vector<Place>& /*found*/) const {
  const bool isPair =
      shape_.names.size() == 2 && shape_.puzzle.first == 0 && shape_.solution && !options_.wantsColumns;
  TableRow row(shape_.delimiter);
  LineCursor cursor(records);
  while (cursor.goesOn()) {
    if (isPair && takePuzzleAndSolution(records, cursor)) continue;

    row.read(cursor.rest(), true);
    std::string_view text = cursor.rest().substr(0, row.size());
    if (text.ends_with('\n')) text.remove_suffix(1);
    const Place place = cursor.here(text.size());
    if (text.size() > kLongestRecord) refuseLongRecord(place);
    const auto lines =
        static_cast<std::uint32_t>(contains(text, '\n') ? 1 + std::ranges::count(text, '\n') : 1);
    if (options_.inShard && (lines > 1 || row.hasUnclosedQuote())) {
      throw RecordError(place,
                        "a quoted field runs past the end of its line, so this table cannot be sharded");
    }
    addRecord(records, row, place);
    cursor.skip(row.size(), lines);
  }
  return cursor.offset();
}

/// The most common table of all: 81 cells, the delimiter, 81 cells.
bool TableReader::takePuzzleAndSolution(Records& records, LineCursor& cursor) const {
  constexpr std::size_t kSize = 2 * kCellCount + 1;
  const std::size_t end = cursor.lineEndAt(kSize);
  const char* text = cursor.rest().data();
  Grid solution;
  if (end == 0 || text[kCellCount] != shape_.delimiter || !decodeGrid(text + kCellCount + 1, solution))
    return false;
  if (!decodeGrid(text, records.add(cursor.here(kSize + end - 1)))) {
    records.removeLast();
    return false;
  }
  if (options_.wantsStatedSolution) records.editDetails().statedSolution = solution;
  cursor.skip(kSize + end, 1);
  return true;
}

/// An empty row, a comment, or the header again, as in files that were joined.
bool TableReader::isFiller(const TableRow& row, std::string_view text) const {
  std::string storage;
  std::string headerStorage;
  text = trim(toPlainText(text, storage));
  return text.empty() || row.isEmptyFrom(0) || text == trim(toPlainText(shape_.header, headerStorage)) ||
         (isComment(text) && !contains(text, shape_.delimiter)) || text.starts_with("# ") ||
         text.find_first_not_of("-|:+ ") == std::string_view::npos;
}

void TableReader::addRecord(Records& records, const TableRow& row, Place place) const {
  const std::string_view text = records.text.substr(place.offset, place.size);
  ScannedText scanned = scanColumns(row, shape_.puzzle);
  if (!scanned.isPuzzle() && isFiller(row, text)) return;
  if (shape_.puzzle.count > 1 && row.isEmptyFrom(0)) return;

  std::string_view damagedText =
      scanned.isPuzzle() || shape_.puzzle.count > 1 ? text : keepField(records, row, shape_.puzzle.first);
  // A lost field has moved the solution into the puzzle's column.
  const bool isShifted =
      shape_.solution && row.fieldCount() < shape_.names.size() && scanned.isCompleteGrid();
  if (row.hasUnclosedQuote()) {
    scanned = {.problem = "a quote is opened and never closed"};
    damagedText = text;
  } else if (scanned.isPuzzle() && (!row.isEmptyFrom(shape_.names.size()) || isShifted)) {
    scanned = {.problem = fmt::format("{} fields, expected {}", row.fieldCount(), shape_.names.size())};
  }
  addScanned(records, place, scanned, damagedText);

  if (options_.wantsStatedSolution && shape_.solution)
    addStatedSolution(records, scanColumns(row, *shape_.solution));
  if (options_.wantsColumns) addColumns(records, row);
}

void TableReader::addColumns(Records& records, const TableRow& row) const {
  for (std::size_t column = 0; column < shape_.names.size(); ++column) {
    if (shape_.puzzle.contains(column)) continue;
    if (!shape_.solution || !shape_.solution->contains(column)) {
      records.addColumn({shape_.names[column], keepField(records, row, column)});
    } else if (shape_.solution->count == 1) {
      records.addColumn({layout().solutionColumn, keepField(records, row, column), Column::Kind::Solution});
    } else if (column == shape_.solution->first) {
      const ScannedText scanned = scanColumns(row, *shape_.solution);
      records.addColumn({layout().solutionColumn,
                         records.keep(scanned.isPuzzle() ? scanned.puzzle.toString() : "malformed"),
                         Column::Kind::Solution});
    }
  }
}

}  // namespace sudoku
