#include "engine/logic/marks/mark_steps.hpp"

#include "engine/constraints/combinations.hpp"
#include "engine/constraints/search_state.hpp"
#include "engine/constraints/sum_pruners.hpp"

namespace sudoku {
namespace {

/// From so many open cells on, a house sum is not looked at.
constexpr int kTooManyOpen = 8;

/// For few cells this is faster than a count without the newer instructions.
int countUpTo(int most, CellSet cells) {
  int count = 0;
  for (; count < most && !cells.empty(); cells = cells.withoutFirst()) ++count;
  return count;
}

bool hasOneCombination(const Sum& cage, const Position& position) {
  const DigitSet used = digitsIn(position.grid(), cage.added - position.open());
  const std::span<const DigitSet> all = combinationsOf(cage.added.size(), cage.total);
  return std::ranges::count_if(all, [&](DigitSet digits) { return digits.contains(used); }) <= 1;
}

/// The rungs of the ladder and docs/techniques.md have the same figures.
int ratingOf(const Deduction& deduction, int open, const Position& position) {
  if (deduction.technique == Technique::HouseSum) {
    constexpr std::array<int, kTooManyOpen + 1> kByOpenCells = {
        14, 14, 24, 35, 41, 55, 55, 55, kHighestRating + 1};
    return std::max(kByOpenCells[open], deduction.derived.houses > 1 ? kWideSumRating : 0);
  }
  if (deduction.technique == Technique::LinkedPairs)
    return deduction.pairs[0].source.isDrawn && deduction.pairs[1].source.isDrawn ? 24 : 31;
  if (open <= 1 || deduction.validator != nullptr) return 13;
  if (!deduction.source.isDrawn) return 21;
  if (open == 2 || deduction.technique == Technique::LineBounds) return 14;
  if (deduction.technique == Technique::CageCombination && hasOneCombination(deduction.derived.sum, position))
    return 14;
  return open == 3 ? 21 : 31;
}

SearchState stateOf(const Position& position) {
  PerCell<DigitSet> candidates;
  for (const Cell cell : kCells) candidates[cell] = position.possibleIn(cell);
  return {candidates, position.places()};
}

/// Returns false at a contradiction.
bool prune(const Deduction& deduction, const Position& position, SearchState& state) {
  if (deduction.technique == Technique::HouseSum) {
    const Sum rest = restOf(deduction.derived.sum, position);
    return rest.added.empty() ? rest.total == 0
                              : makeSumPruner(rest, position.map().deductions()->constraints())->prune(state);
  }
  do {
    if (!std::ranges::all_of(deduction.pruners, [&](const auto& pruner) { return pruner->prune(state); }))
      return false;
  } while (!state.takeChanges().empty());
  return true;
}

/// What a deduction has done in its own cells. If it has left one digit in a cell, that is all that is said.
Step stepInside(Step step, const Position& position, const SearchState& state) {
  const CellSet open = step.pattern.cells & position.open();
  for (const Digit digit : kDigits) step.eliminations[digit] = state.lostPlaces()[digit] & open;
  for (const Cell cell : open.hasSeveral() ? step.eliminatedCells() : open) {
    if (state[cell].hasSeveral()) continue;
    step.placement = {cell, state[cell].lowest()};
    step.eliminations = {};
    break;
  }
  return step;
}

}  // namespace

Sum restOf(const Sum& sum, const Position& position) {
  Sum rest{sum.added & position.open(), sum.subtracted & position.open(), sum.total};
  rest.total -= sumIn(position.grid(), sum.added - rest.added);
  rest.total += sumIn(position.grid(), sum.subtracted - rest.subtracted);
  return rest.added.empty() ? rest.negated() : rest;
}

bool findMarkedSingles(const Position& position, const Changes& changes, const StepSink& sink) {
  for (const Cell cell :
       position.cellsWith(1, 1) & changes.cells & position.map().deductions()->markedCells()) {
    if (position[cell].empty()) continue;
    Step step =
        stepOf(Technique::MarkedSingle, {{cell}, position[cell]}, Candidate{cell, position[cell].lowest()});
    if (sink(step)) return true;
  }
  return false;
}

bool findSeenDigits(const Position& position, const Changes& changes, const StepSink& sink) {
  for (const Cell cell : changes.cells - position.open()) {
    const Digit digit = position.grid()[cell];
    const CellSet seen = position.map().deductions()->excludedBy(cell) & position.places(digit);
    if (seen.empty()) continue;
    Step step = stepOf(Technique::SeenDigit, {{cell}, DigitSet::of(digit)});
    step.eliminations[digit] = seen;
    if (sink(step)) return true;
  }
  return false;
}

bool findSeenPlaces(const Position& position, const Changes& changes, const StepSink& sink) {
  const HouseMap& map = position.map();
  for (HouseId house = 0; house < map.size(); ++house) {
    for (const Digit digit : map.cellsOf(house).meets(changes.cells) ? changes.digits : DigitSet()) {
      const CellSet places = position.places(digit) & map.cellsOf(house);
      CellSet seeing = position.places(digit);
      for (const Cell place : places) seeing &= map.peers(place) | map.deductions()->excludedBy(place);
      if (!places.hasSeveral() || seeing.empty()) continue;
      Step step = stepOf(Technique::SeenPlaces, {places, DigitSet::of(digit), {house}});
      step.eliminations[digit] = seeing;
      if (sink(step)) return true;
    }
  }
  return false;
}

bool findDeductions(const Position& position, CellSet changed, Range ratings, const StepSink& sink) {
  const Deductions& deductions = *position.map().deductions();
  std::optional<SearchState> state;
  for (std::size_t index = 0; index < deductions.scopes().size(); ++index) {
    const CellSet scope = deductions.scopes()[index];
    if (!scope.meets(changed)) continue;
    const Deduction& deduction = deductions.all()[index];
    const int open = countUpTo(kTooManyOpen, scope & position.open());
    const int inside = ratingOf(deduction, open, position);
    const int outside = std::max(inside, leastRatingOf(Technique::MarkPointing));
    if (!ratings.contains(inside) && !(open > 1 && ratings.contains(outside))) continue;

    if (!state) state = stateOf(position);
    const bool fails = !prune(deduction, position, *state);
    if (!fails && open != 1 && std::ranges::all_of(state->lostPlaces(), &CellSet::empty)) continue;
    const Step start{.technique = deduction.technique,
                     .rating = inside,
                     .pattern = {scope, DigitSet::all()},
                     .deduction = &deduction,
                     .fails = fails};
    Step own = fails ? start : stepInside(start, position, *state);
    if (ratings.contains(inside) && (fails || own.placement || own.eliminates()) && sink(own)) return true;

    Step pointing{
        .technique = Technique::MarkPointing, .rating = outside, .pattern = {scope}, .deduction = &deduction};
    for (const Digit digit : !fails && ratings.contains(outside) ? DigitSet::all() : DigitSet()) {
      pointing.eliminations[digit] = (state->lostPlaces()[digit] & position.places(digit)) - scope;
      if (!pointing.eliminations[digit].empty()) pointing.pattern.digits |= DigitSet::of(digit);
    }
    if (pointing.eliminates() && sink(pointing)) return true;
    state.reset();
  }
  return false;
}

}  // namespace sudoku
