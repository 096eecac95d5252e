// Finds the columns of a table's puzzles and solutions.

#include <fmt/ranges.h>

#include <algorithm>
#include <numeric>
#include <unordered_set>

#include "pipeline/files/read/cell_text.hpp"
#include "pipeline/files/read/table/reader.hpp"
#include "pipeline/files/read/table/sample.hpp"

namespace sudoku {
namespace {

/// By its name, or its number from 1.
std::optional<std::size_t> findField(const TableSample& sample, const std::string& name) {
  if (name.empty()) return std::nullopt;
  for (std::size_t field = 0; sample.header && field < sample.width(); ++field) {
    if (toLower(trim(sample.header->at(field))) == toLower(name) && !parseNumber<std::size_t>(name))
      return field;
  }
  const std::size_t number = parseNumber<std::size_t>(name).value_or(0);
  return number >= 1 && number <= sample.width() ? std::optional(number - 1) : std::nullopt;
}

bool holdsCells(const TableSample& sample, std::size_t field, const Notation& notation) {
  if (sample.header && std::ranges::none_of(sample.header->at(field), isDigit)) return false;
  const auto isCell = [&](const SampleRow& row) {
    return parseLoneCell(row.at(field), notation).has_value();
  };
  return 2 * std::ranges::count_if(sample.rows, isCell) > std::ssize(sample.rows);
}

/// Without names that say more, the cells of one or two grids stand in a row.
std::vector<CellColumns> findRunOfCells(const TableSample& sample, std::optional<std::size_t> asked,
                                        const Notation& notation) {
  std::size_t first = asked.value_or(0);
  std::size_t count = 0;
  for (std::size_t field = first; field < sample.width(); ++field) {
    if (holdsCells(sample, field, notation)) {
      ++count;
    } else if (count < notation.cellCount() && !asked) {
      first = field + 1;
      count = 0;
    } else {
      break;
    }
  }
  if (count % notation.cellCount() == 1 && !asked) {
    const std::vector<std::string>& fields = sample.rows.front().fields;
    const bool countsUp =
        sample.rows.size() > 2 &&
        std::ranges::adjacent_find(sample.rows, [&](const auto& above, const auto& below) {
          return parseNumber<int>(above.at(first)).value_or(-2) + 1 != parseNumber<int>(below.at(first));
        }) == sample.rows.end();
    if (countsUp) ++first;
    if (countsUp || (fields.back().empty() && std::ranges::count(fields, "") == 1)) --count;
  }
  const bool areTwo = count == 2 * notation.cellCount();
  if (count < notation.cellCount() || (!asked && count != notation.cellCount() && !areTwo))
    throw AmbiguousColumns(fmt::format("{} adjacent columns hold one cell each, but a grid has {} cells{}",
                                       count, notation.cellCount(), suggestShape(count, notation)));
  std::vector<CellColumns> grids(areTwo ? 2 : 1, CellColumns(notation.cellCount()));
  for (std::size_t i = 0; i < grids.size(); ++i)
    std::iota(grids[i].begin(), grids[i].end(), first + i * notation.cellCount());
  return grids;
}

std::vector<CellColumns> findGridsOfCells(const TableSample& sample, const ReadOptions& options) {
  const Notation& notation = options.notation;
  const std::optional<std::size_t> asked = findField(sample, options.column);
  const auto row = std::ranges::find_if(sample.rows, &SampleRow::hasCellColumns);
  if (row == sample.rows.end()) return {};
  const auto isPuzzle = [&](const std::string& field) { return scanForGrid(field, notation).isPuzzle(); };
  const auto whole = std::ranges::find_if(row->fields, isPuzzle);
  // Beside whole puzzles, the cells are carried along as they are, unless they are to be judged.
  if (whole != row->fields.end() && !scanForGrid(*whole, notation).isCompleteGrid() &&
      !options.judgesStatedSolution)
    return {};
  std::vector<std::string_view> names;
  if (sample.header) names.assign(sample.header->fields.begin(), sample.header->fields.end());
  std::vector<CellColumns> grids = findCellColumns(names, notation);
  std::erase_if(grids, [&](const CellColumns& grid) { return !holdsCells(sample, grid[0], notation); });
  const auto isAsked = [&](const CellColumns& grid) {
    return !asked || std::ranges::count(grid, *asked) != 0;
  };
  return whole != row->fields.end() || std::ranges::any_of(grids, isAsked)
             ? grids
             : findRunOfCells(sample, asked, notation);
}

/// The fields of each column: its own, or those of a grid's cells.
std::vector<CellColumns> listColumns(const TableSample& sample, const std::vector<CellColumns>& grids) {
  std::vector<const CellColumns*> gridOf(sample.width());
  for (const CellColumns& grid : grids) {
    for (const std::size_t field : grid) gridOf[field] = &grid;
  }
  std::vector<CellColumns> columns;
  for (std::size_t field = 0; field < sample.width(); ++field) {
    const CellColumns* grid = gridOf[field];
    if (grid == nullptr || field == std::ranges::min(*grid))
      columns.push_back(grid != nullptr ? *grid : CellColumns{field});
  }
  return columns;
}

std::string textOf(const SampleRow& row, const CellColumns& column, const Notation& notation) {
  std::vector<std::string_view> cells;
  for (const std::size_t field : column) cells.push_back(row.at(field));
  const ScannedText scanned = cells.size() > 1 ? scanCells(cells, notation) : ScannedText();
  return scanned.isPuzzle() ? notation.textOf(scanned.puzzle) : fmt::format("{}", fmt::join(cells, " "));
}

ColumnPlan planTable(const TableSample& sample, std::span<const CellColumns> columns, ReadOptions options,
                     Layout& layout) {
  const bool hasCells = columns.size() < sample.width();
  std::vector<std::string> names;
  std::unordered_set<std::string> taken;
  for (const CellColumns& column : columns) {
    std::string name(sample.header && column.size() == 1 ? trim(sample.header->at(column[0])) : "");
    if (name.empty() ? hasCells && column.size() == 1 : !taken.insert(name).second)
      name += (name.empty() ? "" : "_") + nameOfColumn(column[0]);
    names.push_back(std::move(name));
  }
  // The options count fields, and may name any cell of a grid.
  for (std::string* asked : {&options.column, &options.answerColumn}) {
    const std::optional<std::size_t> field = findField(sample, *asked);
    for (std::size_t i = 0; field && i < columns.size(); ++i) {
      if (std::ranges::count(columns[i], *field) != 0) *asked = names[i].empty() ? nameOfColumn(i) : names[i];
    }
  }
  std::vector<std::string> values;
  for (const SampleRow& row :
       std::span(sample.rows).first(std::min(sample.rows.size(), 100 * kMostSampleRows / columns.size()))) {
    for (const CellColumns& column : columns) values.push_back(textOf(row, column, options.notation));
  }
  ColumnPlan plan = planColumns(names, values, options, layout);
  if (plan.hasRival && !hasCells) throw AmbiguousColumns("two columns both hold puzzles");
  return plan;
}

}  // namespace

std::unique_ptr<RecordReader> detectTable(const Head& head, const ReadOptions& options) {
  const std::optional<TableSample> found = sampleTable(head, options);
  if (!found) return nullptr;
  const TableSample& sample = *found;
  TableColumns columns{sample.delimiter, sample.width(),
                       std::string(sample.header ? sample.header->text : ""),
                       listColumns(sample, findGridsOfCells(sample, options))};
  const auto takesSeveralLines = [](const SampleRow& row) { return contains(trim(row.text), '\n'); };

  Layout layout{.format = sample.delimiter == '\t' ? Format::Tsv : Format::Csv,
                .info = {.numbering = InputInfo::Numbering::Lines,
                         .promisedRecords = sample.promisedRecords,
                         .notes = sample.notes},
                .canBeSharded = std::ranges::none_of(sample.rows, takesSeveralLines)};
  columns.plan = planTable(sample, columns.fields, options, layout);
  layout.passThroughHeader =
      columns.header.empty() || columns.header.ends_with('\n') ? columns.header : columns.header + '\n';
  layout.bodyOffset = sample.header ? head.offsetOf(sample.header->text) + sample.header->text.size()
                                    : head.offsetOf(sample.rows.front().text);
  if (!sample.rows.empty())
    layout.bytesPerRecord = std::max(layout.bytesPerRecord, sample.rows.back().text.size());
  const bool knowsSolution =
      !options.answerColumn.empty() || (columns.plan.solution && !options.judgesStatedSolution);
  layout.isSettled = options.format && !options.column.empty() &&
                     (knowsSolution || !options.wantsStatedSolution ||
                      columns.fields.size() == (columns.plan.solution ? 2 : 1));
  return makeTableReader(std::move(layout), std::move(columns), options);
}

}  // namespace sudoku
