#pragma once

#include <algorithm>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "engine/core/candidates.hpp"
#include "engine/core/digit_set.hpp"
#include "engine/logic/position/house_map.hpp"

namespace sudoku {

/// What a step rests on. Each technique uses the parts that it needs.
struct Pattern {
  CellSet cells = {};
  DigitSet digits = {};
  /// Where the pattern lies, and the houses that it acts on.
  std::vector<HouseId> houses = {};
  std::vector<HouseId> coverHouses = {};
  /// A wing's pivot, or the cells that save a deadly pattern, with the digits that they add.
  CellSet keyCells = {};
  DigitSet keyDigits = {};
  /// Cells beside the pattern that the argument needs, and their digits.
  CellSet helperCells = {};
  DigitSet helperDigits = {};
  /// 1 to 4, for the techniques that rest on uniqueness.
  int type = 0;
};

struct Step;

/// One statement of a chain: a cell does, or does not, hold a digit.
struct Link {
  Candidate candidate;
  bool holds = false;
  /// The earlier links of its chain from which it follows; none for the assumption.
  std::vector<int> causes = {};
  /// If set, it follows by this step, which holds once the causes do.
  std::shared_ptr<const Step> step = {};
};

/// What follows from one assumption, which is its first link.
using Chain = std::vector<Link>;

struct Step {
  Technique technique = Technique::FullHouse;
  /// In tenths.
  int rating = 0;
  Pattern pattern = {};
  std::vector<Chain> chains = {};
  std::optional<Candidate> placement = {};
  PerDigit<CellSet> eliminations = {};
  /// For a step by a mark or a house sum.
  const Deduction* deduction = nullptr;
  /// Inside a trial: the step's cells cannot be filled.
  bool fails = false;
  /// Inside a trial, whose positions are not kept: its reason in words.
  std::shared_ptr<const std::string> reason = {};

  CellSet eliminatedCells() const {
    CellSet cells;
    for (const CellSet some : eliminations) cells |= some;
    return cells;
  }
  bool eliminates() const { return !std::ranges::all_of(eliminations, &CellSet::empty); }
};

/// A step at the least rating of its technique.
inline Step stepOf(Technique technique, Pattern pattern, std::optional<Candidate> placement = {}) {
  return {.technique = technique,
          .rating = leastRatingOf(technique),
          .pattern = std::move(pattern),
          .placement = placement};
}

}  // namespace sudoku
