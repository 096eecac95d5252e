#pragma once

#include <array>
#include <cstdint>

#include "engine/core/digit_set.hpp"
#include "engine/core/grid_list.hpp"
#include "engine/core/tables.hpp"
#include "sudoku/rules.hpp"

namespace sudoku {

/// A digit in a cell.
struct Candidate {
  Cell cell;
  Digit digit = kBlank;

  bool operator==(const Candidate&) const = default;
};

/// The digits that each cell may still take. It is padded with zeros to whole vectors of any width.
struct alignas(64) Candidates {
  static constexpr int kPaddedSize = 96;

  std::array<std::uint16_t, kPaddedSize> bits;

  /// Each given alone, and every digit in each blank. Nothing is deduced.
  static Candidates of(const Grid& puzzle) {
    Candidates candidates{};
    for (const Cell cell : kCells) {
      candidates.set(cell, puzzle[cell] == kBlank ? DigitSet::all() : DigitSet::of(puzzle[cell]));
    }
    return candidates;
  }

  /// The same within the pencil marks, if there are any.
  static Candidates of(const Grid& puzzle, const PencilMarks* marks) {
    Candidates candidates = of(puzzle);
    if (marks != nullptr) candidates.keepOnly(*marks);
    return candidates;
  }

  void keepOnly(const PencilMarks& marks) {
    for (std::size_t i = 0; i < kCellCount; ++i) bits[i] &= marks[i];
  }

  DigitSet operator[](Cell cell) const { return DigitSet::fromBits(bits[cell.index()]); }
  void set(Cell cell, DigitSet digits) { bits[cell.index()] = digits.bits(); }

  /// Adds the candidates that both of the others have. Inlined, it gets the vectors of each kernel.
  [[gnu::always_inline]] void addCommon(const Candidates& one, const Candidates& other) {
    for (std::size_t i = 0; i < kPaddedSize; ++i)
      bits[i] |= static_cast<std::uint16_t>(one.bits[i] & other.bits[i]);
  }
  [[gnu::always_inline]] void add(const Candidates& other) { addCommon(other, other); }
  void remove(const Candidates& other) {
    for (std::size_t i = 0; i < kPaddedSize; ++i) bits[i] &= static_cast<std::uint16_t>(~other.bits[i]);
  }
};

/// The same for any shape: for each cell a bit for each digit, the lowest for 1. After the last cell there
/// are none.
struct ShapedCandidates {
  alignas(64) std::array<std::uint16_t, Shape::kMostCells> bits;

  static constexpr std::uint16_t allOf(Shape shape) {
    return static_cast<std::uint16_t>((1 << shape.side()) - 1);
  }
  static constexpr std::uint16_t only(Digit digit) { return static_cast<std::uint16_t>(1 << digit >> 1); }

  static ShapedCandidates of(GridView givens) {
    ShapedCandidates candidates{};
    for (int cell = 0; cell < givens.size(); ++cell)
      candidates.bits[cell] = givens[cell] == kBlank ? allOf(givens.shape()) : only(givens[cell]);
    return candidates;
  }

  /// Only for 9x9.
  Candidates classic() const {
    Candidates candidates;
    std::copy_n(bits.begin(), Candidates::kPaddedSize, candidates.bits.begin());
    return candidates;
  }
};

}  // namespace sudoku
