#include "pipeline/files/read/table/reader.hpp"

#include <algorithm>

#include "pipeline/files/read/cell_text.hpp"
#include "pipeline/files/read/columns.hpp"

namespace sudoku {
namespace {

ScannedText scanColumn(const TableRow& row, const TableColumns::Column& column, const Notation& notation) {
  std::string storage;
  if (column.fields.size() == 1) return scanForGrid(row.field(column.fields[0], storage), notation);
  if (const std::size_t needed = std::ranges::max(column.fields) + 1; row.fieldCount() < needed)
    return {.problem = fmt::format("{} fields, expected {}", row.fieldCount(), needed)};
  std::vector<std::string_view> cells(column.fields.size());
  for (std::size_t i = 0; i < cells.size(); ++i) {
    cells[i] = row.field(column.fields[i], storage);
    if (!storage.empty())
      return {.problem = fmt::format("{} in field {} is not a cell", excerpt(storage), column.fields[i] + 1)};
  }
  if (std::ranges::all_of(cells, [](std::string_view cell) { return trim(cell).empty(); }))
    return ScannedText::missing();
  return scanCells(cells, notation);
}

bool decodeField(const TableRow& row, const TableColumns::Column& column, const Notation& notation,
                 Digit* digits) {
  std::string storage;
  const std::string_view text = row.field(column.fields[0], storage);
  return column.fields.size() == 1 && text.size() == notation.cellCount() &&
         notation.decode(text.data(), digits);
}

/// The field, in memory that lasts as long as the records.
std::string_view keepField(Records& records, const TableRow& row, std::size_t index) {
  std::string storage;
  const std::string_view text = row.field(index, storage);
  return storage.empty() ? text : records.keep(std::move(storage));
}

}  // namespace

TableReader::TableReader(Layout layout, TableColumns shape, ReadOptions options)
    : RecordReader(std::move(layout), options.notation),
      columns_(std::move(shape)),
      options_(std::move(options)) {}

std::size_t TableReader::cut(std::string_view bytes, bool atEnd) const {
  if (atEnd) return bytes.size();
  // Only a line with a quote can go on into the next.
  TableRow row(columns_.delimiter, notation());
  for (std::size_t whole = 0;;) {
    const std::size_t quote = bytes.find('"', whole);
    whole += RecordReader::cut(bytes.substr(whole, quote - whole), false);
    if (quote == std::string_view::npos || !row.read(bytes.substr(whole), false)) return whole;
    whole += row.size();
  }
}

bool TableReader::endsRecord(std::string_view bytes) const { return cut(bytes, false) == bytes.size(); }

std::size_t TableReader::parse(Records& records) const {
  const bool isPair =
      columns_.width == 2 && columns_.puzzle == 0 && columns_.solution && !options_.wantsColumns;
  TableRow row(columns_.delimiter, notation());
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

/// The most common table of all: a puzzle, the delimiter, its solution.
bool TableReader::takePuzzleAndSolution(Records& records, LineCursor& cursor) const {
  const std::size_t cells = notation().cellCount();
  const std::size_t size = 2 * cells + 1;
  const std::size_t end = cursor.lineEndAt(size);
  const char* text = cursor.rest().data();
  std::array<Digit, Shape::kMostCells> solution;
  if (end == 0 || text[cells] != columns_.delimiter || !notation().decode(text + cells + 1, solution.data()))
    return false;
  if (!notation().decode(text, records.add(cursor.here(size + end - 1)))) {
    records.removeLast();
    return false;
  }
  if (options_.wantsStatedSolution) records.setStatedSolution({notation().shape(), solution.data()});
  cursor.skip(size + end, 1);
  return true;
}

/// An empty line, a ruler, a comment, or the header again, as in files that were joined.
bool TableReader::isFiller(std::string_view text) const {
  std::string storage;
  std::string headerStorage;
  text = trim(toPlainText(text, storage));
  return text == trim(toPlainText(columns_.header, headerStorage)) ||
         (isComment(text) && !contains(text, columns_.delimiter)) || text.starts_with("# ") ||
         isTableRuler(text);
}

void TableReader::addRecord(Records& records, const TableRow& row, Place place) const {
  if (!addPlainPuzzle(records, row, place) && !addAnyPuzzle(records, row, place)) return;
  if (options_.wantsStatedSolution && columns_.solution) {
    const TableColumns::Column& column = columns_.columns[*columns_.solution];
    std::array<Digit, Shape::kMostCells> solution;
    decodeField(row, column, notation(), solution.data())
        ? records.setStatedSolution({notation().shape(), solution.data()})
        : addStatedSolution(records, scanColumn(row, column, notation()));
  }
  if (options_.wantsColumns) addColumns(records, row);
  if (options_.judgesStatedSolution && options_.answerColumn.empty()) warnOfOtherGrids(records, row);
}

bool TableReader::addPlainPuzzle(Records& records, const TableRow& row, Place place) const {
  if (row.fieldCount() != columns_.width || row.hasUnclosedQuote()) return false;
  if (decodeField(row, columns_.columns[columns_.puzzle], notation(), records.add(place))) return true;
  records.removeLast();
  return false;
}

bool TableReader::addAnyPuzzle(Records& records, const TableRow& row, Place place) const {
  const std::string_view text = records.text.substr(place.offset, place.size);
  const TableColumns::Column& puzzle = columns_.columns[columns_.puzzle];
  const bool isEmpty = row.isEmptyFrom(0);
  ScannedText scanned =
      isEmpty ? ScannedText{.problem = "the row is empty"} : scanColumn(row, puzzle, notation());
  if (!scanned.isPuzzle() && !(isEmpty && row.fieldCount() > 1) && isFiller(text)) {
    if (isComment(trim(text))) records.origin.commentedParts += countCommentedParts(trim(text), notation());
    return false;
  }

  std::string_view damagedText =
      scanned.isPuzzle() || puzzle.fields.size() > 1 ? text : keepField(records, row, puzzle.fields[0]);
  // A lost field has moved the solution into the puzzle's column.
  const bool isShifted = columns_.solution && row.fieldCount() < columns_.width && scanned.isCompleteGrid();
  if (row.hasUnclosedQuote()) {
    scanned = {.problem = "a quote is opened and never closed"};
    damagedText = text;
  } else if (scanned.isPuzzle() && (!row.isEmptyFrom(columns_.width) || isShifted)) {
    scanned = {.problem = fmt::format("{} fields, expected {}", row.fieldCount(), columns_.width)};
  }
  addScanned(records, place, scanned, damagedText);
  return true;
}

void TableReader::warnOfOtherGrids(Records& records, const TableRow& row) const {
  std::string storage;
  for (std::size_t index = 0; index < columns_.columns.size(); ++index) {
    const TableColumns::Column& column = columns_.columns[index];
    if (index == columns_.puzzle || index == columns_.solution) continue;
    if (column.fields.size() > 1 || (row.field(column.fields[0], storage).size() >= notation().cellCount() &&
                                     scanColumn(row, column, notation()).isPuzzle()))
      records.warn(describeUnjudgedColumn(column.name));
  }
}

void TableReader::addColumns(Records& records, const TableRow& row) const {
  for (std::size_t index = 0; index < columns_.columns.size(); ++index) {
    const TableColumns::Column& column = columns_.columns[index];
    if (index == columns_.puzzle) continue;
    const Column::Kind kind = index == columns_.solution ? Column::Kind::Solution : Column::Kind::Text;
    if (column.fields.size() == 1) {
      records.addColumn({column.name, keepField(records, row, column.fields[0]), kind});
    } else {
      const ScannedText scanned = scanColumn(row, column, notation());
      records.addColumn({column.name,
                         records.keep(scanned.isPuzzle() ? notation().textOf(scanned.puzzle) : "malformed"),
                         kind});
    }
  }
}

}  // namespace sudoku
