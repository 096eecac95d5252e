#include "engine/logic/chains/inner_patterns.hpp"

#include <algorithm>

namespace sudoku {
namespace {

using Kind = HouseMap::Kind;

/// The line that crosses those of `kind` at `place`.
HouseId lineAcross(const HouseMap& map, Kind kind, Digit place) {
  return static_cast<HouseId>(map.firstOf(kind == Kind::Row ? Kind::Column : Kind::Row) + place - 1);
}

Digit placeOfLine(const HouseMap& map, HouseId line) {
  return static_cast<Digit>(line - map.firstOf(map.houses()[line].kind) + 1);
}

}  // namespace

bool InnerPatterns::find(const GroupState& state, Lemmas& lemmas) {
  const auto lookFor = [&](std::size_t turn, Technique technique, auto look) {
    finds_.clear();
    for (std::size_t& seen = seen_[turn]; seen < count_; ++seen) (this->*look)(state, shrunk_[seen]);
    if (finds_.empty()) return false;
    std::ranges::sort(finds_, {}, &Find::order);
    for (std::size_t i = 0; i < finds_.size(); ++i) {
      if (i == 0 || finds_[i].order != finds_[i - 1].order) addLemma(state, technique, finds_[i], lemmas);
    }
    return true;
  };
  return lookFor(0, Technique::Pointing, &InnerPatterns::lookForLock) ||
         lookFor(1, Technique::HiddenPair, &InnerPatterns::lookForHiddenPair) ||
         lookFor(2, Technique::NakedPair, &InnerPatterns::lookForNakedPair) ||
         lookFor(3, Technique::XWing, &InnerPatterns::lookForXWing);
}

inline void InnerPatterns::lookForLock(const GroupState& state, Group group) {
  if (group.isCell() || !state[group].hasSeveral()) return;
  for (const HouseMap::Overlap& overlap : state.map().overlapsOf(group.house())) {
    if (!overlap.from.contains(state[group])) continue;
    const Group into(state.map().crossings()[overlap.crossing].into, group.digit());
    if (!overlap.into.contains(state[into]))
      finds_.push_back({9 * overlap.crossing + group.digit(), group, into, &overlap});
  }
}

inline void InnerPatterns::lookForHiddenPair(const GroupState& state, Group group) {
  if (group.isCell() || state[group].size() != 2) return;
  const HouseMap::Entry& house = state.map().houses()[group.house()];
  const DigitSet one = state[house.cells[state[group].lowest() - 1]];
  const DigitSet other = state[house.cells[state[group].highest() - 1]];
  for (const Digit digit : (one & other) - group.digit()) {
    const DigitSet digits = DigitSet::of(digit) | DigitSet::of(group.digit());
    // In a smaller house this scale sees only the naked pair beside it.
    if (state[Group(group.house(), digit)] == state[group] && (one | other) != digits &&
        (house.house.cells & state.open()).size() > 4)
      finds_.push_back({512 * group.house() + digits.bits(), group, Group(group.house(), digit)});
  }
}

inline void InnerPatterns::lookForNakedPair(const GroupState& state, Group group) {
  const DigitSet digits = state[group];
  if (!group.isCell() || digits.size() != 2) return;
  for (const HouseMap::HousePlace where : state.map().housesOf(group.cell())) {
    const DigitSet one = state[Group(where.house, digits.lowest())];
    const DigitSet other = state[Group(where.house, digits.highest())];
    for (const Digit place : (one & other) - where.place) {
      const Cell twin = state.map().houses()[where.house].cells[place - 1];
      const DigitSet places = where.place | DigitSet::of(place);
      if (state[twin] == digits && (one | other) != places)
        finds_.push_back({512 * where.house + places.bits(), group, Group(twin)});
    }
  }
}

inline void InnerPatterns::lookForXWing(const GroupState& state, Group group) {
  const HouseMap& map = state.map();
  if (group.isCell() || state[group].size() != 2) return;
  const Kind kind = map.houses()[group.house()].kind;
  if (kind != Kind::Row && kind != Kind::Column) return;
  const DigitSet one = state[Group(lineAcross(map, kind, state[group].lowest()), group.digit())];
  const DigitSet other = state[Group(lineAcross(map, kind, state[group].highest()), group.digit())];
  const Digit own = placeOfLine(map, group.house());
  for (const Digit line : (one & other) - own) {
    const Group twin(static_cast<HouseId>(group.house() + line - own), group.digit());
    const DigitSet lines = DigitSet::of(own) | DigitSet::of(line);
    if (state[twin] == state[group] && (one | other) != lines)
      finds_.push_back({(kind == Kind::Row ? 8192 : 0) + 16 * lines.bits() + group.digit(), group, twin});
  }
}

void InnerPatterns::addLemma(const GroupState& state, Technique technique, const Find& find, Lemmas& lemmas) {
  const HouseMap& map = state.map();
  const std::size_t first = lemmas.eliminations.size();
  const auto clear = [&](Group group, DigitSet kept) {
    for (const Digit place : state[group] - kept) lemmas.eliminations.push_back(group.member(map, place));
  };
  const DigitSet places = state[find.one];
  // The order of a pair is made of its house, and its digits or places.
  const auto house = static_cast<HouseId>(find.order / 512);
  const DigitSet pair = DigitSet::fromBits(find.order % 512);
  const Kind kind = find.one.isCell() ? Kind::Other : map.houses()[find.one.house()].kind;
  if (technique == Technique::Pointing) {
    clear(find.other, find.overlap->into);
    lemmas.premises.push_back({find.one, DigitSet::all() - find.overlap->from});
  } else {
    for (const Digit place : places) {
      if (technique == Technique::HiddenPair) clear(Group(find.one.member(map, place).cell), pair);
      if (technique == Technique::NakedPair) clear(Group(house, place), pair);
      if (technique == Technique::XWing)
        clear(Group(lineAcross(map, kind, place), find.one.digit()),
              DigitSet::fromBits(find.order / 16 % 512));
    }
    lemmas.premises.insert(lemmas.premises.end(), {{find.one}, {find.other}});
  }
  const std::span<Candidate> eliminations = std::span(lemmas.eliminations).subspan(first);
  std::ranges::sort(eliminations, {}, [](Candidate each) { return 9 * each.cell.index() + each.digit; });
  if (!lemmas.wantsProofs) return lemmas.close();

  const bool isLock = technique == Technique::Pointing;
  Step step = stepOf(isLock && kind != Kind::Box ? Technique::Claiming : technique, {});
  for (const Group group : {find.one, isLock ? find.one : find.other}) {
    for (const Digit place : places) {
      step.pattern.cells.insert(group.member(map, place).cell);
      step.pattern.digits |= DigitSet::of(group.member(map, place).digit);
    }
  }
  step.pattern.houses = {find.one.isCell() ? house : find.one.house()};
  if (isLock) step.pattern.coverHouses = {find.other.house()};
  if (technique == Technique::XWing) {
    step.pattern.houses = {std::min(find.one.house(), find.other.house()),
                           std::max(find.one.house(), find.other.house())};
    step.pattern.coverHouses = {lineAcross(map, kind, places.lowest()),
                                lineAcross(map, kind, places.highest())};
  }
  for (const Candidate candidate : eliminations) step.eliminations[candidate.digit].insert(candidate.cell);
  lemmas.close(0, 0, std::make_shared<const Step>(std::move(step)));
}

}  // namespace sudoku
