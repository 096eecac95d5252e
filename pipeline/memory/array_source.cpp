#include "pipeline/memory/array_source.hpp"

#include <cstring>

#include "engine/rules/rule.hpp"
#include "pipeline/files/read/grid_scanner.hpp"
#include "pipeline/support/text.hpp"

namespace sudoku {
namespace {

/// Read without their sign, negative numbers are too high.
template <class Number>
std::uint64_t copyNumbers(const NumberArray& array, const char* record, Digit side,
                          Digit* __restrict digits) {
  Number highest = 0;
  const auto copyRow = [&](const char* cell, std::size_t count, std::ptrdiff_t stride) {
    for (; count > 0; --count, cell += stride) {
      Number number = 0;
      std::memcpy(&number, cell, sizeof number);
      highest = std::max(highest, number);
      *digits++ = number <= side ? static_cast<Digit>(number) : kBlank;
    }
  };
  const auto [records, rows, columns] = array.sizes;
  // With a constant stride it is done in vectors.
  if (array.strides[2] == sizeof(Number) &&
      (rows == 1 || array.strides[1] == static_cast<std::ptrdiff_t>(columns * sizeof(Number)))) {
    copyRow(record, rows * columns, sizeof(Number));
  } else {
    for (std::size_t row = 0; row < rows; ++row, record += array.strides[1])
      copyRow(record, columns, array.strides[2]);
  }
  return highest;
}

/// Returns the highest number.
std::uint64_t copyGrid(const NumberArray& array, std::size_t index, Shape shape, Digit* digits) {
  const auto copy = array.itemSize == 1   ? copyNumbers<std::uint8_t>
                    : array.itemSize == 2 ? copyNumbers<std::uint16_t>
                    : array.itemSize == 4 ? copyNumbers<std::uint32_t>
                                          : copyNumbers<std::uint64_t>;
  return copy(array, array.data + static_cast<std::ptrdiff_t>(index) * array.strides[0],
              static_cast<Digit>(shape.side()), digits);
}

/// The cells that are blank in the copy, though they are not 0.
std::string findNoDigits(const NumberArray& array, std::size_t index, GridView copy) {
  std::string cells;
  const auto columns = static_cast<int>(array.sizes[2]);
  for (int cell = 0; cell < copy.size(); ++cell) {
    const std::string_view number(array.data + static_cast<std::ptrdiff_t>(index) * array.strides[0] +
                                      cell / columns * array.strides[1] + cell % columns * array.strides[2],
                                  array.itemSize);
    if (copy[cell] == kBlank && number.find_first_not_of('\0') != std::string_view::npos)
      cells += static_cast<char>(cell);
  }
  return cells;
}

std::string_view textAt(const GridArray& grids, std::size_t index) {
  const auto* packed = std::get_if<PackedTexts>(&grids);
  if (packed == nullptr) return std::get<std::vector<std::string_view>>(grids)[index];
  return {packed->data + packed->starts[index], packed->data + packed->starts[index + 1]};
}

void addPuzzle(const GridArray& puzzles, std::size_t index, const RuleSet* rules, Records& records) {
  const Notation& notation = records.notation();
  Digit* digits = records.add({});
  if (const auto* numbers = std::get_if<NumberArray>(&puzzles)) {
    const std::uint64_t highest = copyGrid(*numbers, index, notation.shape(), digits);
    const bool needsNoGivens =
        rules != nullptr && (!rules->marks.empty() || !rules->cages.empty() || rules->regions);
    if (highest <= notation.side() && (highest > 0 || needsNoGivens || numbers->sizes[0] == 1)) return;
    records.removeLast();
    return records.addFailure(
        {}, highest == 0 ? "all zeros, which marks a record that failed in an earlier step"
                         : fmt::format("a value that is not a digit from 0 to {}", notation.side()));
  }
  const std::string_view text = textAt(puzzles, index);
  if (text.size() == notation.cellCount() && notation.decode(text.data(), digits)) return;
  records.removeLast();
  addScanned(records, {}, scanForGrid(text, notation), text);
}

void addSolution(const RecordArrays& arrays, std::size_t index, Records& records) {
  const Notation& notation = arrays.notation;
  ScannedText scanned{ScannedText::Kind::Puzzle, {notation.shape()}};
  if (const auto* numbers = std::get_if<NumberArray>(&*arrays.solutions)) {
    const std::uint64_t highest = copyGrid(*numbers, index, notation.shape(), scanned.puzzle.digits.data());
    if (highest > notation.side()) scanned.noDigits = findNoDigits(*numbers, index, scanned.puzzle);
    if (highest == 0) scanned = ScannedText::missing();
  } else {
    scanned =
        scanForGrid(textAt(*arrays.solutions, index), arrays.holdsAnswers ? notation.forAnswers() : notation);
  }
  addStatedSolution(records, scanned);
  if (!arrays.carriesSolutions) return;
  records.addColumn(
      {"solution",
       scanned.isPuzzle() ? records.keep(notation.textOf(scanned.puzzle)) : nameOf(Status::Malformed),
       Column::Kind::Solution});
}

/// Beside those that the last record's text has given it.
void addOwnRules(const std::shared_ptr<const RuleSet>& rules, Records& records) {
  const RuleSet* read = records.rulesOf(records.records().back()).get();
  if (!rules || read == nullptr) return records.setRules(rules);
  if (rules->regions && read->regions && rules->regions != read->regions)
    return records.markFailed("its text has other regions than the rules given with it", Status::Malformed);
  RuleSet both = *read;
  for (const std::string& name : rules->names) addRuleName(both, name);
  both.marks.insert(both.marks.end(), rules->marks.begin(), rules->marks.end());
  both.cages.insert(both.cages.end(), rules->cages.begin(), rules->cages.end());
  if (rules->regions) both.regions = rules->regions;
  records.setRules(std::make_shared<const RuleSet>(std::move(both)));
}

}  // namespace

std::size_t sizeOf(const GridArray& grids) {
  if (const auto* numbers = std::get_if<NumberArray>(&grids)) return numbers->sizes[0];
  if (const auto* packed = std::get_if<PackedTexts>(&grids)) return packed->starts.size() - 1;
  return std::get<std::vector<std::string_view>>(grids).size();
}

IndexSource arraySource(const RecordArrays& arrays) {
  const auto add = [&arrays](std::uint64_t first, std::size_t count, const SearchLimits& /*limits*/,
                             Records& records) {
    records.setNotation(arrays.notation);
    for (std::size_t index = first; index < first + count; ++index) {
      const auto* rules =
          arrays.rules.empty() ? nullptr : &arrays.rules[arrays.rules.size() == 1 ? 0 : index];
      addPuzzle(arrays.puzzles, index, rules != nullptr ? rules->get() : nullptr, records);
      if (arrays.solutions) addSolution(arrays, index, records);
      if (rules != nullptr) addOwnRules(*rules, records);
    }
  };
  return {0, sizeOf(arrays.puzzles), {add}};
}

}  // namespace sudoku
