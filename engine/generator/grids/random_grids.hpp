#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "engine/core/random.hpp"
#include "engine/solver/rule_solver.hpp"

namespace sudoku {

/// One try at record `index`. All that is random in it follows from the seed and these two numbers.
struct Attempt {
  std::uint64_t index = 0;
  std::uint32_t number = 0;
};

/// Under classic rules, a seeded permutation of all grids gives each attempt one of its own. Under other
/// rules they are found by randomised backtracking, and differ by chance.
class RandomGrids {
 public:
  /// The most records, and the most attempts at each.
  static constexpr std::uint64_t kCapacity = 100'000'000'000'000;
  static constexpr std::uint32_t kMostAttempts = 2'000'000;

  /// `rules` is null for classic Sudoku, and otherwise must outlive this object. Under strict rules, the many
  /// short searches of `isHasty` find a grid several times as soon as a long one. They favour some grids
  /// more, which does no harm where each is dug in many ways.
  RandomGrids(std::uint64_t seed, std::optional<Digit> firstDigit, const RuleSolver* rules = nullptr,
              bool isHasty = false)
      : random_(seed), firstDigit_(firstDigit), rules_(rules), isHasty_(isHasty) {}

  /// Fills one grid for each attempt and returns the guesses made. Throws `std::runtime_error` if the rules
  /// allow no grid, or none is found within `limits`.
  std::uint64_t fill(std::span<const Attempt> attempts, std::span<Grid> grids,
                     const SearchLimits& limits) const;
  /// The same for the first attempts at the records from `firstIndex` on.
  std::uint64_t fill(std::uint64_t firstIndex, std::span<Grid> grids, const SearchLimits& limits) const;

 private:
  void fillClassic(std::span<const Attempt> attempts, std::span<Grid> grids) const;
  std::uint64_t fillUnderRules(Attempt attempt, Grid& grid, SearchLimits limits) const;

  Random random_;
  std::optional<Digit> firstDigit_;
  const RuleSolver* rules_;
  bool isHasty_;
};

}  // namespace sudoku
