// Finds a table's delimiter, its header and its first row.

#include "pipeline/files/read/table/sample.hpp"

#include <algorithm>

#include "pipeline/files/read/cell_text.hpp"
#include "pipeline/files/read/row_plan.hpp"
#include "pipeline/files/read/table/reader.hpp"

namespace sudoku {
namespace {

bool namesPuzzle(const SampleRow& row, const ReadOptions& options) {
  return std::ranges::any_of(row.fields, [&](const std::string& field) {
    const ColumnRole role = roleOfColumn(field);
    return role == ColumnRole::Puzzle || role == ColumnRole::PerhapsPuzzle ||
           (!options.column.empty() && !isDigit(options.column[0]) && trim(field) == options.column);
  });
}

void lookForGrids(SampleRow& row, const Notation& notation) {
  const auto isCell = [&](const std::string& field) { return parseLoneCell(field, notation).has_value(); };
  // A spreadsheet pads a title with empty fields.
  const auto isWrittenCell = [&](const std::string& field) { return !trim(field).empty() && isCell(field); };
  const std::size_t tooFew = notation.cellCount() - notation.side();
  row.hasCellColumns = row.fields.size() > tooFew &&
                       static_cast<std::size_t>(std::ranges::count_if(row.fields, isCell)) > tooFew &&
                       std::ranges::any_of(row.fields, isWrittenCell);
  row.holdsGrid = row.hasCellColumns || std::ranges::any_of(row.fields, [&](const std::string& field) {
                    return scanForGrid(field, notation).isRecord();
                  });
}

std::vector<SampleRow> readRows(const Head& head, char delimiter, const Notation& notation) {
  // A spreadsheet has 16,384.
  constexpr std::size_t kMostColumns = 20'000;
  std::vector<SampleRow> rows;
  std::size_t fields = 0;
  TableRow row(delimiter, kMostColumns);
  for (std::string_view text = head.wholeLines(); !text.empty() && rows.size() < kMostSampleRows &&
                                                  fields < 4 * kMostColumns &&
                                                  row.read(text, head.isFinal);) {
    SampleRow sample{text.substr(0, row.size())};
    text.remove_prefix(row.size());
    if (row.fieldCount() > 1 && row.isEmpty()) continue;
    if (row.hasTextBeyondKept() && rows.empty())
      throw Error("the first row has more fields than the limit of {}", withCommas(kMostColumns));
    for (std::size_t i = 0; i < std::min(row.fieldCount(), kMostColumns); ++i)
      sample.fields.push_back(row.field(i));
    fields += sample.fields.size();
    const std::string_view line = trim(sample.text);
    lookForGrids(sample, notation);
    const bool isRemark =
        isComment(line) && (row.fieldCount() == 1 || (line.starts_with("# ") && sample.holdsGrid));
    if (!isTableRuler(line) && !isRemark) rows.push_back(std::move(sample));
  }
  return rows;
}

/// Whether a row without a grid is a damaged one like `data`: as wide, and with a number where that has one.
bool isLike(const SampleRow& row, const SampleRow& data) {
  const auto isNumber = [](std::string_view field) { return parseNumber<double>(trim(field)).has_value(); };
  if (row.fields.size() == 1 && trim(row.at(0)).empty()) return data.fields.size() == 1;
  // pandas numbers the columns that have no name.
  if (row.fields.size() != data.fields.size() || row.fields.size() < 2 ||
      (row.at(0) == "0" && row.at(1) == "1"))
    return false;
  if (data.hasCellColumns) return false;
  for (std::size_t column = 0; column < row.fields.size(); ++column) {
    if (isNumber(row.at(column)) && isNumber(data.at(column)) && data.at(column).size() < 16) return true;
  }
  return false;
}

/// The header is the row before the first grid that names the puzzle, or else is as wide. Above it are
/// titles.
TableSample takeSample(const Head& head, char delimiter, const ReadOptions& options) {
  std::vector<SampleRow> rows = readRows(head, delimiter, options.notation);
  const auto data = std::ranges::find_if(rows, &SampleRow::holdsGrid);
  const auto isWideEnough = [&](const SampleRow& row) {
    // The rows may end in a delimiter that the header lacks.
    return data == rows.end() ||
           row.fields.size() >= data->fields.size() - (trim(data->fields.back()).empty() ? 1 : 0);
  };

  auto header = rows.end();
  for (auto row = rows.begin(); row != data; ++row) {
    if (namesPuzzle(*row, options) && isWideEnough(*row)) header = row;
  }
  if (options.holdsAnswers && data != rows.begin() && std::ranges::any_of(rows[0].text, isLetter))
    header = rows.begin();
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

  TableSample sample{delimiter};
  if (header != rows.end()) sample.header = *header;
  const auto first = header != rows.end() ? header + 1 : body;
  const auto top = header != rows.end() ? header : body;
  if (top != rows.begin()) sample.promisedRecords = parseNumber<std::uint64_t>(trim((top - 1)->text));
  const auto namesSolution = [](const std::string& field) {
    return roleOfColumn(field) == ColumnRole::Solution;
  };
  if (!isNamed && !(sample.header && std::ranges::any_of(sample.header->fields, namesSolution)) &&
      first != rows.begin() && (sample.header || !sample.promisedRecords) &&
      !(first - 1)->text.starts_with("sep=")) {
    sample.notes.push_back(fmt::format("took {} for a {}, not for a record", excerpt(trim((first - 1)->text)),
                                       sample.header ? "header" : "title"));
  }
  sample.rows.assign(first, rows.end());
  return sample;
}

/// Whether a sample without a header is a table, rather than lines with remarks that hold a comma.
bool standsAlone(const TableSample& sample, const SampleRow& first, const Notation& notation) {
  const auto hasOtherWidth = [&](const SampleRow& row) { return row.fields.size() != first.fields.size(); };
  const bool isRagged = 4 * std::ranges::count_if(sample.rows, hasOtherWidth) > std::ssize(sample.rows);
  return first.fields.size() > 1 && !isRagged &&
         (first.hasCellColumns || std::ranges::any_of(first.fields, [&](const std::string& field) {
            const ScannedText scanned = scanForGrid(field, notation);
            // A part of a puzzle, as between the bars of "rows|like|these", is no column.
            return scanned.isRecord() && scanned.note.empty() && !scanned.solution &&
                   (scanned.fullness == 0 || scanned.fullness > 0.75);
          }));
}

/// Higher for the delimiter that explains the head better; 0 if it shows no table.
std::size_t rate(const TableSample& sample, const Head& head, const ReadOptions& options) {
  if (options.holdsAnswers && sample.header) return 1000 + sample.width();
  const auto data = std::ranges::find_if(sample.rows, &SampleRow::holdsGrid);
  if (data == sample.rows.end()) {
    // Only a header, or rows that are all damaged beyond recognition.
    return head.isFinal && sample.header && (sample.width() > 1 || sample.rows.empty()) ? sample.width() : 0;
  }
  const bool isWhole = std::ranges::any_of(data->fields, [&](const std::string& field) {
    const ScannedText scanned = scanForGrid(field, options.notation);
    return scanned.note.empty() && !scanned.solution && scanned.isRecord();
  });
  if (sample.header && (sample.width() > 1 || isWhole))
    return 1000 + std::min(sample.width(), data->fields.size());
  if (!sample.header && (standsAlone(sample, *data, options.notation) || options.format ||
                         (!options.column.empty() && sample.width() > 1)))
    return 1 + sample.width();
  return 0;
}

}  // namespace

std::optional<TableSample> sampleTable(const Head& head, const ReadOptions& options) {
  std::string_view delimiters = options.format == Format::Tsv ? "\t" : ",;\t|";
  const std::string_view text = head.wholeLines();
  if (text.starts_with("sep=") && text.size() > 5 && !contains("\r\n\"", text[4]))
    delimiters = text.substr(4, 1);

  std::optional<TableSample> best;
  std::size_t bestRating = 0;
  for (const char delimiter : delimiters) {
    if (delimiter != delimiters.front() && !contains(text, delimiter)) continue;
    TableSample sample = takeSample(head, delimiter, options);

    const std::size_t rating = rate(sample, head, options);
    if (rating > bestRating) {
      best = std::move(sample);
      bestRating = rating;
    }
  }
  return best;
}

}  // namespace sudoku
