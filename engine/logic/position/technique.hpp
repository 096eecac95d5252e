#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string_view>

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
  MarkedSingle,
  SeenDigit,
  UnfitPair,
  LinkedPairs,
  LineBounds,
  CageCombination,
  SumBounds,
  MarkCombination,
  HouseSum,
  MarkPointing,
  SeenPlaces,
  Trial,
  // Only in a textbook search.
  Guess,
  Backtrack,
};

/// The top of the scale, in tenths. As the end of a range it means no end, since a step can rate higher
/// still.
inline constexpr int kHighestRating = 119;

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
    {"marked-single", 11},
    {"seen-digit", 13},
    {"unfit-pair", 13},
    {"linked-pairs", 24},
    {"line-bounds", 13},
    {"cage-combination", 13},
    {"sum-bounds", 13},
    {"mark-combination", 13},
    {"house-sum", 14},
    {"mark-pointing", 29},
    {"seen-places", 29},
    {"trial", 75},
    {"guess", 0},
    {"backtrack", 0},
});
/// Those of the ladder.
inline constexpr auto kTechniqueNames = [] {
  std::array<std::string_view, kTechniques.size() - 2> names;
  std::ranges::transform(kTechniques.begin(), kTechniques.end() - 2, names.begin(), &TechniqueEntry::name);
  return names;
}();
static_assert(kTechniqueNames.size() == static_cast<std::size_t>(Technique::Trial) + 1);

constexpr std::string_view nameOf(Technique technique) {
  return kTechniques[static_cast<std::size_t>(technique)].name;
}

constexpr int leastRatingOf(Technique technique) {
  return kTechniques[static_cast<std::size_t>(technique)].leastRating;
}

/// Whether it is one of ours, for rules that are more than houses.
constexpr bool needsMarks(Technique technique) {
  return technique > Technique::NestedChain && technique <= Technique::Trial;
}

}  // namespace sudoku
