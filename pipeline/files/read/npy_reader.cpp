// NumPy's .npy files: a short header that is a Python dictionary, then the array.

#include <algorithm>
#include <bit>
#include <cstring>

#include "pipeline/files/read/head.hpp"
#include "pipeline/support/error.hpp"
#include "pipeline/support/text.hpp"

namespace sudoku {
namespace {

constexpr int kNoDigit = 99;

struct Element {
  /// 'u', 'i' or 'f'.
  char kind;
  std::size_t size;
  bool isBigEndian;

  /// The value if it is a small whole number, and otherwise `kNoDigit`.
  int read(const char* bytes) const {
    std::uint64_t bits = 0;
    for (std::size_t i = 0; i < size; ++i)
      bits = bits << 8 | static_cast<unsigned char>(bytes[isBigEndian ? i : size - 1 - i]);
    if (kind != 'f') return static_cast<int>(std::min<std::uint64_t>(bits, kNoDigit));
    const double value =
        size == 4 ? std::bit_cast<float>(static_cast<std::uint32_t>(bits)) : std::bit_cast<double>(bits);
    return value >= 0 && value < kNoDigit && value == static_cast<int>(value) ? static_cast<int>(value)
                                                                              : kNoDigit;
  }
};

struct ArrayShape {
  Element element;
  std::uint64_t records = 1;
  std::size_t gridsPerRecord = 1;
  std::size_t puzzleGrid = 0;
  /// The first without a blank, or `gridsPerRecord`.
  std::size_t completeGrid = 0;
  /// 1 where the array stores each digit plus one.
  int shift = 0;

  std::size_t gridSize() const { return kCellCount * element.size; }
  std::size_t recordSize() const { return gridsPerRecord * gridSize(); }
};

class NpyReader final : public RecordReader {
 public:
  NpyReader(Layout layout, ArrayShape shape, ReadOptions options)
      : RecordReader(std::move(layout)), shape_(shape), options_(std::move(options)) {}

  std::size_t cut(std::string_view bytes, bool atEnd, std::vector<Place>& /*found*/) override {
    return atEnd ? bytes.size() : bytes.size() - bytes.size() % shape_.recordSize();
  }
  std::optional<std::size_t> firstBoundary(std::string_view /*bytes*/) const override { return std::nullopt; }

  void checkEnd(std::uint64_t size, Place end) const override {
    if (recordsIn(size) >= shape_.records) return;
    throw RecordError(end, fmt::format("the array is cut short after {} of its {} records", recordsIn(size),
                                       shape_.records));
  }

  std::size_t parse(Records& records, std::vector<Place>& /*found*/) const override {
    LineCursor cursor(records);
    for (std::uint64_t index = recordsIn(records.origin.offset); cursor.goesOn();
         cursor.skip(shape_.recordSize(), 1)) {
      const Place place = cursor.here(shape_.recordSize());
      if (index++ == shape_.records)
        throw RecordError(place,
                          fmt::format("there is data after the {} records of the array", shape_.records));
      if (cursor.rest().size() < shape_.recordSize()) return records.text.size();
      const auto gridAt = [&](std::size_t grid) {
        return readGrid(cursor.rest().data() + grid * shape_.gridSize());
      };
      const std::optional<Grid> puzzle = gridAt(shape_.puzzleGrid);
      if (!puzzle) {
        records.addFailure(place, "a value that is not a digit from 0 to 9");
      } else if (puzzle == Grid{}) {
        records.addFailure(place, "all zeros, which marks a record that failed in an earlier step");
      } else {
        records.add(place) = *puzzle;
      }
      if (options_.wantsColumns || options_.wantsStatedSolution) addOtherGrids(records, gridAt);
    }
    return cursor.offset();
  }

  Seeking seeking() const override { return Seeking::Impossible; }

 private:
  std::uint64_t recordsIn(std::uint64_t size) const {
    return (size - layout().bodyOffset) / shape_.recordSize();
  }

