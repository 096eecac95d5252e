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
#include "engine/logic/position/house_map.hpp"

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

struct TechniqueEntry {
  std::string_view name;
  /// Of its steps, in tenths.
  int leastRating;
};

inline constexpr auto kTechniques = std::to_array<TechniqueEntry>({
    {"full-house", 10},
    {"hidden-single", 12},
    {"direct-pointing", 17},
    {"direct-claiming", 19},
    {"direct-hidden-pair", 20},
    {"naked-single", 23},
    {"direct-hidden-triple", 25},
    {"pointing", 26},
    {"claiming", 28},
    {"naked-pair", 30},
    {"x-wing", 32},
    {"hidden-pair", 34},
    {"naked-triple", 36},
    {"swordfish", 38},
    {"hidden-triple", 40},
    {"xy-wing", 42},
    {"xyz-wing", 44},
    {"unique-rectangle", 45},
    {"unique-loop", 46},
    {"naked-quad", 50},
    {"jellyfish", 52},
    {"hidden-quad", 54},
    {"bug", 56},
    {"aligned-pair-exclusion", 62},
    {"cycle", 65},
    {"forcing-chain", 66},
    {"aligned-triple-exclusion", 75},
    {"nishio", 75},
    {"cell-chain", 80},
    {"region-chain", 80},
    {"dynamic-chain", 85},
    {"dynamic-chain-plus", 90},
    {"nested-chain", 95},
});
inline constexpr auto kTechniqueNames = [] {
  std::array<std::string_view, kTechniques.size()> names;
  std::ranges::transform(kTechniques, names.begin(), &TechniqueEntry::name);
  return names;
}();
static_assert(kTechniqueNames.size() == static_cast<std::size_t>(Technique::NestedChain) + 1);

constexpr std::string_view nameOf(Technique technique) {
  return kTechniqueNames[static_cast<std::size_t>(technique)];
}

constexpr int leastRatingOf(Technique technique) {
  return kTechniques[static_cast<std::size_t>(technique)].leastRating;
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
