#include "pipeline/files/read/table/reader.hpp"

#include <algorithm>

#include "pipeline/files/read/cell_text.hpp"
#include "pipeline/files/read/unused.hpp"

namespace sudoku {
namespace {

ScannedText scanColumn(const TableRow& row, const CellColumns& column, const Notation& notation) {
  std::string storage;
  if (column.size() == 1) return scanForGrid(row.field(column[0], storage), notation);
  if (const std::size_t needed = std::ranges::max(column) + 1; row.fieldCount() < needed)
    return {.problem = fmt::format("{} fields, expected {}", row.fieldCount(), needed)};
  std::vector<std::string_view> cells(column.size());
  for (std::size_t i = 0; i < cells.size(); ++i) {
    cells[i] = row.field(column[i], storage);
    if (!storage.empty())
      return {.problem = fmt::format("{} in field {} is not a cell", excerpt(storage), column[i] + 1)};
  }
  if (std::ranges::all_of(cells, [](std::string_view cell) { return trim(cell).empty(); }))
    return ScannedText::missing();
  return scanCells(cells, notation);
}

bool decodeField(const TableRow& row, const CellColumns& column, const Notation& notation, Digit* digits) {
  std::string storage;
  const std::string_view text = row.field(column[0], storage);
  return column.size() == 1 && text.size() == notation.cellCount() && notation.decode(text.data(), digits);
}

/// The field, in memory that lasts as long as the records.
std::string_view keepField(Records& records, const TableRow& row, std::size_t index) {
  std::string storage;
  const std::string_view text = row.field(index, storage);
  return storage.empty() ? text : records.keep(std::move(storage));
}

class TableReader final : public RecordReader {
 public:
  TableReader(Layout layout, TableColumns columns, ReadOptions options)
      : RecordReader(std::move(layout), std::move(options)), columns_(std::move(columns)) {}

  std::size_t cut(std::string_view bytes, bool atEnd) const override {
    if (atEnd) return bytes.size();
    // Only a line with a quote can go on into the next.
    TableRow row(columns_.delimiter, 0);
    for (std::size_t whole = 0;;) {
      const std::size_t quote = bytes.find('"', whole);
      whole += RecordReader::cut(bytes.substr(whole, quote - whole), false);
      if (quote == std::string_view::npos || !row.read(bytes.substr(whole), false)) return whole;
      whole += row.size();
    }
  }

  bool endsRecord(std::string_view bytes) const override { return cut(bytes, false) == bytes.size(); }

  std::size_t parse(Records& records) const override {
    const bool isPair =
        columns_.width == 2 && columns_.plan.puzzle == 0 && columns_.plan.solution && !options().wantsColumns;
    TableRow row(columns_.delimiter, columns_.width);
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
      if (options().inShard && (lines > 1 || row.hasUnclosedQuote())) {
        throw RecordError(place,
                          "a quoted field runs past the end of its line, so this table cannot be sharded");
      }
      // Rows after it show that the quote is a stray one.
      if (row.passesLimit() && !holdsRows(cursor.rest().substr(0, TableRow::kLongestQuote)))
        throw RecordError(place, "a quoted field is longer than the limit of 256 KiB");
      for (std::size_t field = 0; lines > 1 && field < columns_.width; ++field) {
        if (holdsRows(row.field(field)))
          records.warn(
              "a quoted field holds lines that look like rows; if its quotes are stray ones, those rows were "
              "not read");
      }
      addRecord(records, row, place);
      cursor.skip(row.size(), lines);
    }
    return cursor.offset();
  }

 private:
  /// The most common table of all: a puzzle, the delimiter, its solution.
  bool takePuzzleAndSolution(Records& records, LineCursor& cursor) const {
    const std::size_t cells = notation().cellCount();
    const std::size_t size = 2 * cells + 1;
    const std::size_t end = cursor.lineEndAt(size);
    const char* text = cursor.rest().data();
    std::array<Digit, Shape::kMostCells> solution;
    if (end == 0 || text[cells] != columns_.delimiter ||
        !notation().decode(text + cells + 1, solution.data()))
      return false;
    if (!notation().decode(text, records.add(cursor.here(size + end - 1)))) {
      records.removeLast();
      return false;
    }
    if (options().wantsStatedSolution) records.setStatedSolution({notation().shape(), solution.data()});
    cursor.skip(size + end, 1);
    return true;
  }

  /// Whether a line after the first of `text` looks like a row with a puzzle.
  bool holdsRows(std::string_view text) const {
    TableRow row(columns_.delimiter, columns_.width);
    for (takeLine(text); !text.empty();) {
      const std::string_view line = takeLine(text);
      if (line.size() >= notation().cellCount() && row.read(line, true) &&
          row.fieldCount() == columns_.width &&
          scanColumn(row, columns_.fields[columns_.plan.puzzle], notation()).isPuzzle())
        return true;
    }
    return false;
  }

