#include "engine/symmetry/canonical.hpp"

#include <algorithm>
#include <bit>

#include "engine/constraints/classic.hpp"
#include "engine/core/unroll.hpp"
#include "engine/generator/grids/choices.hpp"

#include "engine/core/grid_text.hpp"
#include "sudoku/canonical.hpp"

namespace sudoku {
namespace {

void sortPair(std::uint64_t& first, std::uint64_t& second) {
  const std::uint64_t least = std::min(first, second);
  second = std::max(first, second);
  first = least;
}

/// Sorts the first `count` of three values, and packs all three into fields of `bits`.
std::uint64_t packSorted(std::array<std::uint64_t, 3> values, int count, int bits) {
  if (count >= 2) sortPair(values[0], values[1]);
  if (count == 3) {
    sortPair(values[1], values[2]);
    sortPair(values[0], values[1]);
  }
  return values[0] << 2 * bits | values[1] << bits | values[2];
}

void writeRow(std::uint64_t key, int row, Grid& grid) {
  for (int column = 8; column >= 0; --column, key >>= 4) grid[Cell(row, column)] = key & 15;
}

/// Any row of a new band, or the rest of the current one.
unsigned rowsAllowedAfter(unsigned used) {
  for (const unsigned band : {0007U, 0070U, 0700U}) {
    if ((used & band) != 0 && (used & band) != band) return band & ~used;
  }
  return 0777 & ~used;
}

}  // namespace

Grid Canonicaliser::operator()(const Grid& grid) {
  grids_[0] = grid;
  SUDOKU_UNROLL(81)
  for (const Cell cell : kCells) grids_[1][cell] = grid[Cell(cell.column(), cell.row())];

  Grid least;
  int row = 0;
  const bool hasRepeats = !obeysClassicRules(grid);
  if (hasRepeats) {
    startWithEveryColumnOrder();
  } else if (grid.isComplete()) {
    startWithTwoFullRows(least);
    row = 2;
  } else {
    tied_ = {Arrangement{}, Arrangement{.transposed = 1}};
  }
  for (; row < 9; ++row) addRow(row, hasRepeats, least);
  return least;
}

/// Sorting a row's new digits as equals relies on their being different, so here nothing is left unordered.
void Canonicaliser::startWithEveryColumnOrder() {
  tied_.clear();
  for (std::uint64_t number = 0; number < std::uint64_t{2} * 1296; ++number) {
    Arrangement& arrangement = tied_.emplace_back(Arrangement{.unordered = {}});
    std::uint64_t rest = number;
    const auto& stacks = kOrdersOfThree[takeChoice(rest, 6)];
    for (int stack = 0; stack < 3; ++stack) {
      const auto& order = kOrdersOfThree[takeChoice(rest, 6)];
      for (int i = 0; i < 3; ++i)
        arrangement.columns[3 * stack + i] = static_cast<std::uint8_t>(3 * stacks[stack] + order[i]);
    }
    arrangement.transposed = static_cast<std::uint8_t>(rest);
  }
}

/// A full first row reads 123456789 under all 1296 orders of the columns, so the second has to choose. Its
/// digit in a column is the position of the column in which the first row has that digit. Once the first
/// stack is ordered, that column is always best put in the first place still free for it, and nothing is left
/// to choose.
void Canonicaliser::startWithTwoFullRows(Grid& least) {
  RowKey best = ~RowKey{0};
  for (int pair = 0; pair < 36; ++pair) {
    const int top = pair / 2 % 9;
    const int second = top / 3 * 3 + (top + 1 + pair % 2) % 3;
    Arrangement start{.unordered = {},
                      .transposed = static_cast<std::uint8_t>(pair / 18),
                      .rowsUsed = static_cast<std::uint16_t>(1 << top | 1 << second)};
    std::array<std::uint8_t, 10> columnOf{};
    std::array<std::uint8_t, 9> above{};
    for (std::uint8_t column = 0; column < 9; ++column) columnOf[digitsOf(start, top)[column]] = column;
    for (int column = 0; column < 9; ++column) above[column] = columnOf[digitsOf(start, second)[column]];

    for (int choice = 0; choice < 18; ++choice) {
      const int stack = choice / 6;
      std::array<std::uint8_t, 9>& columns = start.columns;
      for (int i = 0; i < 3; ++i)
        columns[i] = static_cast<std::uint8_t>(3 * stack + kOrdersOfThree[choice % 6][i]);
      const int middle = above[columns[0]] / 3;
      if (above[columns[1]] / 3 != middle) continue;  // the row can always start with 45

      constexpr std::uint8_t kNowhere = 9;
      std::array<std::uint8_t, 9> positions{};
      positions.fill(kNowhere);
      for (std::uint8_t i = 0; i < 3; ++i) positions[columns[i]] = i;
      std::array<std::uint8_t, 3> firstFree = {6, 6, 6};
      firstFree[middle] = 3;
      RowKey key = 0;
      SUDOKU_UNROLL(9)
      for (int i = 0; i < 9; ++i) {
        // The last column of the middle stack is the one left over.
        if (i == 3)
          positions[columns[5] = static_cast<std::uint8_t>(9 * middle + 3 - columns[3] - columns[4])] = 5;
        const std::uint8_t column = above[columns[i]];
        if (i < 6 && positions[column] == kNowhere)
          columns[positions[column] = firstFree[column / 3]++] = column;
        key = key << 4 | (positions[column] + 1U);
      }
      if (key < best) tied_.clear();
      if (key <= best) label(tied_.emplace_back(start), digitsOf(start, top));
      best = std::min(best, key);
    }
  }
  writeRow(0x1'2345'6789, 0, least);
  writeRow(best, 1, least);
}

void Canonicaliser::addRow(int index, bool hasRepeats, Grid& least) {
  RowKey best = ~RowKey{0};
  for (std::uint32_t i = 0; i < tied_.size(); ++i) {
    for (unsigned rows = rowsAllowedAfter(tied_[i].rowsUsed); rows != 0; rows &= rows - 1) {
      const int row = std::countr_zero(rows);
      Arrangement scratch = tied_[i];
      const RowKey key =
          hasRepeats ? label(scratch, digitsOf(scratch, row)) : rowKey(tied_[i], digitsOf(tied_[i], row));
      if (key < best) best_.clear();
      if (key <= best) best_.push_back({i, row});
      best = std::min(best, key);
    }
  }

  next_.clear();
  for (const auto [arrangement, row] : best_) {
    Arrangement extended = tied_[arrangement];
    extended.rowsUsed |= static_cast<std::uint16_t>(1 << row);
    orderColumns(extended, digitsOf(extended, row), best, 0);
  }
  Arrangement winner = next_.front();
  writeRow(label(winner, digitsOf(winner, best_.front().row)), index, least);

  // The order in which the same rows were used makes no difference from here on.
  if (constexpr std::size_t kMany = 4096; next_.size() > kMany) {
    std::ranges::sort(next_);
    next_.erase(std::unique(next_.begin(), next_.end()), next_.end());
  }
  std::swap(tied_, next_);
}

inline Canonicaliser::RowKey Canonicaliser::stackKey(const Arrangement& arrangement, const Digit* digits,
                                                     int stack) {
  const auto valueAt = [&](int i) -> RowKey {
    return arrangement.labels[digits[arrangement.columns[3 * stack + i]]];
  };
  return packSorted({valueAt(0), valueAt(1), valueAt(2)}, arrangement.unordered[stack], 4);
}

/// The least that the row can read, with every new digit as `kUnlabelled`.
inline Canonicaliser::RowKey Canonicaliser::rowKey(const Arrangement& arrangement, const Digit* digits) {
  return packSorted(
      {stackKey(arrangement, digits, 0), stackKey(arrangement, digits, 1), stackKey(arrangement, digits, 2)},
      static_cast<int>(std::ranges::count(arrangement.unordered, 3)), 12);
}

/// Labels the row's new digits in the order in which they stand, and returns what it then reads.
Canonicaliser::RowKey Canonicaliser::label(Arrangement& arrangement, const Digit* digits) {
  RowKey key = 0;
  for (const std::uint8_t column : arrangement.columns) {
    std::uint8_t& value = arrangement.labels[digits[column]];
    if (value == kUnlabelled) value = ++arrangement.labelsUsed;
    key = key << 4 | value;
  }
  return key;
}

/// Adds to `next_` every order of the unordered columns from `position` on under which the row reads
/// `wanted`. Columns that are blank again stay unordered.
void Canonicaliser::orderColumns(Arrangement arrangement, const Digit* digits, RowKey wanted, int position) {
  while (position < 9 && position % 3 >= arrangement.unordered[position / 3]) ++position;
  if (position == 9) {
    for (int stack = 0; stack < 3; ++stack) {
      std::uint8_t blank = 0;
      while (blank < arrangement.unordered[stack] && digits[arrangement.columns[3 * stack + blank]] == kBlank)
        ++blank;
      arrangement.unordered[stack] = blank;
    }
    label(next_.emplace_back(arrangement), digits);
    return;
  }

  const int stack = position / 3;
  const RowKey wantedStack = wanted >> 12 * (2 - stack) & 0xfff;
  const RowKey wantedValue = wanted >> 4 * (8 - position) & 15;
  const bool choosesStack = position % 3 == 0 && arrangement.unordered[stack] == 3;
  for (int other = stack; other == stack || (choosesStack && other < 3 && arrangement.unordered[other] == 3);
       ++other) {
    if (choosesStack && stackKey(arrangement, digits, other) != wantedStack) continue;
    Arrangement moved = arrangement;
    for (int i = 0; i < 3; ++i) std::swap(moved.columns[3 * stack + i], moved.columns[3 * other + i]);
    for (int from = position; from < 3 * stack + moved.unordered[stack]; ++from) {
      if (moved.labels[digits[moved.columns[from]]] != wantedValue) continue;
      Arrangement chosen = moved;
      std::swap(chosen.columns[position], chosen.columns[from]);
      orderColumns(chosen, digits, wanted, position + 1);
      if (wantedValue == kBlank) break;
    }
    if (wantedStack == 0) break;
  }
}

Grid canonicalForm(const Grid& puzzle) {
  requireDigits(puzzle);
  return Canonicaliser()(puzzle);
}

}  // namespace sudoku
