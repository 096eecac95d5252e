#pragma once

#include <cstdint>
#include <limits>
#include <span>

#include "engine/core/grid_list.hpp"

namespace sudoku {

/// For each cell a bit for each digit that it may hold, the lowest for 1. After the last cell there are none.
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
};

/// As `Answer`.
struct ShapedAnswer {
  std::uint32_t count = 0;
  std::uint64_t guesses = 0;
  bool outOfPatience = false;
  std::span<const ShapedCandidates> openBranches;
};

/// As `Query`. Its grids are only their digits, and all must last until the answer.
struct ShapedQuery {
  using Answer = ShapedAnswer;

  const Digit* givens = nullptr;
  const ShapedCandidates* candidates = nullptr;
  const Digit* guide = nullptr;
  std::span<Digit> solutions = {};
  std::uint32_t limit = 1;
  /// The dead ends, and the guesses, without a new solution after which a lane gives up.
  std::uint32_t patience = 48;
  std::uint64_t mostGuesses = std::numeric_limits<std::uint64_t>::max();
  /// Otherwise what a lane gives up goes to the learner.
  bool isOnlyForLanes = false;
};

}  // namespace sudoku
