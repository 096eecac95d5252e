#include "engine/logic/position/deductions.hpp"

#include <algorithm>

#include "engine/constraints/pair_pruners.hpp"
#include "engine/constraints/search_state.hpp"
#include "engine/constraints/sum_pruners.hpp"

namespace sudoku {
namespace {

class ConflictPruner final : public Pruner {
 public:
  explicit ConflictPruner(const Validator& rule) : rule_(rule) {}

  CellSet scope() const override { return CellSet::all(); }
  bool prune(SearchState& state) const override { return state.keepAcceptedBy(rule_).empty(); }

 private:
  const Validator& rule_;
};

Constraints::Pruners only(std::unique_ptr<Pruner> pruner) {
  Constraints::Pruners pruners;
  pruners.push_back(std::move(pruner));
  return pruners;
}

}  // namespace

Deductions::Deductions(const Constraints& constraints, int ceiling) : constraints_(constraints) {
  for (const auto& [cells, source] : constraints.exclusions()) {
    for (const Cell cell : cells) excluded_[cell] |= cells - CellSet{cell};
  }
  for (const auto& [sum, source] : constraints.sums()) {
    const bool isCage =
        sum.subtracted.empty() && std::ranges::all_of(sum.added, [&, cells = sum.added](Cell cell) {
          return constraints.peers(cell).contains(cells - CellSet{cell});
        });
    add(sum.cells(), {isCage ? Technique::CageCombination : Technique::SumBounds,
                      source,
                      only(makeSumPruner(sum, constraints)),
                      {sum, {}, {}}});
  }
  addRelations();
  for (const auto& [factory, source] : constraints.factories()) {
    Constraints::Pruners pruners = only(factory(constraints));
    const CellSet scope = pruners[0]->scope();
    add(scope, {Technique::MarkCombination, source, std::move(pruners)});
  }
  for (const Validator* rule : constraints.undeclared()) {
    add(CellSet::all(), {.technique = Technique::MarkCombination,
                         .pruners = only(std::make_unique<ConflictPruner>(*rule)),
                         .validator = rule});
  }
  if (ceiling >= leastRatingOf(Technique::LinkedPairs)) addLinkedPairs();
  addHouseSums(ceiling);
}

void Deductions::add(CellSet scope, Deduction deduction) {
  if (deduction.source.isDrawn) markedCells_ |= scope;
  scopes_.push_back(scope);
  all_.push_back(std::move(deduction));
}

/// The pairs of a line are one deduction.
void Deductions::addRelations() {
  for (std::span rest = constraints_.relations(); !rest.empty();) {
    const MarkSource source = rest[0].source;
    std::size_t count = 0;
    CellSet scope;
    for (; count < rest.size() && rest[count].source.mark == source.mark && (source.isDrawn || count == 0);
         ++count)
      scope |= {rest[count].constraint.cells.first, rest[count].constraint.cells.second};
    add(scope, {scope.size() > 2 ? Technique::LineBounds : Technique::UnfitPair, source,
                makePairPruners(rest.first(count), constraints_)});
    rest = rest.subspan(count);
  }
}

void Deductions::addLinkedPairs() {
  PerCell<std::vector<Sourced<Relation>>> from;
  for (auto [relation, source] : constraints_.relations()) {
    if (constraints_.peers(relation.cells.first).contains(relation.cells.second)) {
      for (const Digit digit : kDigits) relation.table[digit] -= DigitSet::of(digit);
    }
    from[relation.cells.first].push_back({relation, source});
    from[relation.cells.second].push_back({turned(relation), source});
  }
  for (const std::span<const Sourced<Relation>> all : from) {
    for (std::size_t first = 0; first < all.size(); ++first) {
      const auto& [one, oneSource] = all[first];
      for (const auto& [other, otherSource] : all.subspan(first + 1)) {
        if (!(oneSource.isDrawn || otherSource.isDrawn) ||
            !constraints_.peers(one.cells.second).contains(other.cells.second))
          continue;
        add({one.cells.first, one.cells.second, other.cells.second},
            {.technique = Technique::LinkedPairs,
             .pruners = only(makeLinkedPairsPruner(one, other)),
             .pairs = {{{one.cells, oneSource}, {other.cells, otherSource}}}});
      }
    }
  }
}

void Deductions::addHouseSums(int ceiling) {
  // Longer ones become short only when the puzzle is all but solved.
  constexpr int kMostCells = 12;
  std::vector<HouseSum> sums = findHouseSums(constraints_, kMostCells, ceiling < kWideSumRating ? 1 : 9);
  std::ranges::stable_sort(sums, {}, &HouseSum::houses);
  all_.reserve(all_.size() + sums.size());
  PerCell<std::vector<std::size_t>> byFirstCell;
  for (std::size_t stated = 0; stated < constraints_.sums().size(); ++stated)
    byFirstCell[scopes_[stated].first()].push_back(stated);
  for (const HouseSum& each : sums) {
    const CellSet scope = each.sum.cells();
    if (each.cages.empty() || scope.empty()) continue;
    bool isKnown = false;
    for (const std::size_t other : byFirstCell[scope.first()])
      isKnown = isKnown || (scopes_[other] == scope && each.sum.isSameAs(all_[other].derived.sum));
    if (isKnown) continue;
    byFirstCell[scope.first()].push_back(all_.size());
    add(scope, {.technique = Technique::HouseSum, .derived = each});
  }
}

}  // namespace sudoku
