// Naked subsets, hidden subsets and fish are one idea: if N things can go to only N places between them,
// nothing else can go there. The things are cells, digits or lines; their places are digits, cells or
// crossing lines.

#include <algorithm>

#include "engine/logic/finders.hpp"

namespace sudoku {
namespace {

// By size, from 2.
constexpr std::array kNakedSubsets = {Technique::NakedPair, Technique::NakedTriple, Technique::NakedQuad};
constexpr std::array kHiddenSubsets = {Technique::HiddenPair, Technique::HiddenTriple, Technique::HiddenQuad};
constexpr std::array kFish = {Technique::XWing, Technique::Swordfish, Technique::Jellyfish};

/// A set of the numbers 1 to 9, whatever they stand for.
using NineSet = DigitSet;
using Choices = PerDigit<NineSet>;

/// Calls `visit(things, places)` for each `kSize` of the `offered` things that have only `kSize` places.
template <int kSize, int kLeft = kSize, class Visit>
bool extendSubset(const Choices& choices, NineSet offered, NineSet things, NineSet places, Visit& visit) {
  if constexpr (kLeft == 0) {
    return places.size() == kSize && visit(things, places);
  } else {
    for (const Digit thing : offered) {
      const NineSet wider = places | choices[thing];
      if (wider.size() <= kSize &&
          extendSubset<kSize, kLeft - 1>(choices, offered & NineSet::between(1, thing - 1),
                                         things | NineSet::of(thing), wider, visit))
        return true;
    }
    return false;
  }
}

template <int kSize, class Visit>
bool forEachSubset(const Choices& choices, Visit visit) {
  NineSet offered;
  for (const Digit thing : kDigits) {
    offered |= choices[thing].size() >= 2 && choices[thing].size() <= kSize ? NineSet::of(thing) : NineSet();
  }
  return offered.size() >= kSize && extendSubset<kSize>(choices, offered, {}, {}, visit);
}

CellSet cellsAt(const HouseMap::Entry& house, NineSet positions) {
  CellSet cells;
  for (const Digit position : positions) cells.insert(house.cells[position - 1]);
  return cells;
}

/// For each digit, its positions in the house.
Choices positionsIn(const Position& position, const HouseMap::Entry& house) {
  // Spreads the bits of a set of eight digits over the bytes of a word.
  constexpr auto kSpread = [](DigitSet digits) {
    return (((digits.bits() & 0x7fU) * 0x0002'0408'1020'4081ULL) & 0x0101'0101'0101'0101) |
           std::uint64_t{digits.bits() & 0x80U} << 49;
  };
  std::uint64_t square = 0;
  for (int i = 0; i < 8; ++i) square |= kSpread(position[house.cells[i]]) << i;
  Choices choices{};
  for (int i = 0; i < 8; ++i) choices[kDigits[i]] = NineSet::fromBits(square >> 8 * i & 0xff);
  for (int i = 0; i < 8; ++i) choices[9] |= NineSet::fromBits((position[house.cells[i]].bits() >> 8U) << i);
  for (const Digit digit : position[house.cells[8]]) choices[digit] |= NineSet::of(9);
  return choices;
}

/// Calls `visit(pattern, choices, positions)` for each hidden subset.
template <int kSize, class Visit>
bool forEachHiddenSubset(const Position& position, const Changes& changes, Visit visit) {
  for (HouseId house = 0; house < position.map().size(); ++house) {
    const HouseMap::Entry& entry = position.map().houses()[house];
    if (!entry.house.cells.meets(changes.cells)) continue;
    const Choices choices = positionsIn(position, entry);
    const bool stopped = forEachSubset<kSize>(choices, [&](DigitSet digits, NineSet positions) {
      const CellSet cells = cellsAt(entry, positions);
      return position.digitsIn(cells) != digits && visit(Pattern{cells, digits, {house}}, choices, positions);
    });
    if (stopped) return true;
  }
  return false;
}

}  // namespace

template <int kSize>
bool findDirectHiddenSubsets(const Position& position, const Changes& changes, const StepSink& sink) {
  return forEachHiddenSubset<kSize>(
      position, changes, [&](const Pattern& pattern, const Choices& choices, NineSet positions) {
        for (const Digit digit : DigitSet::all() - pattern.digits) {
          const NineSet left = choices[digit] - positions;
          if (!choices[digit].hasSeveral() || left.size() != 1) continue;
          const Cell cell = cellsAt(position.map().houses()[pattern.houses[0]], left).first();
          Step step = stepOf(kSize == 2 ? Technique::DirectHiddenPair : Technique::DirectHiddenTriple,
                             pattern, Candidate{cell, digit});
          return sink(step);
        }
        return false;
      });
}

template <int kSize>
bool findHiddenSubsets(const Position& position, const Changes& changes, const StepSink& sink) {
  return forEachHiddenSubset<kSize>(
      position, changes, [&](const Pattern& pattern, const Choices& /*choices*/, NineSet /*positions*/) {
        Step step = stepOf(kHiddenSubsets[kSize - 2], pattern);
        position.noteEliminations(step, pattern.cells, DigitSet::all() - pattern.digits);
        return sink(step);
      });
}

template <int kSize>
bool findNakedSubsets(const Position& position, const Changes& changes, const StepSink& sink) {
  for (HouseId house = 0; house < position.map().size(); ++house) {
    const HouseMap::Entry& entry = position.map().houses()[house];
    if (!entry.house.cells.meets(changes.cells)) continue;
    Choices choices;
    std::ranges::transform(entry.cells, choices.begin(), [&](Cell cell) { return position[cell]; });
    const bool stopped = forEachSubset<kSize>(choices, [&](NineSet positions, DigitSet digits) {
      const CellSet cells = cellsAt(entry, positions);
      if (!position.digitsIn((entry.house.cells - cells) & position.open()).meets(digits)) return false;
      Step step = stepOf(kNakedSubsets[kSize - 2], {cells, digits, {house}});
      position.noteEliminations(step, entry.house.cells - cells, digits);
      return sink(step);
    });
    if (stopped) return true;
  }
  return false;
}

template <int kSize>
bool findFish(const Position& position, const Changes& changes, const StepSink& sink) {
  using enum HouseMap::Kind;
  const HouseMap& map = position.map();
  const auto addLines = [&](HouseMap::Kind kind, NineSet lines, std::vector<HouseId>& houses) {
    CellSet cells;
    for (const Digit line : lines) cells |= map.cellsOf(houses.emplace_back(map.firstOf(kind) + line - 1));
    return cells;
  };

  for (const HouseMap::Kind base : {Column, Row}) {
    for (const Digit digit : changes.digits) {
      Choices choices{};
      for (const Cell cell : position.places(digit)) {
        choices[kDigits[base == Row ? cell.row() : cell.column()]] |=
            NineSet::of(kDigits[base == Row ? cell.column() : cell.row()]);
      }
      const bool stopped = forEachSubset<kSize>(choices, [&](NineSet lines, NineSet crossing) {
        if (std::ranges::none_of(
                kDigits, [&](Digit line) { return !lines.contains(line) && choices[line].meets(crossing); }))
          return false;
        Step step = stepOf(kFish[kSize - 2], {.digits = DigitSet::of(digit)});
        step.pattern.cells = position.places(digit) & addLines(base, lines, step.pattern.houses);
        const CellSet cover = addLines(base == Row ? Column : Row, crossing, step.pattern.coverHouses);
        position.noteEliminations(step, cover - step.pattern.cells, step.pattern.digits);
        return sink(step);
      });
      if (stopped) return true;
    }
  }
  return false;
}

template bool findDirectHiddenSubsets<2>(const Position&, const Changes&, const StepSink&);
template bool findDirectHiddenSubsets<3>(const Position&, const Changes&, const StepSink&);
template bool findHiddenSubsets<2>(const Position&, const Changes&, const StepSink&);
template bool findHiddenSubsets<3>(const Position&, const Changes&, const StepSink&);
template bool findHiddenSubsets<4>(const Position&, const Changes&, const StepSink&);
template bool findNakedSubsets<2>(const Position&, const Changes&, const StepSink&);
template bool findNakedSubsets<3>(const Position&, const Changes&, const StepSink&);
template bool findNakedSubsets<4>(const Position&, const Changes&, const StepSink&);
template bool findFish<2>(const Position&, const Changes&, const StepSink&);
template bool findFish<3>(const Position&, const Changes&, const StepSink&);
template bool findFish<4>(const Position&, const Changes&, const StepSink&);

}  // namespace sudoku
