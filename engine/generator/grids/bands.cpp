#include "engine/generator/grids/bands.hpp"

#include <algorithm>
#include <bitset>

#include "engine/core/choices.hpp"

namespace sudoku {
namespace {

constexpr DigitMap kFirstLines = {0, 0, 0, 1, 1, 1, 2, 2, 2};

/// Whether these can be the rows and the columns of one box.
bool cross(const DigitMap& rows, const DigitMap& columns) {
  unsigned cells = 0;
  for (std::size_t digit = 0; digit < 9; ++digit) cells |= 1U << (3 * rows[digit] + columns[digit]);
  return cells == DigitSet::all().bits();
}

/// `first`, and then `second`.
DigitMap chain(const DigitMap& first, const DigitMap& second) {
  DigitMap both;
  for (std::size_t digit = 0; digit < 9; ++digit) both[digit] = second[first[digit]];
  return both;
}

DigitMap inverseOf(const DigitMap& names) {
  DigitMap inverse;
  for (std::uint8_t digit = 0; digit < 9; ++digit) inverse[names[digit]] = digit;
  return inverse;
}

/// The 1,296 renamings that keep the first split.
std::vector<DigitMap> listSymmetries() {
  std::vector<DigitMap> all(std::size_t{6} * 6 * 6 * 6);
  for (std::uint64_t number = 0; number < all.size(); ++number) {
    std::uint64_t rest = number;
    std::size_t digit = 0;
    for (const int line : kOrdersOfThree[takeChoice(rest, 6)]) {
      for (const int place : kOrdersOfThree[takeChoice(rest, 6)])
        all[number][digit++] = static_cast<std::uint8_t>(3 * line + place);
    }
  }
  return all;
}

}  // namespace

Bands::Bands() {
  listSplits();
  listContinuations();
  findPairings();
  findClasses();

  std::array<std::uint16_t, kKinds> counts;
  for (std::size_t kind = 0; kind < kKinds; ++kind)
    counts[kind] = static_cast<std::uint16_t>(classes_[classOf(kind)].fillings.size());
  for (Split second = 0; second < kSplits; ++second) {
    const Copy& copy = copies_[second];
    std::ranges::transform(renameAll(copy.undo), fillingCounts_[second].begin(),
                           [&](Split third) { return counts[kSplits * copy.pairing + third]; });
  }
}

Bands::Band Bands::identify(BandColumns columns) const {
  const auto& seen = seenFrom_[columns[0]];
  const Copy& copy = copies_[seen[columns[1]]];
  return {columns[0],
          static_cast<std::uint16_t>(kSplits * copy.pairing + rename(seen[columns[2]], copy.undo)),
          copy.number};
}

Bands::Likeness Bands::likenessOf(Band band) const {
  const Likeness& kind = kinds_[band.kind];
  return {chain(chain(kind.digits, pairings_[band.kind / kSplits].copies[band.copy]), digits_[band.first]),
          kind.boxes, kind.classIndex};
}

Split Bands::splitOf(const DigitMap& lines) const {
  std::array<unsigned, 3> triples{};
  for (std::size_t digit = 0; digit < 9; ++digit) triples[lines[digit]] |= 1U << digit;
  return splits_[tripleNumbers_[triples[0]]][tripleNumbers_[triples[1]]];
}

Split Bands::rename(Split split, const DigitMap& names) const {
  const auto tripleAt = [&](std::size_t first) {
    const std::uint8_t* digits = &digits_[split][first];
    return tripleNumbers_[1U << names[digits[0]] | 1U << names[digits[1]] | 1U << names[digits[2]]];
  };
  return splits_[tripleAt(0)][tripleAt(3)];
}

DigitMap Bands::linesOf(Split split) const { return chain(places_[split], kFirstLines); }

Bands::PerSplit<Split> Bands::renameAll(const DigitMap& names) const {
  std::array<std::uint8_t, kTriples> renamedTriples;
  std::ranges::transform(triples_, renamedTriples.begin(), [&](DigitSet triple) {
    unsigned bits = 0;
    for (const Digit digit : triple) bits |= 1U << names[digit - 1];
    return tripleNumbers_[bits];
  });
  PerSplit<Split> renamed;
  std::ranges::transform(triplesOf_, renamed.begin(), [&](std::array<std::uint8_t, 2> triples) {
    return splits_[renamedTriples[triples[0]]][renamedTriples[triples[1]]];
  });
  return renamed;
}

void Bands::listSplits() {
  for (unsigned bits = 0; bits < DigitSet::kCount; ++bits) {
    if (DigitSet::fromBits(bits).size() != 3) continue;
    tripleNumbers_[bits] = static_cast<std::uint8_t>(triples_.size());
    triples_.push_back(DigitSet::fromBits(bits));
  }
  const auto numberOf = [&](DigitSet triple) { return tripleNumbers_[triple.bits()]; };
  Split split = 0;
  for (const DigitSet first : triples_) {
    for (const DigitSet second : triples_) {
      const std::array lines = {first, second, DigitSet::all() - first - second};
      if (first.meets(second) || !std::ranges::is_sorted(lines, {}, &DigitSet::lowest)) continue;
      std::size_t place = 0;
      for (const DigitSet line : lines) {
        for (const DigitSet other : lines) splits_[numberOf(line)][numberOf(other)] = split;
        for (const Digit digit : line) digits_[split][place++] = digit - 1;
      }
      places_[split] = inverseOf(digits_[split]);
      triplesOf_[split++] = {numberOf(first), numberOf(second)};
    }
  }
  std::ranges::transform(places_, seenFrom_.begin(),
                         [&](const DigitMap& places) { return renameAll(places); });
}

void Bands::listContinuations() {
  std::size_t count = 0;
  // Each digit goes on to one of its two other lines, and then to the last. The first digit takes the lower.
  constexpr std::array<std::array<std::uint8_t, 2>, 3> kOtherLines = {{{1, 2}, {0, 2}, {0, 1}}};
  for (unsigned choices = 0; choices < 1U << 8; ++choices) {
    DigitMap second;
    DigitMap third;
    for (std::size_t digit = 0; digit < 9; ++digit) {
      const unsigned choice = choices >> (8 - digit) & 1;
      second[digit] = kOtherLines[kFirstLines[digit]][choice];
      third[digit] = kOtherLines[kFirstLines[digit]][1 - choice];
    }
    if (!std::ranges::is_permutation(second, kFirstLines)) continue;
    continuations_[count] = {second, third};
    continuations_[count++ + kContinuations / 2] = {third, second};
  }
}

void Bands::findPairings() {
  const std::vector<DigitMap> symmetries = listSymmetries();
  std::bitset<kSplits> isFound;
  for (Split second = 0; second < kSplits; ++second) {
    if (isFound[second]) continue;
    Pairing pairing{second, {}, {}};
    for (const DigitMap& names : symmetries) {
      const Split image = rename(second, names);
      if (image == second) pairing.symmetries.push_back(names);
      if (isFound[image]) continue;
      isFound.set(image);
      copies_[image] = {static_cast<std::uint16_t>(pairings_.size()),
                        static_cast<std::uint16_t>(pairing.copies.size()), inverseOf(names)};
      pairing.copies.push_back(names);
    }
    pairings_.push_back(std::move(pairing));
  }
}

void Bands::findClasses() {
  std::bitset<kKinds> isFound;
  for (std::size_t next = 0; next < kKinds; ++next) {
    if (isFound[next]) continue;
    const BandColumns model = {0, pairings_[next / kSplits].second, static_cast<Split>(next % kSplits)};
    for (const auto& boxes : kOrdersOfThree) {
      BandColumns moved;
      for (std::size_t box = 0; box < 3; ++box) moved[boxes[box]] = model[box];
      const Copy& copy = copies_[seenFrom_[moved[0]][moved[1]]];
      const DigitMap names = chain(places_[moved[0]], copy.undo);
      const Split third = rename(moved[2], names);
      if (isFound[kSplits * copy.pairing + third]) continue;
      for (const DigitMap& symmetry : pairings_[copy.pairing].symmetries) {
        const std::size_t kind = kSplits * copy.pairing + rename(third, symmetry);
        isFound.set(kind);
        kinds_[kind] = {chain(names, symmetry), boxes, static_cast<std::uint8_t>(classes_.size())};
      }
    }
    classes_.push_back({model, findFillings(model)});
  }
}

std::vector<BandFilling> Bands::findFillings(BandColumns columns) const {
  std::vector<BandFilling> fillings;
  for (Split rows = 0; rows < kSplits; ++rows) {
    if (!cross(linesOf(rows), kFirstLines)) continue;
    // By their places in the rows, the digits are those of the continuations.
    const DigitMap second = chain(digits_[rows], linesOf(columns[1]));
    const DigitMap third = chain(digits_[rows], linesOf(columns[2]));
    for (const Continuation& rest : continuations_) {
      if (cross(rest[0], second) && cross(rest[1], third))
        fillings.push_back({linesOf(rows), chain(places_[rows], rest[0]), chain(places_[rows], rest[1])});
    }
  }
  return fillings;
}

}  // namespace sudoku