  /// An empty line, a ruler, a comment, or the header again, as in files that were joined.
  bool isFiller(std::string_view text) const {
    std::string storage;
    std::string headerStorage;
    text = trim(toPlainText(text, storage));
    return text == trim(toPlainText(columns_.header, headerStorage)) ||
           (isComment(text) && !contains(text, columns_.delimiter)) || text.starts_with("# ") ||
           isTableRuler(text);
  }

  void addRecord(Records& records, const TableRow& row, Place place) const {
    if (!addPlainPuzzle(records, row, place) && !addAnyPuzzle(records, row, place)) return;
    if (options().wantsStatedSolution && columns_.plan.solution) {
      const CellColumns& column = columns_.fields[*columns_.plan.solution];
      std::array<Digit, Shape::kMostCells> solution;
      decodeField(row, column, notation(), solution.data())
          ? records.setStatedSolution({notation().shape(), solution.data()})
          : addStatedSolution(records, scanColumn(row, column, options().notationOfSolutions()));
    }
    if (options().wantsColumns) addColumns(records, row);
    if (!columns_.plan.unseen.empty()) remarkOnUnseen(records, row);
  }

  /// Returns false, and adds nothing, unless the puzzle is one clean word.
  bool addPlainPuzzle(Records& records, const TableRow& row, Place place) const {
    if (row.fieldCount() != columns_.width || row.hasUnclosedQuote()) return false;
    if (decodeField(row, columns_.fields[columns_.plan.puzzle], notation(), records.add(place))) return true;
    records.removeLast();
    return false;
  }

  /// Returns false for a row that is no record.
  bool addAnyPuzzle(Records& records, const TableRow& row, Place place) const {
    const std::string_view text = records.text.substr(place.offset, place.size);
    const CellColumns& puzzle = columns_.fields[columns_.plan.puzzle];
    const bool isEmpty = row.isEmpty();
    // In a file of answers every row counts, and in one column every line.
    const bool isAnswer = options().holdsAnswers && (columns_.width == 1 || !trim(text).empty()) &&
                          trim(text) != trim(columns_.header) &&
                          !(columns_.delimiter == '|' && isTableRuler(trim(text)));
    if (isEmpty && row.fieldCount() > 1 && !isAnswer) {
      ++records.origin.emptyRows;
      return false;
    }
    ScannedText scanned =
        isEmpty ? ScannedText{.problem = "the row is empty"} : scanColumn(row, puzzle, notation());
    if (scanned.isMissing)
      scanned.problem += fmt::format(": the column {} is empty", excerpt(layout().puzzleColumn));
    if (!scanned.isPuzzle() && !isAnswer && isFiller(text)) {
      if (isComment(trim(text))) records.origin.commentedParts += countCommentedParts(trim(text), notation());
      return false;
    }

    std::string_view damagedText =
        scanned.isPuzzle() || puzzle.size() > 1 ? text : keepField(records, row, puzzle[0]);
    // A lost field has moved the solution into the puzzle's column.
    const bool isShifted =
        columns_.plan.solution && row.fieldCount() < columns_.width && scanned.isCompleteGrid();
    if (row.hasUnclosedQuote()) {
      scanned = {.problem = row.passesLimit() ? "a quote is not closed within the limit of 256 KiB"
                                              : "a quote is opened and never closed"};
      damagedText = text;
    } else if (scanned.isPuzzle() && (row.hasTextBeyondKept() || isShifted)) {
      scanned = {.problem = fmt::format("{} fields, expected {}", row.fieldCount(), columns_.width)};
    }
    addScanned(records, place, scanned, damagedText);
    return true;
  }

  void remarkOnUnseen(Records& records, const TableRow& row) const {
    std::string storage;
    for (const std::size_t index : columns_.plan.unseen) {
      const Json value{.kind = Json::Kind::String, .text = row.field(columns_.fields[index][0], storage)};
      // Columns that are mostly empty hold remarks, and looking through each would take long.
      if (value.isVacant() || (value.text.size() < notation().cellCount() && !contains("[{", value.text[0])))
        continue;
      if (auto remark = remarkOnUnused(columns_.plan.names[index], value, {}, options()))
        records.warn(std::move(remark->message), remark->kind);
    }
  }

  void addColumns(Records& records, const TableRow& row) const {
    for (std::size_t index = 0; index < columns_.fields.size(); ++index) {
      const CellColumns& column = columns_.fields[index];
      if (index == columns_.plan.puzzle) continue;
      const Column::Kind kind = index == columns_.plan.solution ? Column::Kind::Solution : Column::Kind::Text;
      if (column.size() == 1) {
        records.addColumn({columns_.plan.names[index], keepField(records, row, column[0]), kind});
      } else {
        const ScannedText scanned = scanColumn(row, column, notation());
        records.addColumn({columns_.plan.names[index],
                           records.keep(scanned.isPuzzle() ? notation().textOf(scanned.puzzle) : "malformed"),
                           kind});
      }
    }
  }

  TableColumns columns_;
};

}  // namespace

std::unique_ptr<RecordReader> makeTableReader(Layout layout, TableColumns columns, ReadOptions options) {
  return std::make_unique<TableReader>(std::move(layout), std::move(columns), std::move(options));
}

}  // namespace sudoku
