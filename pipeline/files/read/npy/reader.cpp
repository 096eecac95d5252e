// NumPy's arrays, as tables whose columns lie at fixed offsets in each record.

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "engine/constraints/faults.hpp"
#include "pipeline/files/read/cell_text.hpp"
#include "pipeline/files/read/head.hpp"
#include "pipeline/files/read/npy/header.hpp"
#include "pipeline/files/read/row_plan.hpp"

namespace sudoku {
namespace {

struct ArrayColumn {
  NpyField field;
  std::size_t offset;
  bool hasCells;
  /// 1 where the array stores each digit plus one.
  int shift = 0;

  /// The most common array of all needs no more than a copy.
  bool copyBytes(const char* record, Shape shape, Digit* digits) const {
    if (!hasCells || field.type.size != 1 || shift != 0) return false;
    const GridView grid(shape, reinterpret_cast<const Digit*>(record + offset));
    grid.copyTo(digits);
    const Digit highest = grid.highest();
    return highest > 0 && highest <= shape.side();
  }

  ScannedText scan(const char* record, const Notation& notation) const {
    const NpyType& type = field.type;
    if (!hasCells) return type.isText() ? scanForGrid(listValues(record), notation) : ScannedText::missing();
    if (type.isText()) {
      std::vector<std::string> cells;
      for (std::size_t i = 0; i < notation.cellCount(); ++i)
        cells.push_back(type.textAt(record + offset + i * type.size));
      return scanCells(std::vector<std::string_view>(cells.begin(), cells.end()), notation);
    }
    ScannedText scanned{ScannedText::Kind::Puzzle, {notation.shape()}};
    int zeros = 0;
    int minusOnes = 0;
    for (std::size_t i = 0; i < notation.cellCount(); ++i) {
      const double value = type.numberAt(record + offset + i * type.size) - shift;
      zeros += value == 0 ? 1 : 0;
      minusOnes += value == -1 ? 1 : 0;
      const bool isDigit = value >= 0 && value <= notation.shape().side() && value == static_cast<int>(value);
      if (!isDigit && notation.isOfAnswers() && !std::isnan(value)) {
        scanned.noDigits += static_cast<char>(i);
        continue;
      }
      if (std::isnan(value) || (value == -1 && shift == 0)) continue;
      if (!isDigit)
        return ScannedText::damaged(fmt::format("{} in {} is not a number from {} to {}", value + shift,
                                                nameOfCell(notation.shape(), static_cast<int>(i)), shift,
                                                notation.side() + shift));
      scanned.puzzle.digits[i] = static_cast<Digit>(value);
    }
    return zeros > 0 && minusOnes > 0 && !notation.isOfAnswers()
               ? ScannedText::damaged(std::string(kTwoBlanksProblem))
               : scanned;
  }

  std::string text(const char* record, const Notation& notation) const {
    if (!hasCells) return listValues(record);
    const ScannedText scanned = scan(record, notation);
    return scanned.isPuzzle() ? notation.textOf(scanned.puzzle) : "malformed";
  }

  /// The value as `planColumns` gets it. A record of zeros has failed, and shows nothing.
  std::string sampleText(const char* record, const Notation& notation) const {
    const ScannedText scanned = hasCells ? scan(record, notation) : ScannedText();
    if (scanned.isPuzzle()) return scanned.puzzle.clueCount() > 0 ? notation.textOf(scanned.puzzle) : "";
    return field.count() > 1 ? '[' + listValues(record) + ']' : listValues(record);
  }

  std::string listValues(const char* record) const {
    std::string all;
    for (std::size_t i = 0; i < field.count(); ++i)
      all += (i > 0 ? " " : "") + field.type.textAt(record + offset + i * field.type.size);
    return all;
  }
};

struct ArrayColumns {
  std::uint64_t records;
  std::size_t recordSize;
  std::vector<ArrayColumn> columns;
  ColumnPlan plan = {};
};

class NpyReader final : public RecordReader {
 public:
  NpyReader(Layout layout, ArrayColumns array, ReadOptions options)
      : RecordReader(std::move(layout), std::move(options)), columns_(std::move(array)) {}

  std::size_t cut(std::string_view bytes, bool atEnd) const override {
    return atEnd ? bytes.size() : bytes.size() - bytes.size() % columns_.recordSize;
  }
  std::optional<std::size_t> firstBoundary(std::string_view /*bytes*/) const override { return std::nullopt; }

  void checkEnd(std::uint64_t size, Place end) const override {
    if (recordsIn(size) >= columns_.records || options().isUnfinished) return;
    throw RecordError(end, fmt::format("the array is cut short after {} of its {} records", recordsIn(size),
                                       columns_.records));
  }

