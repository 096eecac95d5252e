#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "engine/core/candidates.hpp"
#include "engine/core/digit_set.hpp"
#include "engine/logic/house_map.hpp"

namespace sudoku {

enum class Technique : std::uint8_t {
  FullHouse,
  HiddenSingle,
  DirectPointing,
  DirectClaiming,
  DirectHiddenPair,
  NakedSingle,
  DirectHiddenTriple,
  Pointing,
  Claiming,
  NakedPair,
  XWing,
  HiddenPair,
  NakedTriple,
  Swordfish,
  HiddenTriple,
  XyWing,
  XyzWing,
  UniqueRectangle,
  UniqueLoop,
  NakedQuad,
  Jellyfish,
  HiddenQuad,
  Bug,
  AlignedPairExclusion,
  Cycle,
  ForcingChain,
  AlignedTripleExclusion,
  Nishio,
  CellChain,
  RegionChain,
  DynamicChain,
  DynamicChainPlus,
  NestedChain,
};

inline constexpr auto kTechniqueNames = std::to_array<std::string_view>({"full-house",
                                                                         "hidden-single",
                                                                         "direct-pointing",
                                                                         "direct-claiming",
                                                                         "direct-hidden-pair",
                                                                         "naked-single",
                                                                         "direct-hidden-triple",
                                                                         "pointing",
                                                                         "claiming",
                                                                         "naked-pair",
                                                                         "x-wing",
                                                                         "hidden-pair",
                                                                         "naked-triple",
                                                                         "swordfish",
                                                                         "hidden-triple",
                                                                         "xy-wing",
                                                                         "xyz-wing",
                                                                         "unique-rectangle",
                                                                         "unique-loop",
                                                                         "naked-quad",
                                                                         "jellyfish",
                                                                         "hidden-quad",
                                                                         "bug",
                                                                         "aligned-pair-exclusion",
                                                                         "cycle",
                                                                         "forcing-chain",
                                                                         "aligned-triple-exclusion",
                                                                         "nishio",
                                                                         "cell-chain",
                                                                         "region-chain",
                                                                         "dynamic-chain",
                                                                         "dynamic-chain-plus",
                                                                         "nested-chain"});
static_assert(kTechniqueNames.size() == static_cast<std::size_t>(Technique::NestedChain) + 1);

constexpr std::string_view nameOf(Technique technique) {
  return kTechniqueNames[static_cast<std::size_t>(technique)];
}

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

  bool eliminates() const { return !std::ranges::all_of(eliminations, &CellSet::empty); }
};

}  // namespace sudoku
