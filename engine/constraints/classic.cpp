#include "engine/constraints/classic.hpp"

#include <cstdint>

#include "engine/constraints/constraints.hpp"
#include "engine/core/unroll.hpp"

namespace sudoku {
namespace {

class ClassicValidator final : public DeclaringValidator {
 public:
  /// The houses are named by `letter` and their number.
  ClassicValidator(std::string_view name, char letter, const std::array<CellSet, 9>& houses)
      : name_(name), letter_(letter), houses_(houses) {}

  std::string_view name() const override { return name_; }

  CellSet findConflicts(const Grid& grid) const override {
    CellSet conflicts;
    for (const CellSet house : houses_) conflicts |= findRepeats(grid, house);
    return conflicts;
  }

  bool declare(Constraints& constraints) const override {
    for (int index = 0; index < 9; ++index)
      constraints.addHouse({{letter_, static_cast<char>('1' + index)}, houses_[index]});
    return true;
  }

 private:
  std::string_view name_;
  char letter_;
  const std::array<CellSet, 9>& houses_;
};

}  // namespace

CellSet findRepeats(const Grid& grid, CellSet group) {
  DigitSet seen;
  DigitSet repeated;
  for (const Cell cell : group) {
    repeated |= seen & DigitSet::of(grid[cell]);
    seen |= DigitSet::of(grid[cell]);
  }
  CellSet repeats;
  if (repeated.empty()) return repeats;
  for (const Cell cell : group) {
    if (repeated.contains(grid[cell])) repeats.insert(cell);
  }
  return repeats;
}

ValidationEngine makeClassicEngine(Boxes boxes) {
  ValidationEngine engine;
  engine.add(std::make_unique<ClassicValidator>("row", 'R', kRows));
  engine.add(std::make_unique<ClassicValidator>("column", 'C', kColumns));
  if (boxes == Boxes::Included) engine.add(std::make_unique<ClassicValidator>("box", 'B', kBoxes));
  return engine;
}

bool obeysClassicRules(const Grid& grid) {
  // Each digit owns a field of four bits, so a sum of cells counts every digit at once.
  constexpr std::array<std::uint64_t, 10> kOneOf = [] {
    std::array<std::uint64_t, 10> fields{};
    for (const Digit digit : kDigits) fields[digit] = std::uint64_t{1} << 4 * digit;
    return fields;
  }();
  constexpr std::uint64_t kMoreThanOne = 0xeeee'eeee'eeee'eeee;

  std::uint64_t counts = 0;
  std::array<std::uint64_t, 9> columns{};
  std::array<std::uint64_t, 9> boxes{};
  SUDOKU_UNROLL(9)
  for (int row = 0; row < 9; ++row) {
    std::uint64_t inRow = 0;
    SUDOKU_UNROLL(3)
    for (int stack = 0; stack < 3; ++stack) {
      std::uint64_t inTriad = 0;
      SUDOKU_UNROLL(3)
      for (int column = 3 * stack; column < 3 * stack + 3; ++column) {
        const std::uint64_t one = kOneOf[grid[Cell(row, column)]];
        columns[column] += one;
        inTriad += one;
      }
      inRow += inTriad;
      boxes[row / 3 * 3 + stack] += inTriad;
    }
    counts |= inRow;
  }
  for (int house = 0; house < 9; ++house) counts |= columns[house] | boxes[house];
  return (counts & kMoreThanOne) == 0;
}

}  // namespace sudoku