  std::size_t parse(Records& records) const override {
    const ArrayColumn& puzzles = columns_.columns[columns_.plan.puzzle];
    LineCursor cursor(records);
    for (std::uint64_t index = recordsIn(records.origin.offset); cursor.goesOn();
         cursor.skip(columns_.recordSize, 1)) {
      const Place place = cursor.here(columns_.recordSize);
      if (index++ == columns_.records && !options().isUnfinished)
        throw RecordError(place,
                          fmt::format("there is data after the {} records of the array", columns_.records));
      if (cursor.rest().size() < columns_.recordSize) return records.text.size();
      const char* record = cursor.rest().data();
      if (!puzzles.copyBytes(record, notation().shape(), records.add(place))) {
        records.removeLast();
        ScannedText scanned = puzzles.scan(record, notation());
        if (puzzles.hasCells && scanned.isPuzzle() && scanned.puzzle.clueCount() == 0 &&
            scanned.noDigits.empty())
          scanned = {.problem = "all zeros, which marks a record that failed in an earlier step"};
        if (puzzles.hasCells && !scanned.isPuzzle()) {
          records.addFailure(place, scanned.problem);
        } else {
          addScanned(records, place, scanned,
                     scanned.isPuzzle() ? "" : records.keep(puzzles.text(record, notation())));
        }
      }
      if (options().wantsColumns || options().wantsStatedSolution) addColumns(records, record);
    }
    return cursor.offset();
  }

 private:
  std::uint64_t recordsIn(std::uint64_t size) const {
    return (size - layout().bodyOffset) / columns_.recordSize;
  }

  void addColumns(Records& records, const char* record) const {
    for (std::size_t index = 0; index < columns_.columns.size(); ++index) {
      const ArrayColumn& column = columns_.columns[index];
      const bool isSolution = index == columns_.plan.solution;
      if (std::array<Digit, Shape::kMostCells> digits;
          isSolution && column.copyBytes(record, notation().shape(), digits.data())) {
        records.setStatedSolution({notation().shape(), digits.data()});
      } else if (isSolution) {
        addStatedSolution(records, column.scan(record, options().notationOfSolutions()));
      }
      if (options().wantsColumns && index != columns_.plan.puzzle)
        records.addColumn({columns_.plan.names[index], records.keep(column.text(record, notation())),
                           isSolution ? Column::Kind::Solution : Column::Kind::Text});
    }
  }