  std::optional<Grid> readGrid(const char* bytes) const {
    Grid grid;
    if (shape_.element.size == 1 && shape_.shift == 0) {
      std::memcpy(grid.digits.data(), bytes, kCellCount);
    } else {
      for (std::size_t i = 0; i < kCellCount; ++i) {
        grid.digits[i] =
            static_cast<Digit>(shape_.element.read(bytes + i * shape_.element.size) - shape_.shift);
      }
    }
    Digit highest = 0;
    for (const Digit digit : grid.digits) highest = std::max(highest, digit);
    return highest <= 9 ? std::optional(grid) : std::nullopt;
  }

  template <class GridAt>
  void addOtherGrids(Records& records, GridAt gridAt) const {
    for (std::size_t i = 0; i < layout().columns.size(); ++i) {
      const std::string& name = layout().columns[i];
      const std::optional<Grid> grid = gridAt(i < shape_.puzzleGrid ? i : i + 1);
      const bool isSolution = name == layout().solutionColumn;
      if (isSolution) records.editDetails().statedSolution = grid;
      if (isSolution && !grid) records.editDetails().solutionProblem = "a value that is not a digit";
      if (!options_.wantsColumns) continue;
      records.addColumn({name, records.keep(grid ? grid->toString() : "malformed"),
                         isSolution ? Column::Kind::Solution : Column::Kind::Text});
    }
  }

