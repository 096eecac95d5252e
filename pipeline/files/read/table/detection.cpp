// Finds the columns of a table's puzzles and solutions.

#include <algorithm>
#include <numeric>
#include <unordered_set>

#include "pipeline/files/read/cell_text.hpp"
#include "pipeline/files/read/columns.hpp"
#include "pipeline/files/read/rule_hints.hpp"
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
  if (number >= 1 && number <= sample.width()) return number - 1;
  throw Error("there is no column {}; the table has {}", excerpt(name),
              sample.header ? excerpt(trim(sample.header->text))
                            : fmt::format("{} columns and no header", sample.width()));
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
    throw AmbiguousColumns(
        fmt::format("{} columns in a row hold one cell each, not {}", count, notation.cellCount()));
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

/// One for each field, but for those of a grid's cells.
std::vector<TableColumns::Column> listColumns(const TableSample& sample,
                                              const std::vector<CellColumns>& grids) {
  std::vector<const CellColumns*> gridOf(sample.width());
  for (const CellColumns& grid : grids) {
    for (const std::size_t field : grid) gridOf[field] = &grid;
  }
  std::vector<TableColumns::Column> columns;
  for (std::size_t field = 0; field < sample.width(); ++field) {
    const CellColumns* grid = gridOf[field];
    if (grid == nullptr || field == std::ranges::min(*grid))
      columns.push_back({std::string(sample.header ? trim(sample.header->at(field)) : ""),
                         grid != nullptr ? *grid : CellColumns{field}});
  }
  return columns;
}

ScannedText scanSample(const SampleRow& row, const TableColumns::Column& column, const Notation& notation) {
  if (column.fields.size() == 1) return scanForGrid(row.at(column.fields[0]), notation);
  std::vector<std::string_view> cells;
  cells.reserve(notation.cellCount());
  for (const std::size_t field : column.fields) cells.push_back(row.at(field));
  return scanCells(cells, notation);
}

/// Sets the puzzle and the solution, and notes what else the columns seem to hold.
void chooseGrids(const TableSample& sample, const ReadOptions& options, TableColumns& shape, Layout& layout) {
  const auto columnOf = [&](const std::string& name) -> std::optional<std::size_t> {
    const std::optional<std::size_t> field = findField(sample, name);
    if (!field) return std::nullopt;
    return std::ranges::find_if(shape.columns,
                                [&](const TableColumns::Column& column) {
                                  return std::ranges::count(column.fields, *field) != 0;
                                }) -
           shape.columns.begin();
  };
  std::vector<ColumnTally> tallies;
  for (const TableColumns::Column& column : shape.columns) {
    ColumnTally& tally = tallies.emplace_back(column.name);
    std::optional<std::string_view> hint;
    for (const SampleRow& row : sample.rows) {
      const std::string_view text = trim(row.at(column.fields[0]));
      const ScannedText scanned = row.isEmpty() ? ScannedText() : scanSample(row, column, options.notation);
      tally.count(scanned, text.empty());
      layout.hasRules |= scanned.needsJson();
      if (hint || scanned.rules) continue;
      if (resemblesRule(column.name) && !meansNoRule(text)) hint = "";
      if (const std::string_view found = findRuleHint(text); !found.empty()) hint = found;
    }
    if (hint)
      layout.notes.push_back(describeUnreadRule(
          *hint,
          "the column " + excerpt(column.name.empty() ? nameOfColumn(column.fields[0]) : column.name)));
  }

  const ColumnChoice choice =
      chooseColumns(tallies, {columnOf(options.column), columnOf(options.answerColumn), {}});
  shape.puzzle = choice.puzzle.value_or(options.answerColumn.empty() ? choice.solution.value_or(0) : 0);
  if (choice.solution != shape.puzzle) shape.solution = choice.solution;
  // Two grids of cells are a puzzle and its solution, however wrong.
  const bool areCells = shape.columns[shape.puzzle].fields.size() > 1;
  if (choice.rival && areCells && !shape.solution) shape.solution = choice.rival;
  if (choice.rival && choice.rival != shape.solution) {
    throw AmbiguousColumns(fmt::format("columns {} and {} both hold puzzles",
                                       shape.columns[shape.puzzle].fields[0] + 1,
                                       shape.columns[*choice.rival].fields[0] + 1));
  }
}

void nameColumns(TableColumns& shape, Layout& layout) {
  std::unordered_set<std::string> taken;
  for (std::size_t index = 0; index < shape.columns.size(); ++index) {
    auto& [name, fields] = shape.columns[index];
    if (index == shape.solution && (name.empty() || fields.size() > 1)) name = "solution";
    if (index == shape.puzzle && fields.size() > 1) name = "puzzle";
    if (name.empty() || taken.contains(name)) name += (name.empty() ? "" : "_") + nameOfColumn(fields[0]);
    taken.insert(name);

    if (index == shape.solution) layout.solutionColumn = name;
    if (index == shape.puzzle) {
      layout.puzzlePosition = layout.columns.size();
      layout.puzzleColumn = name;
    } else if (isRulesKey(toLower(name))) {
      throw Error("the column {} is not supported in a table; write such puzzles as JSON Lines",
                  excerpt(name));
    } else {
      layout.columns.push_back(name);
    }
  }
}

}  // namespace

std::unique_ptr<RecordReader> detectTable(const Head& head, const ReadOptions& options) {
  const std::optional<TableSample> found = sampleTable(head, options);
  if (!found) return nullptr;
  const TableSample& sample = *found;
  TableColumns shape{sample.delimiter, sample.width(), std::string(sample.header ? sample.header->text : ""),
                     listColumns(sample, findGridsOfCells(sample, options))};
  shape.hasLongRecords =
      std::ranges::any_of(sample.rows, [](const SampleRow& row) { return contains(trim(row.text), '\n'); });

  Layout layout{.format = sample.delimiter == '\t' ? Format::Tsv : Format::Csv,
                .promisedRecords = sample.promisedRecords,
                .notes = sample.notes};
  chooseGrids(sample, options, shape, layout);
  nameColumns(shape, layout);
  layout.passThroughHeader =
      shape.header.empty() || shape.header.ends_with('\n') ? shape.header : shape.header + '\n';
  layout.bodyOffset = sample.header ? head.offsetOf(sample.header->text) + sample.header->text.size()
                                    : head.offsetOf(sample.rows.front().text);
  if (!sample.rows.empty())
    layout.bytesPerRecord = std::max(layout.bytesPerRecord, sample.rows.back().text.size());
  const bool knowsSolution =
      !options.answerColumn.empty() || (shape.solution && !options.judgesStatedSolution);
  layout.isSettled =
      options.format && !options.column.empty() &&
      (knowsSolution || !options.wantsStatedSolution || shape.columns.size() == (shape.solution ? 2 : 1));
  return std::make_unique<TableReader>(std::move(layout), std::move(shape), options);
}

}  // namespace sudoku
