#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "engine/core/random.hpp"
#include "engine/generator/numbering.hpp"
#include "engine/solver/rule_solver.hpp"

namespace sudoku {

/// One try at record `index`. All that is random in it follows from the seed and these two numbers.
struct Attempt {
  std::uint64_t index = 0;
  std::uint32_t number = 0;
};

/// Complete grids found by randomised backtracking.
///
/// Under classic rules each index owns one filling of the top band, so grids of different indexes differ
/// whatever the attempt. Under other rules they differ by chance.
class RandomGrids {
 public:
  /// The ways to fill a band around its first box: 56 for the sets of its triads, 6^6 for their orders.
  static constexpr std::uint64_t kBandFillings = std::uint64_t{56} * 46656;
  static constexpr std::uint64_t kCapacity = kOrdersOfEight * kBandFillings;

  /// `rules` is null for classic Sudoku, and otherwise must outlive this object.
  RandomGrids(std::uint64_t seed, std::optional<Digit> firstDigit, const RuleSolver* rules = nullptr)
      : random_(seed), order_(kCapacity, random_), firstDigit_(firstDigit), rules_(rules) {}

  /// Fills one grid for each attempt and returns the guesses made. Throws `std::runtime_error` if the rules
  /// allow no grid, or none is found within `limits`.
  std::uint64_t fill(std::span<const Attempt> attempts, std::span<Grid> grids,
                     const SearchLimits& limits) const;
  /// The same for the first attempts at the records from `firstIndex` on.
  std::uint64_t fill(std::uint64_t firstIndex, std::span<Grid> grids, const SearchLimits& limits) const;

 private:
  class Client;

  Random streamOf(Attempt attempt) const { return random_.fork(attempt.index).fork(attempt.number); }
  std::uint64_t fillUnderRules(Attempt attempt, Grid& grid, SearchLimits limits) const;

  Random random_;
  IndexPermutation order_;
  std::optional<Digit> firstDigit_;
  const RuleSolver* rules_;
};

}  // namespace sudoku