  ArrayShape shape_;
  ReadOptions options_;
};

/// What stands between `open` and `close` after `key` in the header.
std::string_view headerValue(std::string_view header, std::string_view key, char open, char close) {
  const std::size_t start = header.find(open, header.find(':', header.find(key)));
  const std::size_t end = start == std::string_view::npos ? start : header.find(close, start + 1);
  if (end == std::string_view::npos) throw Error("the npy header has no {}", key);
  return header.substr(start + 1, end - start - 1);
}

ArrayShape parseHeader(std::string_view header) {
  const std::string_view type = headerValue(header, "descr", '\'', '\'');
  const bool isInteger = type.size() == 3 && contains("ui", type[1]) && contains("1248", type[2]);
  if (!isInteger && !(type.size() == 3 && type[1] == 'f' && contains("48", type[2]))) {
    throw Error("an npy array of type {} is not supported; save it as uint8", excerpt(type));
  }
  if (contains(header, "True"))
    throw Error("an npy array in Fortran order is not supported; save np.ascontiguousarray(a)");

  const std::string_view shapeText = headerValue(header, "shape", '(', ')');
  std::vector<std::uint64_t> sizes;
  for (const std::string_view size : split(shapeText, ',')) {
    if (!trim(size).empty()) sizes.push_back(parseNumber<std::uint64_t>(trim(size)).value_or(kNoLimit));
  }
  const bool isSquare = sizes.size() >= 2 && sizes.back() == 9 && sizes[sizes.size() - 2] == 9;
  const bool isFlat = !sizes.empty() && sizes.back() == kCellCount;
  if (isSquare || isFlat) sizes.resize(sizes.size() - (isSquare ? 2 : 1));
  constexpr std::uint64_t kMostGrids = 8;
  if (!(isSquare || isFlat) || sizes.size() > 2 ||
      (sizes.size() == 2 && (sizes[1] == 0 || sizes[1] > kMostGrids))) {
    throw Error("an npy array of shape {} is not supported; only 9x9 is, as (N, 81), (N, 9, 9) or (N, K, 81)",
                excerpt(shapeText));
  }
  return {{type[1], static_cast<std::size_t>(type[2] - '0'), type[0] == '>'},
          sizes.empty() ? 1 : sizes[0],
          sizes.size() < 2 ? 1 : sizes[1]};
}

/// Finds from one record which grids are the puzzle and the solution, and whether blanks are 0 or 1.
void inspect(std::string_view record, ArrayShape& shape, Layout& layout) {
  std::vector<std::array<int, kNoDigit + 1>> tallies(shape.gridsPerRecord);
  for (std::size_t i = 0; i < record.size() / shape.element.size; ++i) {
    ++tallies[i / kCellCount][shape.element.read(&record[i * shape.element.size])];
  }
  const auto isShifted = [](const auto& tally) { return tally[0] == 0 && (tally[10] > 1 || tally[1] > 18); };
  if (std::ranges::all_of(tallies, isShifted)) {
    shape.shift = 1;
    layout.note = "the array holds 1 to 10, and is read as each digit plus one, with 1 for a blank";
  }
  const auto hasBlanks = [&](const auto& tally) { return tally[shape.shift] != 0; };
  const auto open = std::ranges::find_if(tallies, hasBlanks);
  if (open != tallies.end()) shape.puzzleGrid = open - tallies.begin();
  shape.completeGrid = std::ranges::find_if_not(tallies, hasBlanks) - tallies.begin();
  const auto isPuzzle = [&](const auto& tally) {
    return hasBlanks(tally) && tally[shape.shift] < kCellCount;
  };
  if (std::ranges::count_if(tallies, isPuzzle) > 1) {
    layout.note +=
        fmt::format("{}the array is read as {} records of {} grids, of which only one is the puzzle",
                    layout.note.empty() ? "" : "; ", shape.records, shape.gridsPerRecord);
  }
}

}  // namespace

std::unique_ptr<RecordReader> detectNpy(const Head& head, const ReadOptions& options) {
  const std::string_view bytes = head.bytes;
  if (!bytes.starts_with("\x93NUM")) return nullptr;
  const std::size_t prefixSize = bytes.size() > 6 && bytes[6] == 1 ? 10 : 12;
  std::size_t bodyOffset = prefixSize;
  for (std::size_t i = 8; i < std::min(prefixSize, bytes.size()); ++i) {
    bodyOffset += std::size_t{static_cast<unsigned char>(bytes[i])} << 8 * (i - 8);
  }
  if (bytes.size() < bodyOffset && head.isFinal) throw Error("the npy header is cut short");
  if (bytes.size() < bodyOffset) return nullptr;

  ArrayShape shape = parseHeader(bytes.substr(prefixSize, bodyOffset - prefixSize));
  Layout layout{.format = Format::Npy,
                .bodyOffset = bodyOffset,
                .puzzleColumn = "puzzle",
                .numbering = InputInfo::Numbering::Records,
                .bytesPerRecord = shape.recordSize()};
  // A record of zeros has failed, and shows nothing.
  const std::size_t zeros = std::min(bytes.find_first_not_of('\0', bodyOffset), bytes.size()) - bodyOffset;
  const std::string_view first =
      bytes.substr(bodyOffset + zeros - zeros % shape.recordSize(), shape.recordSize());
  if (first.size() < shape.recordSize() && !head.isFinal) return nullptr;
  inspect(first, shape, layout);
  if (!options.column.empty()) {
    shape.puzzleGrid = parseNumber<std::size_t>(options.column).value_or(0) - 1;
    if (shape.puzzleGrid >= shape.gridsPerRecord)
      throw Error("--column must be from 1 to {} for this array", shape.gridsPerRecord);
  }

  layout.puzzlePosition = shape.puzzleGrid;
  for (std::size_t grid = 0; grid < shape.gridsPerRecord; ++grid) {
    if (grid == shape.puzzleGrid) continue;
    const bool isSolution = shape.gridsPerRecord == 2 || grid == shape.completeGrid;
    if (isSolution) layout.solutionColumn = "solution";
    layout.columns.push_back(isSolution ? "solution" : fmt::format("column{}", grid + 1));
  }
  return std::make_unique<NpyReader>(std::move(layout), shape, options);
}

}  // namespace sudoku
