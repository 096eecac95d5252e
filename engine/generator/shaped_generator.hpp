#pragma once

#include "engine/generator/grids/shaped_grids.hpp"
#include "engine/generator/puzzle_generator.hpp"

namespace sudoku {

struct ShapedPuzzles {
  GridList puzzles;
  GridList solutions;
  std::uint64_t guesses = 0;
  /// If set, the puzzles end before the record on which it gave up.
  std::optional<Shortfall> shortfall = {};
};

/// As `PuzzleGenerator`, for a request of no more than clues, their spread and symmetry, a goal and the first
/// digit. No two puzzles are the same: those of 4x4 come from a list of all, and others have grids of their
/// own.
class ShapedGenerator {
 public:
  ShapedGenerator(Shape shape, const PuzzleRequest& request);

  /// Throws `std::invalid_argument`, with the length of the series, if it is shorter than `count`.
  void requireLength(std::uint64_t count) const;
  /// Enough puzzles to fill the lanes, if those do most of the work.
  std::size_t bestAtOnce() const {
    return !request_.goal.asksAnything() &&
                   (!request_.clues || 5 * targets_.back().clues.most >= 2 * shape_.cellCount())
               ? 32
               : 1;
  }
  ShapedPuzzles generate(std::uint64_t firstIndex, std::size_t count, const SearchLimits& limits = {}) const;

 private:
  /// A reduced 4x4 grid, and a bit for each given.
  struct Pattern {
    std::uint16_t grid;
    std::uint16_t givens;
  };

  void listPatterns();
  void lookUp(std::uint64_t index, Digit* puzzle, Digit* solution) const;
  std::vector<DigTask> startAttempts(std::span<const Attempt> attempts, GeneratorRun& run) const;

  Shape shape_;
  PuzzleRequest request_;
  Judge judge_;
  std::vector<Orbit> orbits_;
  ShapedGrids grids_;
  /// Not every grid has a puzzle with few givens, so then a record has several.
  std::uint64_t gridsEach_ = 1;
  Openings firstRows_;
  ClueTargets targets_;
  /// Of 4x4: one list for each target.
  std::vector<std::vector<Pattern>> patterns_;
};

}  // namespace sudoku
