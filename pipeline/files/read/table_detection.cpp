// Finds a table's delimiter, its header, and the columns of the puzzle and the solution.

#include <algorithm>

#include "pipeline/files/read/cell_text.hpp"
#include "pipeline/files/read/grid_scanner.hpp"
#include "pipeline/files/read/head.hpp"
#include "pipeline/files/read/table_reader.hpp"
#include "pipeline/support/error.hpp"

namespace sudoku {
namespace {

using GridColumns = TableShape::GridColumns;

struct SampleRow {
  std::string_view text;
  std::vector<std::string> fields;

  std::string_view at(std::size_t column) const {
    return column < fields.size() ? fields[column] : std::string_view();
  }
};

/// The head, read with one delimiter.
struct Sample {
  char delimiter;
  std::optional<SampleRow> header = {};
  std::vector<SampleRow> rows = {};
  std::optional<std::uint64_t> promisedRecords = {};
  /// What was passed over, though it might have been a record.
  std::string note = {};

  std::size_t width() const { return header ? header->fields.size() : rows.front().fields.size(); }
  ColumnRole roleOf(std::size_t column) const {
    return header ? roleOfColumn(header->at(column)) : ColumnRole::Other;
  }
};

bool isCell(std::string_view field) { return parseLoneCell(field).has_value(); }

bool hasCellColumns(const SampleRow& row) {
  return std::ranges::count_if(row.fields, isCell) > kCellCount - 9 &&
         std::ranges::any_of(row.fields, [](const std::string& field) { return !trim(field).empty(); });
}

bool holdsGrid(const SampleRow& row) {
  return hasCellColumns(row) || std::ranges::any_of(row.fields, [](const std::string& field) {
           return scanForGrid(field).kind != ScannedText::Kind::Nothing;
         });
}

bool namesPuzzle(const SampleRow& row, const ReadOptions& options) {
  return std::ranges::any_of(row.fields, [&](const std::string& field) {
    const ColumnRole role = roleOfColumn(field);
    return role == ColumnRole::Puzzle || role == ColumnRole::PerhapsPuzzle ||
           (!options.column.empty() && !isDigit(options.column[0]) && trim(field) == options.column);
  });
}

std::vector<SampleRow> readRows(const Head& head, char delimiter) {
  constexpr std::size_t kEnoughRows = 64;
  std::vector<SampleRow> rows;
  TableRow row(delimiter);
  for (std::string_view text = head.wholeLines();
       !text.empty() && rows.size() < kEnoughRows && row.read(text, head.isFinal);) {
    SampleRow sample{text.substr(0, row.size()), {}};
    text.remove_prefix(row.size());
    for (std::size_t i = 0; i < row.fieldCount(); ++i) sample.fields.push_back(row.field(i));
    const std::string_view line = trim(sample.text);
    const bool isRuler = line.find_first_not_of("-|:+ ") == std::string_view::npos;
    const bool isRemark =
        isComment(line) && (row.fieldCount() == 1 || (line.starts_with("# ") && holdsGrid(sample)));
    if (!row.isEmptyFrom(0) && !isRuler && !isRemark) rows.push_back(std::move(sample));
  }
  return rows;
}

/// Whether a row without a grid is a damaged one like `data`: as wide, and with a number where that has one.
bool isLike(const SampleRow& row, const SampleRow& data) {
  const auto isNumber = [](std::string_view field) { return parseNumber<double>(trim(field)).has_value(); };
  // pandas numbers the columns that have no name.
  if (row.fields.size() != data.fields.size() || row.fields.size() < 2 ||
      (row.at(0) == "0" && row.at(1) == "1"))
    return false;
  if (hasCellColumns(data)) return false;
  for (std::size_t column = 0; column < row.fields.size(); ++column) {
    if (isNumber(row.at(column)) && isNumber(data.at(column)) && data.at(column).size() < 20) return true;
  }
  return false;
}

/// The header is the row before the first grid that names the puzzle, or else is as wide. Above it are
/// titles.
Sample takeSample(const Head& head, char delimiter, const ReadOptions& options) {
  std::vector<SampleRow> rows = readRows(head, delimiter);
  const auto data = std::ranges::find_if(rows, holdsGrid);
  const auto isWideEnough = [&](const SampleRow& row) {
    // The rows may end in a delimiter that the header lacks.
    return data == rows.end() ||
           row.fields.size() >= data->fields.size() - (trim(data->fields.back()).empty() ? 1 : 0);
  };

  auto header = rows.end();
  for (auto row = rows.begin(); row != data; ++row) {
    if (namesPuzzle(*row, options) && isWideEnough(*row)) header = row;
  }
  const bool isNamed = header != rows.end();
  auto body = data;
  while (!isNamed && data != rows.end() && body != rows.begin() && isLike(*(body - 1), *data)) --body;
  if (!isNamed && data != rows.end() && data->fields.size() > 1) {
    header = std::find_if(rows.begin(), body, [&](const SampleRow& row) {
      const auto named =
          std::ranges::count_if(row.fields, [](const std::string& field) { return !trim(field).empty(); });
      return !isComment(trim(row.text)) && !row.text.starts_with("sep=") &&
             row.fields.size() == data->fields.size() &&
             static_cast<std::size_t>(named) + 2 >= row.fields.size() && named > 1;
    });
    if (header == body) header = rows.end();
  }

  Sample sample{delimiter};
  if (header != rows.end()) sample.header = *header;
  const auto first = header != rows.end() ? header + 1 : body;
  const auto top = header != rows.end() ? header : body;
  if (top != rows.begin()) sample.promisedRecords = parseNumber<std::uint64_t>(trim((top - 1)->text));
  if (!isNamed && first != rows.begin() && (sample.header || !sample.promisedRecords) &&
      !(first - 1)->text.starts_with("sep=")) {
    sample.note = fmt::format("took {} for a {}, not for a record", excerpt(trim((first - 1)->text)),
                              sample.header ? "header" : "title");
  }
  sample.rows.assign(first, rows.end());
  return sample;
}

/// Whether a sample without a header is a table, rather than lines with remarks that hold a comma.
bool standsAlone(const Sample& sample, const SampleRow& first) {
  const bool isRagged =
      std::ranges::count_if(sample.rows,
                            [&](const SampleRow& row) { return row.fields.size() != first.fields.size(); }) *
          4 >
      std::ssize(sample.rows);
  return first.fields.size() > 1 && !isRagged &&
         (hasCellColumns(first) || std::ranges::any_of(first.fields, [](const std::string& field) {
            const ScannedText scanned = scanForGrid(field);
            // A part of a puzzle, as between the bars of "rows|like|these", is no column.
            return scanned.kind != ScannedText::Kind::Nothing && scanned.note.empty() && !scanned.solution &&
                   (scanned.cellCount == 0 || scanned.cellCount > 60);
          }));
}

[[noreturn]] void refuseAsAmbiguous(std::string_view why) {
  throw Error("{}; choose the puzzle's column with --column", why);
}

std::optional<std::size_t> findAskedColumn(const Sample& sample, const ReadOptions& options) {
  if (options.column.empty()) return std::nullopt;
  for (std::size_t column = 0; sample.header && column < sample.width(); ++column) {
    if (toLower(trim(sample.header->at(column))) == toLower(options.column) && !isDigit(options.column[0]))
      return column;
  }
  const std::size_t number = parseNumber<std::size_t>(options.column).value_or(0);
  if (number >= 1 && number <= sample.width()) return number - 1;
  throw Error("there is no column {}; the table has {}", excerpt(options.column),
              sample.header ? excerpt(trim(sample.header->text))
                            : fmt::format("{} columns and no header", sample.width()));
}

/// For a table with one cell in each column.
void findCellColumns(const Sample& sample, std::optional<std::size_t> asked, TableShape& shape) {
  const auto holdsCells = [&](std::size_t column) {
    if (sample.header && std::ranges::none_of(sample.header->at(column), isDigit)) return false;
    return 2 * std::ranges::count_if(sample.rows,
                                     [&](const SampleRow& row) { return isCell(row.at(column)); }) >
           std::ssize(sample.rows);
  };
  GridColumns run{asked.value_or(0), 0};
  for (std::size_t column = run.first; column < sample.width(); ++column) {
    if (holdsCells(column)) {
      ++run.count;
    } else if (run.count < kCellCount && !asked) {
      run = {column + 1, 0};
    } else {
      break;
    }
  }
  if (run.count % kCellCount == 1 && !asked) {
    const std::vector<std::string>& fields = sample.rows.front().fields;
    const bool countsUp = sample.rows.size() > 2 &&
                          std::ranges::adjacent_find(sample.rows, [&](const auto& above, const auto& below) {
                            return parseNumber<int>(above.at(run.first)).value_or(-2) + 1 !=
                                   parseNumber<int>(below.at(run.first));
                          }) == sample.rows.end();
    if (countsUp) ++run.first;
    if (countsUp || (fields.back().empty() && std::ranges::count(fields, "") == 1)) --run.count;
  }
  if (run.count < kCellCount ||
      (!asked && run.count != kCellCount && run.count != std::size_t{2} * kCellCount)) {
    refuseAsAmbiguous(fmt::format("{} columns in a row hold one cell each, not 81", run.count));
  }
  shape.puzzle = {run.first, kCellCount};
  if (run.count == std::size_t{2} * kCellCount) shape.solution = {run.first + kCellCount, kCellCount};
}

/// For a table with a whole grid in one column. A name that says "puzzle" decides, and otherwise the blanks
/// do.
void findGridColumns(const Sample& sample, std::optional<std::size_t> asked, TableShape& shape) {
  std::vector<std::size_t> withBlanks;
  std::vector<std::size_t> complete;
  std::optional<std::size_t> named;
  std::optional<std::size_t> namedButEmpty;
  std::optional<std::size_t> solutionButEmpty;
  for (std::size_t column = 0; column < sample.width(); ++column) {
    int open = 0;
    int filled = 0;
    bool hasOtherText = false;
    for (const SampleRow& row : sample.rows) {
      const ScannedText scanned = scanForGrid(row.at(column));
      if (scanned.kind == ScannedText::Kind::Puzzle || scanned.kind == ScannedText::Kind::Damaged)
        ++(scanned.isCompleteGrid() ? filled : open);
      hasOtherText |= scanned.kind == ScannedText::Kind::Nothing && !trim(row.at(column)).empty();
    }
    const ColumnRole role = sample.roleOf(column);
    if (role == ColumnRole::Puzzle || role == ColumnRole::PerhapsPuzzle) {
      std::optional<std::size_t>& best = open + filled > 0 ? named : namedButEmpty;
      if (!best || (role == ColumnRole::Puzzle && sample.roleOf(*best) != role)) best = column;
    } else if (role == ColumnRole::Solution && open + filled > 0) {
      complete.insert(complete.begin(), column);
    } else if (role == ColumnRole::Solution &&
               (!hasOtherText ||
                toLower(trim(sample.header.value_or(SampleRow{}).at(column))) == "solution")) {
      solutionButEmpty = column;
    } else if (open + filled > 0) {
      (open >= filled ? withBlanks : complete).push_back(column);
    }
  }

  if (!asked && !named && withBlanks.size() > 1) {
    refuseAsAmbiguous(
        fmt::format("columns {} and {} both hold puzzles", withBlanks[0] + 1, withBlanks[1] + 1));
  }
  const std::size_t fallback = namedButEmpty.value_or(complete.empty() ? 0 : complete.front());
  shape.puzzle.first = asked.value_or(named.value_or(withBlanks.empty() ? fallback : withBlanks.front()));
  if (solutionButEmpty) complete.push_back(*solutionButEmpty);
  std::erase(complete, shape.puzzle.first);
  if (!complete.empty()) shape.solution = GridColumns{complete.front()};
}

std::unique_ptr<RecordReader> makeReader(const Head& head, const Sample& sample, const ReadOptions& options) {
  TableShape shape{sample.delimiter};
  const std::optional<std::size_t> asked = findAskedColumn(sample, options);
  const bool oneCellEach = std::ranges::any_of(sample.rows, hasCellColumns) &&
                           !std::ranges::any_of(sample.rows.front().fields, [](const std::string& field) {
                             return scanForGrid(field).isPuzzle();
                           });
  (oneCellEach ? findCellColumns : findGridColumns)(sample, asked, shape);

  Layout layout{.format = sample.delimiter == '\t' ? Format::Tsv : Format::Csv,
                .puzzleColumn = "puzzle",
                .promisedRecords = sample.promisedRecords,
                .note = sample.note};
  for (std::size_t column = 0; column < sample.width(); ++column) {
    std::string name(sample.header ? trim(sample.header->at(column)) : "");
    const bool isSolution = shape.solution && shape.solution->first == column;
    if (isSolution && (name.empty() || oneCellEach)) name = "solution";
    if (name.empty() || std::ranges::count(shape.names, name) != 0)
      name += fmt::format("{}column{}", name.empty() ? "" : "_", column + 1);
    shape.names.push_back(name);

    if (column == shape.puzzle.first) layout.puzzlePosition = layout.columns.size();
    if (column == shape.puzzle.first && !oneCellEach) layout.puzzleColumn = name;
    if (isSolution) layout.solutionColumn = name;
    const bool isInsideSolution = shape.solution && shape.solution->contains(column) && !isSolution;
    if (!shape.puzzle.contains(column) && !isInsideSolution) layout.columns.push_back(name);
  }

  shape.hasLongRecords =
      std::ranges::any_of(sample.rows, [](const SampleRow& row) { return contains(trim(row.text), '\n'); });
  layout.hasRules = !sample.rows.empty() && isKillerString(sample.rows.front().at(shape.puzzle.first));
  for (const std::string& name : layout.columns) {
    if (isRulesKey(toLower(name)))
      throw Error("the column {} is not supported in a table; write such puzzles as JSON Lines",
                  excerpt(name));
  }
  if (sample.header) shape.header = sample.header->text;
  layout.passThroughHeader =
      shape.header.empty() || shape.header.ends_with('\n') ? shape.header : shape.header + '\n';
  layout.bodyOffset = sample.header ? head.offsetOf(sample.header->text) + sample.header->text.size()
                                    : head.offsetOf(sample.rows.front().text);
  if (!sample.rows.empty())
    layout.bytesPerRecord = std::max(layout.bytesPerRecord, sample.rows.front().text.size());
  return std::make_unique<TableReader>(std::move(layout), std::move(shape), options);
}

/// Higher for the delimiter that explains the head better; 0 if it shows no table.
std::size_t rate(const Sample& sample, const Head& head, const ReadOptions& options) {
  const auto data = std::ranges::find_if(sample.rows, holdsGrid);
  if (data == sample.rows.end()) {
    // Only a header, or rows that are all damaged beyond recognition.
    return head.isFinal && sample.header && (sample.width() > 1 || sample.rows.empty()) ? sample.width() : 0;
  }
  const bool isWhole = std::ranges::any_of(data->fields, [](const std::string& field) {
    const ScannedText scanned = scanForGrid(field);
    return scanned.note.empty() && !scanned.solution && scanned.kind != ScannedText::Kind::Nothing;
  });
  if (sample.header && (sample.width() > 1 || isWhole))
    return 1000 + std::min(sample.width(), data->fields.size());
  if (!sample.header &&
      (standsAlone(sample, *data) || options.format || (!options.column.empty() && sample.width() > 1)))
    return 1 + sample.width();
  return 0;
}

}  // namespace

std::unique_ptr<RecordReader> detectTable(const Head& head, const ReadOptions& options) {
  std::string_view delimiters = options.format == Format::Tsv ? "\t" : ",;\t|";
  const std::string_view text = head.wholeLines();
  if (text.starts_with("sep=") && text.size() > 5 && !contains("\r\n\"", text[4]))
    delimiters = text.substr(4, 1);

  std::optional<Sample> best;
  std::size_t bestRating = 0;
  for (const char delimiter : delimiters) {
    if (delimiter != delimiters.front() && !contains(text, delimiter)) continue;
    Sample sample = takeSample(head, delimiter, options);

    const std::size_t rating = rate(sample, head, options);
    if (rating > bestRating) {
      best = std::move(sample);
      bestRating = rating;
    }
  }
  return best ? makeReader(head, *best, options) : nullptr;
}

}  // namespace sudoku