  ArrayColumns columns_;
};

/// A field of shape (K, 81) or (K, 9, 9), or of K texts, gives K columns.
std::vector<ArrayColumn> listArrayColumns(const NpyHeader& header, const Notation& notation) {
  constexpr std::uint64_t kMostGrids = 8;
  std::vector<ArrayColumn> columns;
  std::size_t offset = 0;
  for (const NpyField& field : header.fields) {
    NpyField part = field;
    if (!part.shape.empty()) part.shape.erase(part.shape.begin());
    const bool isSplit = !field.shape.empty() && field.shape[0] <= kMostGrids &&
                         (part.isGrid(notation.shape()) || (part.shape.empty() && part.type.isText()));
    for (std::uint64_t i = 0; i < (isSplit ? field.shape[0] : 1) && !field.type.isPadding(); ++i) {
      if (!field.name.empty()) part.name = fmt::format("{}{}", field.name, i + 1);
      const NpyField& own = isSplit ? part : field;
      columns.push_back({own, offset + i * part.size(), own.isGrid(notation.shape())});
    }
    offset += field.size();
  }
  const auto couldHoldGrids = [&](const ArrayColumn& column) {
    return column.hasCells || (column.field.type.isText() && column.field.size() >= notation.cellCount());
  };
  if (std::ranges::none_of(columns, couldHoldGrids) || header.recordSize() > kLongestRecord) {
    std::vector<std::uint64_t> shape = header.fields.front().shape;
    shape.insert(shape.begin(), header.records);
    throw Error(
        "an npy array of shape ({0}) does not hold {1} grids, as (N, {2}), (N, {3}, {3}) or (N, K, {2}) "
        "would; --shape names another size",
        fmt::join(shape, ", "), notation.shape().name(), notation.cellCount(), notation.side());
  }
  return columns;
}

/// Whether the cells run from 1 to 10, or as far as the shape goes. A record of zeros has failed, and shows
/// nothing.
bool isShifted(const ArrayColumn& column, std::span<const char* const> sample, const Notation& notation) {
  const int side = notation.shape().side();
  if (!column.hasCells || column.field.type.isText()) return false;
  std::size_t shifted = 0;
  std::size_t plain = 0;
  for (const char* record : sample) {
    std::array<int, Shape::kMostSide + 2> counts{};
    for (std::size_t i = 0; i < notation.cellCount(); ++i) {
      const double value = column.field.type.numberAt(record + column.offset + i * column.field.type.size);
      if (value >= 0 && value <= side + 1) ++counts[static_cast<std::size_t>(value)];
    }
    if (counts[0] != side * side)
      ++(counts[0] == 0 && (counts[side + 1] > 1 || counts[1] > 2 * side) ? shifted : plain);
  }
  return shifted > plain;
}

/// Answers have the offset of their puzzles, unless with the other most of them are complete grids that obey
/// the rules.
void shiftAnswers(ArrayColumn& answers, int offset, std::span<const char* const> sample,
                  const Notation& notation) {
  if (!answers.hasCells || answers.field.type.isText()) return;
  answers.shift = 1 - offset;
  const auto isGrid = [&](const char* record) {
    const ScannedText scanned = answers.scan(record, notation);
    return scanned.isCompleteGrid() && hasNoRepeats(scanned.puzzle);
  };
  if (2 * std::ranges::count_if(sample, isGrid) <= std::ssize(sample)) answers.shift = offset;
}

ColumnPlan planArray(std::span<const char* const> sample, std::span<ArrayColumn> columns, ReadOptions options,
                     Layout& layout) {
  std::vector<std::string> names;
  for (ArrayColumn& column : columns) {
    column.shift = isShifted(column, sample, options.notation) ? 1 : 0;
    if (options.answerOffset) shiftAnswers(column, *options.answerOffset, sample, options.notation);
    names.push_back(column.field.name);
  }
  if (std::ranges::count(columns, 1, &ArrayColumn::shift) != 0)
    layout.info.notes.push_back(
        fmt::format("the array holds 1 to {}, and is read as each digit plus one, with 1 for a blank",
                    options.notation.side() + 1));
  std::vector<std::string> values;
  for (const char* record : sample) {
    for (const ArrayColumn& column : columns) values.push_back(column.sampleText(record, options.notation));
  }
  ColumnPlan plan = planColumns(names, values, options, layout);
  if (plan.hasRival && columns.size() == 2)
    layout.info.notes.emplace_back(
        "the array is read as records of two grids, of which only one is the puzzle");
  if (plan.solution || columns.size() != 2 || !names[0].empty() || !columns[0].hasCells) return plan;
  // Of two grids one is the solution, even if the sample has only zeros or blanks there.
  options.column = std::to_string(plan.puzzle + 1);
  options.answerColumn = std::to_string(2 - plan.puzzle);
  return planColumns(names, values, options, layout);
}

}  // namespace

std::unique_ptr<RecordReader> detectNpy(const Head& head, const ReadOptions& options) {
  constexpr std::size_t kEnoughRecords = 128;
  const std::size_t body = NpyHeader::sizeOf(head.bytes);
  if (head.bytes.size() < body && !head.isFinal) return nullptr;
  NpyHeader header = NpyHeader::parse(head.bytes);
  if (NpyField whole = header.fields.front(); whole.name.empty() && !options.notation.isClassic()) {
    whole.shape.insert(whole.shape.begin(), header.records);
    if (whole.isGrid(options.notation.shape()) && whole.type.size < 16) header = {1, {whole}};
  }
  ArrayColumns array{header.records, header.recordSize(), listArrayColumns(header, options.notation)};

  std::vector<const char*> sample;
  for (std::string_view rest = head.bytes.substr(body);
       rest.size() >= array.recordSize && sample.size() < kEnoughRecords;
       rest.remove_prefix(array.recordSize)) {
    if (rest.substr(0, array.recordSize).find_first_not_of('\0') != std::string_view::npos)
      sample.push_back(rest.data());
  }
  if (sample.empty() && !head.isFinal) return nullptr;

  Layout layout{.format = Format::Npy,
                .bodyOffset = body,
                .info = {.numbering = InputInfo::Numbering::Records},
                .canBeSharded = false,
                .bytesPerRecord = array.recordSize};
  array.plan = planArray(sample, array.columns, options, layout);
  if (const ArrayColumn& puzzles = array.columns[array.plan.puzzle]; puzzles.hasCells)
    layout.info.digitOffset = puzzles.shift;
  if (layout.info.digitOffset && array.plan.solution && !options.answerColumn.empty())
    shiftAnswers(array.columns[*array.plan.solution], *layout.info.digitOffset, sample, options.notation);
  return std::make_unique<NpyReader>(std::move(layout), std::move(array), options);
}

}  // namespace sudoku
