#include "engine/equivalence/canonical.hpp"

#include <algorithm>
#include <bit>

#include "engine/constraints/classic.hpp"
#include "engine/core/choices.hpp"
#include "engine/core/preconditions.hpp"
#include "engine/core/unroll.hpp"
#include "sudoku/canonical.hpp"

namespace sudoku {
namespace {

void sortPair(std::uint64_t& first, std::uint64_t& second) {
  const std::uint64_t least = std::min(first, second);
  second = std::max(first, second);
  first = least;
}

/// Sorts the first `count` of three values.
[[gnu::always_inline]] inline void sortFirst(int count, std::array<std::uint64_t, 3>& values) {
  if (count >= 2) sortPair(values[0], values[1]);
  if (count == 3) {
    sortPair(values[1], values[2]);
    sortPair(values[0], values[1]);
  }
}

/// The same, and packs all three into fields of `bits`.
[[gnu::always_inline]] inline std::uint64_t packSorted(std::array<std::uint64_t, 3> values, int count,
                                                       int bits) {
  sortFirst(count, values);
  return values[0] << 2 * bits | values[1] << bits | values[2];
}

void writeRow(std::uint64_t key, int row, Grid& grid) {
  for (int column = 8; column >= 0; --column, key >>= 4) grid[Cell(row, column)] = key & 15;
}

/// By the rows that are used: any row of a new band, or the rest of the current one.
constexpr auto kRowsAllowedAfter = [] {
  std::array<std::uint16_t, 512> allowed{};
  for (unsigned used = 0; used < allowed.size(); ++used) {
    allowed[used] = 0777 & ~used;
    for (const unsigned band : {0007U, 0070U, 0700U}) {
      if ((used & band) != 0 && (used & band) != band)
        allowed[used] = static_cast<std::uint16_t>(band & ~used);
    }
  }
  return allowed;
}();

}  // namespace

Grid Canonicaliser::operator()(const Grid& grid) {
  grids_[0] = grid;
  SUDOKU_UNROLL(81)
  for (const Cell cell : kCells) grids_[1][cell] = grid[Cell(cell.column(), cell.row())];

  Grid least;
  int row = 0;
  const bool hasRepeats = !obeysClassicRules(grid);
  twins_.reset();
  if (hasRepeats) {
    tied_ = {Arrangement{}, Arrangement{.transposed = 1}};
    findTwins();
  } else if (grid.isComplete()) {
    startWithTwoFullRows(least);
    row = 2;
  } else {
    addFirstRow(least);
    row = 1;
  }
  for (; row < 9; ++row) hasRepeats ? addRowWithRepeats(row, least) : addRow(row, least);
  return least;
}

void Canonicaliser::findTwins() {
  twins_.emplace();
  for (int side = 0; side < 2; ++side) {
    std::array<std::array<RowKey, 3>, 3> bands{};
    for (const Cell cell : kCells)
      bands[cell.row() / 3][cell.row() % 3] |= RowKey{grids_[side][cell]} << 4 * cell.column();
    for (int row = 0; row < 9; ++row) {
      for (int other = 0; other < row; ++other) {
        const auto& band = bands[row / 3];
        const bool isTwin = other / 3 == row / 3 ? band[other % 3] == band[row % 3]
                                                 : std::ranges::is_permutation(band, bands[other / 3]);
        (*twins_)[side][row] |= static_cast<std::uint16_t>(isTwin ? 1 << other : 0);
      }
    }
  }
}

inline unsigned Canonicaliser::rowsAfter(const Arrangement& arrangement) const {
  unsigned rows = kRowsAllowedAfter[arrangement.rowsUsed];
  for (unsigned rest = twins_ ? rows : 0, allowed = rows; rest != 0; rest &= rest - 1) {
    const int row = std::countr_zero(rest);
    if (((*twins_)[arrangement.transposed][row] & allowed) != 0) rows ^= 1U << row;
  }
  return rows;
}

/// Visits the orders under which the row might read least, as far as the rows before leave a choice. Of those
/// that read the same, it takes one.
template <class Visit>
void Canonicaliser::forEachColumnOrder(const Arrangement& arrangement, const Digit* digits, Visit visit) {
  // An order of three may exchange only what is alike.
  const auto isAllowed = [](const auto& order, bool firstIsLikeNext, bool secondIsLikeNext) {
    return (firstIsLikeNext || order[0] == 0) && (secondIsLikeNext || order[2] == 2);
  };
  const auto isLikeNext = [&](int bit) { return (arrangement.alike >> bit & 1) != 0; };
  struct StackOrder {
    std::array<std::uint8_t, 3> columns;
    unsigned text;
  };
  std::array<std::array<StackOrder, 6>, 3> orders{};
  std::array<std::size_t, 3> counts{};
  for (int stack = 0; stack < 3; ++stack) {
    for (const auto& order : kOrdersOfThree) {
      StackOrder next{};
      bool isGood = isAllowed(order, isLikeNext(3 * stack), isLikeNext(3 * stack + 1));
      for (int i = 0; i < 3; ++i) {
        const Digit digit = digits[next.columns[i] = arrangement.columns[3 * stack + order[i]]];
        isGood &= i == 0 || !isLikeNext(3 * stack + i - 1) ||
                  arrangement.labels[next.text & 15] <= arrangement.labels[digit];
        next.text = next.text << 4 | digit;
      }
      if (isGood && std::ranges::count(std::span(orders[stack]).first(counts[stack]), next.text,
                                       &StackOrder::text) == 0)
        orders[stack][counts[stack]++] = next;
    }
  }

  for (const auto& stacks : kOrdersOfThree) {
    if (!isAllowed(stacks, isLikeNext(2), isLikeNext(5))) continue;
    const auto ordersAt = [&](int place) {
      return std::span(orders[stacks[place]]).first(counts[stacks[place]]);
    };
    const auto isRepeat = [&](int one, const StackOrder& its, int later, const StackOrder& other) {
      return its.text == other.text && stacks[one] > stacks[later];
    };
    for (const StackOrder& first : ordersAt(0)) {
      for (const StackOrder& second : ordersAt(1)) {
        for (const StackOrder& third : ordersAt(2)) {
          if (isRepeat(0, first, 1, second) || isRepeat(0, first, 2, third) || isRepeat(1, second, 2, third))
            continue;
          visit(first.columns, second.columns, third.columns);
        }
      }
    }
  }
}

/// Sorting a row's new digits as equals relies on their being different, so here their orders are tried.
void Canonicaliser::addRowWithRepeats(int index, Grid& least) {
  RowKey best = ~RowKey{0};
  for (const Arrangement& arrangement : tied_) {
    for (unsigned rows = rowsAfter(arrangement); rows != 0; rows &= rows - 1) {
      const int row = std::countr_zero(rows);
      const Digit* digits = digitsOf(arrangement, row);
      const auto keepIfLeast = [&](Arrangement& last) {
        last.rowsUsed |= static_cast<std::uint16_t>(1 << row);
        const RowKey key = label(last, digits);
        if (key < best) next_.erase(next_.begin(), next_.end() - 1);
        if (key > best) next_.pop_back();
        best = std::min(best, key);
      };
      if (arrangement.alike != 0) {
        forEachColumnOrder(arrangement, digits,
                           [&](const auto& first, const auto& second, const auto& third) {
                             Arrangement& next = next_.emplace_back(arrangement);
                             for (int i = 0; i < 3; ++i)
                               std::tie(next.columns[i], next.columns[3 + i], next.columns[6 + i]) =
                                   std::tie(first[i], second[i], third[i]);
                             keepIfLeast(next);
                           });
        continue;
      }
      // Most lose in their first cells, and are never copied.
      const auto leastAt = [&](int i) -> RowKey {
        return std::min<int>(arrangement.labels[digits[arrangement.columns[i]]], arrangement.labelsUsed + 1);
      };
      if ((leastAt(0) << 8 | leastAt(1) << 4 | leastAt(2)) <= best >> 24)
        keepIfLeast(next_.emplace_back(arrangement));
    }
  }
  writeRow(best, index, least);
  unsigned alike = 0;
  for (int i = 0; i < 8; ++i) {
    const Digit* cell = &least.digits[9 * index + i];
    alike |= (i % 3 == 2 ? std::equal(cell - 2, cell + 1, cell + 1) : cell[0] == cell[1]) ? 1U << i : 0;
  }
  for (Arrangement& each : next_) each.alike &= static_cast<std::uint8_t>(alike);
  std::swap(tied_, next_);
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

/// Here only the numbers of givens in the stacks matter.
void Canonicaliser::addFirstRow(Grid& least) {
  tied_ = {Arrangement{}, Arrangement{.transposed = 1}};
  std::array<Choice, 18> choices;
  RowKey best = ~RowKey{0};
  for (std::uint32_t side = 0; side < 2; ++side) {
    for (int row = 0; row < 9; ++row) {
      const Digit* digits = digitsOf(tied_[side], row);
      const auto givensFrom = [&](int first) -> RowKey {
        return (digits[first] != kBlank ? 1 : 0) + (digits[first + 1] != kBlank ? 1 : 0) +
               (digits[first + 2] != kBlank ? 1 : 0);
      };
      const RowKey key = packSorted({givensFrom(0), givensFrom(3), givensFrom(6)}, 3, 2);
      choices[9 * side + row] = {side, row, key};
      best = std::min(best, key);
    }
  }
  if (best == 0 && std::ranges::count(choices, best, &Choice::key) > 2) findTwins();
  for (Choice& choice : std::span(choices).first(twins_ ? 18 : 0))
    choice.key += (*twins_)[choice.arrangement][choice.row];
  keepLeast(choices, best, 0, least);
}

void Canonicaliser::addRow(int index, Grid& least) {
  if (choices_.size() < 9 * tied_.size()) choices_.resize(9 * tied_.size());
  Choice* choice = choices_.data();
  RowKey best = ~RowKey{0};
  for (std::uint32_t i = 0; i < tied_.size(); ++i) {
    const Arrangement& arrangement = tied_[i];
    for (unsigned rows = rowsAfter(arrangement); rows != 0; rows &= rows - 1, ++choice) {
      const int row = std::countr_zero(rows);
      *choice = {i, row, rowKey(arrangement, digitsOf(arrangement, row))};
      best = std::min(best, choice->key);
    }
  }
  keepLeast({choices_.data(), choice}, best, index, least);
}

/// Goes on with the choices whose key is `best`, and writes their row.
void Canonicaliser::keepLeast(std::span<Choice> choices, RowKey best, int index, Grid& least) {
  // Without a branch, which could not be predicted.
  std::size_t count = 0;
  for (const Choice choice : choices) {
    choices[count] = choice;
    count += choice.key == best ? 1 : 0;
  }
  next_.clear();
  RowKey text = 0;
  for (const Choice& choice : choices.first(count)) {
    const Arrangement& arrangement = tied_[choice.arrangement];
    const Digit* digits = digitsOf(arrangement, choice.row);
    const std::size_t first = next_.size();
    next_.push_back(arrangement);
    next_.back().rowsUsed |= static_cast<std::uint16_t>(1 << choice.row);
    if (!arrangement.isOrdered()) orderColumns(digits);
    for (Arrangement& each : std::span(next_).subspan(first)) text = label(each, digits);
  }
  writeRow(text, index, least);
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
  if (arrangement.isOrdered()) {
    RowKey key = 0;
    SUDOKU_UNROLL(9)
    for (const std::uint8_t column : arrangement.columns) key = key << 4 | arrangement.labels[digits[column]];
    return key;
  }
  return packSorted(
      {stackKey(arrangement, digits, 0), stackKey(arrangement, digits, 1), stackKey(arrangement, digits, 2)},
      arrangement.blankStacks(), 12);
}

/// Labels the row's new digits in the order in which they stand, and returns what it then reads.
Canonicaliser::RowKey Canonicaliser::label(Arrangement& arrangement, const Digit* digits) {
  RowKey key = 0;
  std::uint8_t used = arrangement.labelsUsed;
  SUDOKU_UNROLL(9)
  for (const std::uint8_t column : arrangement.columns) {
    std::uint8_t& value = arrangement.labels[digits[column]];
    // No label is higher than the last one given, so this needs no branch.
    used = static_cast<std::uint8_t>(used + (value == kUnlabelled ? 1 : 0));
    value = std::min(value, used);
    key = key << 4 | value;
  }
  arrangement.labelsUsed = used;
  return key;
}

/// Replaces the last of `next_` by every order of its unordered columns under which the row reads least.
/// Columns that are blank again stay unordered.
void Canonicaliser::orderColumns(const Digit* digits) {
  const std::size_t first = next_.size() - 1;
  const Arrangement before = next_.back();
  // What a stack reads, then its columns, and how many were unordered, in fields of four bits.
  std::array<std::uint64_t, 3> stacks{};
  SUDOKU_UNROLL(3)
  for (int stack = 0; stack < 3; ++stack) {
    const auto cellAt = [&](int i) -> std::uint64_t {
      const unsigned column = before.columns[3 * stack + i];
      return std::uint64_t{before.labels[digits[column]]} << 12 | column;
    };
    const int unordered = before.unordered[stack];
    stacks[stack] = packSorted({cellAt(0), cellAt(1), cellAt(2)}, unordered, 4) << 4 | unordered;
  }
  sortFirst(before.blankStacks(), stacks);

  std::array<int, 3> fresh{};
  SUDOKU_UNROLL(3)
  for (int stack = 0; stack < 3; ++stack) {
    int blank = 0;
    SUDOKU_UNROLL(3)
    for (int i = 0; i < 3; ++i) {
      next_[first].columns[3 * stack + i] = stacks[stack] >> (12 - 4 * i) & 15;
      const auto value = i < static_cast<int>(stacks[stack] & 3) ? stacks[stack] >> (24 - 4 * i) & 15 : 1;
      blank += value == kBlank ? 1 : 0;
      fresh[stack] += value == kUnlabelled ? 1 : 0;
    }
    next_[first].unordered[stack] = static_cast<std::uint8_t>(blank > 1 ? blank : 0);
  }

  // New digits are as good as each other, and so are stacks that read the same.
  for (int stack = 0; stack < 3; ++stack) {
    if (fresh[stack] > 1)
      addPermutations(first, 3 * stack + before.unordered[stack] - fresh[stack], fresh[stack], 1);
  }
  const auto isLikeNext = [&](int stack) {
    return stack + 1 < before.blankStacks() && stacks[stack] >> 16 == stacks[stack + 1] >> 16 &&
           stacks[stack] >> 16 != 0;
  };
  if (isLikeNext(0)) {
    addPermutations(first, 0, isLikeNext(1) ? 3 : 2, 3);
  } else if (isLikeNext(1)) {
    addPermutations(first, 3, 2, 3);
  }
}

/// Multiplies `next_` from `first` on by the orders of `count` groups of `width` columns, which start at
/// `position`.
void Canonicaliser::addPermutations(std::size_t first, int position, int count, int width) {
  for (int last = 1; last < count; ++last) {
    for (std::size_t i = first, end = next_.size(); i < end; ++i) {
      for (int other = 0; other < last; ++other) {
        next_.push_back(next_[i]);
        for (int column = position; column < position + width; ++column)
          std::swap(next_.back().columns[column + other * width],
                    next_.back().columns[column + last * width]);
      }
    }
  }
}

Grid canonicalForm(const Grid& puzzle) {
  requireDigits(puzzle);
  return Canonicaliser()(puzzle);
}

}  // namespace sudoku
