#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "engine/generator/clue_symmetry.hpp"
#include "engine/generator/random_grids.hpp"

#include "sudoku/generate.hpp"

namespace sudoku {

/// No classic puzzle with fewer givens has one solution (McGuire, Tugemann and Civario, 2012).
inline constexpr int kFewestClassicClues = 17;

struct PuzzleRequest {
  std::uint64_t seed = 0;
  /// Without it, puzzles are minimal.
  std::optional<Range> clues = {};
  ClueSymmetry symmetry = kClueSymmetries.front();
  bool unique = true;
  /// At least two blanks in every box, and no wholly blank row or column.
  bool classroom = false;
  /// The digit in the top-left cell of the solution.
  std::optional<Digit> firstDigit = {};
  /// Null for classic Sudoku. It must outlive the generator.
  const RuleSolver* rules = nullptr;
  /// A last test of each puzzle. Threads share it.
  std::function<bool(const Grid&)> accept = {};
};

/// How far the attempts at a record came before the generator gave up.
struct Shortfall {
  std::uint32_t attempts = 0;
  /// Those that failed only `PuzzleRequest::accept`.
  std::uint32_t rejected = 0;
  int fewestClues = kCellCount;
};

struct GeneratedPuzzles {
  std::vector<Grid> puzzles;
  std::vector<Grid> solutions;
  std::uint64_t guesses = 0;
  /// If set, the puzzles end before the record on which it gave up.
  std::optional<Shortfall> shortfall;
};

/// Puzzle k is the first attempt at k that meets the request, and so depends on nothing else.
class PuzzleGenerator {
 public:
  /// Throws `std::invalid_argument` for a request that no puzzle can meet.
  explicit PuzzleGenerator(PuzzleRequest request);

  GeneratedPuzzles generate(std::uint64_t firstIndex, std::size_t count,
                            const SearchLimits& limits = {}) const;

 private:
  class Run;

  PuzzleRequest request_;
  RandomGrids grids_;
  std::vector<CellSet> orbits_;
  /// The numbers of givens that both the range and the symmetry allow.
  std::vector<int> clueTargets_;
};

}  // namespace sudoku
