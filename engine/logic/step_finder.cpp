#include "engine/logic/step_finder.hpp"

#include <algorithm>
#include <utility>

#include "engine/logic/depth.hpp"
#include "engine/logic/marks/mark_steps.hpp"

namespace sudoku {
namespace {

constexpr int kAnyLength = kHighestRating;
constexpr Rung::Rules kHouses = Rung::Rules::OnlyHouses;
constexpr Rung::Rules kMarks = Rung::Rules::WithMarks;

template <int kRating>
constexpr Rung kDeductions{findDeductionsRated<kRating>, kRating, kRating, Technique::MarkPointing, kMarks};

/// The order and the ratings are those of Sudoku Explainer 1.2.1, by Nicolas Juillerat. Those for marks are
/// ours.
constexpr auto kRungs = std::to_array<Rung>({
    {findFullHouses, 10, 10, Technique::FullHouse},
    {findMarkedSingles, 11, 11, Technique::MarkedSingle, kMarks},
    {findHiddenSingles, 12, 15, Technique::HiddenSingle, kHouses},
    {findHiddenSinglesInBoxes, 12, 12, Technique::HiddenSingle, kMarks},
    {findSeenDigits, 13, 13, Technique::SeenDigit, kMarks},
    kDeductions<13>,
    kDeductions<14>,
    {findHiddenSingles, 15, 15, Technique::HiddenSingle, kMarks},
    kDeductions<kWideSumRating>,
    {findDirectLockedCandidates, 17, 19, Technique::DirectClaiming},
    {findDirectHiddenSubsets<2>, 20, 20, Technique::DirectHiddenPair},
    kDeductions<21>,
    {findNakedSingles, 23, 23, Technique::NakedSingle},
    kDeductions<24>,
    {findDirectHiddenSubsets<3>, 25, 25, Technique::DirectHiddenTriple},
    {findLockedCandidates, 26, 28, Technique::Claiming},
    kDeductions<29>,
    {findSeenPlaces, 29, 29, Technique::SeenPlaces, kMarks},
    {findNakedSubsets<2>, 30, 30, Technique::NakedPair},
    kDeductions<31>,
    {findFish<2>, 32, 32, Technique::XWing},
    {findHiddenSubsets<2>, 34, 34, Technique::HiddenPair},
    kDeductions<35>,
    {findNakedSubsets<3>, 36, 36, Technique::NakedTriple},
    {findFish<3>, 38, 38, Technique::Swordfish},
    {findHiddenSubsets<3>, 40, 40, Technique::HiddenTriple},
    kDeductions<41>,
    {findXyWings, 42, 42, Technique::XyWing},
    {findXyzWings, 44, 44, Technique::XyzWing},
    {findUniqueLoops, 45, 53, Technique::UniqueLoop, kHouses},
    {findNakedSubsets<4>, 50, 50, Technique::NakedQuad},
    {findFish<4>, 52, 52, Technique::Jellyfish},
    {findHiddenSubsets<4>, 54, 54, Technique::HiddenQuad},
    kDeductions<55>,
    {findBugs, 56, 62, Technique::Bug, kHouses},
    {findAlignedPairs, 62, 62, Technique::AlignedPairExclusion},
    {ChainKind::Simple, 65, kAnyLength, Technique::ForcingChain},
    {Rung::Trials(), 75, kHardestTrial, Technique::Trial, kMarks},
    {findAlignedTriples, 75, 75, Technique::AlignedTripleExclusion, kHouses},
    {ChainKind::Nishio, 75, kAnyLength, Technique::Nishio, kHouses},
    {ChainKind::Multiple, 80, kAnyLength, Technique::RegionChain, kHouses},
    {ChainKind::Dynamic, 85, kAnyLength, Technique::DynamicChain, kHouses},
    {ChainKind::WithPatterns, 90, kAnyLength, Technique::DynamicChainPlus, kHouses},
    {ChainKind::WithSimple, 95, kAnyLength, Technique::NestedChain, kHouses},
    {ChainKind::WithMultiple, 100, kAnyLength, Technique::NestedChain, kHouses},
    {ChainKind::WithDynamic, 105, kAnyLength, Technique::NestedChain, kHouses},
    {ChainKind::WithNested, 110, kAnyLength, Technique::NestedChain, kHouses},
});

template <bool kHasMarks>
constexpr auto kLadder = [] {
  constexpr Rung::Rules kLeftOut = kHasMarks ? kHouses : kMarks;
  std::array<Rung, kRungs.size() - std::ranges::count(kRungs, kLeftOut, &Rung::rules)> rungs;
  std::ranges::copy_if(kRungs, rungs.begin(), [](const Rung& rung) { return rung.rules != kLeftOut; });
  return rungs;
}();

/// Whether its eliminations leave a digit one place in a house.
bool uncoversSingle(const Position& position, const Step& step) {
  for (const Digit digit : kDigits) {
    const CellSet left = position.places(digit) - step.eliminations[digit];
    for (const Cell cell : step.eliminations[digit]) {
      for (const HouseMap::HousePlace where : position.map().housesOf(cell)) {
        if (!(left & position.map().cellsOf(where.house)).hasSeveral()) return true;
      }
    }
  }
  return false;
}

/// Marks offer many steps, of which most lead nowhere. One that fills a cell is best, or else one that lets
/// the next step do so.
std::optional<Step> findMostUseful(Finder find, const Position& position, const Changes& changes) {
  std::optional<Step> best;
  bool isUseful = false;
  find(position, changes, [&](Step& step) {
    if (step.fails || (isUseful && !step.placement)) return false;
    isUseful = step.placement || uncoversSingle(position, step);
    if (isUseful || !best) best = step;
    return step.placement.has_value();
  });
  return best;
}

/// One round of the singles that rate `ceiling` or less, in the houses that have a cell in `changed`.
void placeSingles(Position& position, int ceiling, CellSet changed) {
  const HouseMap& map = position.map();
  CellSet lone = position.cellsWith(1, 1);
  if (ceiling < leastRatingOf(Technique::NakedSingle))
    lone &= map.deductions() != nullptr && ceiling > 10 ? map.deductions()->markedCells() : CellSet();
  for (const Cell cell : lone) position.place({cell, position[cell].lowest()});

  for (const HouseMap::Entry& house : map.houses()) {
    const CellSet open = house.house.cells & position.open();
    const int rating = !open.hasSeveral() ? 10 : house.kind == HouseMap::Kind::Box ? 12 : 15;
    if (rating > ceiling || open.empty() || !house.house.cells.meets(changed)) continue;
    for (const Digit digit : position.hiddenSinglesIn(house))
      position.place({(position.places(digit) & open).first(), digit});
  }
}

/// What has been lost since `before`, which is brought up to date.
Changes takeChanges(const Position& position, PerDigit<CellSet>& before) {
  Changes latest{{}, {}};
  for (const Digit digit : kDigits) {
    const CellSet lost = std::exchange(before[digit], position.places(digit)) - position.places(digit);
    latest.cells |= lost;
    latest.digits |= lost.empty() ? DigitSet() : DigitSet::of(digit);
  }
  return latest;
}

}  // namespace

std::span<const Rung> ladderFor(bool hasMarks) {
  if (hasMarks) return kLadder<true>;
  return kLadder<false>;
}

StepFinder::StepFinder(const HouseMap& map, Options options)
    : ladder_(ladderFor(map.deductions() != nullptr)),
      options_(std::move(options)),
      trials_(options_.mostTrialSteps, options_.wantsProofs) {
  static_assert(std::max(kLadder<true>.size(), kLadder<false>.size()) < kMostRungs);
}

std::optional<Step> StepFinder::findStep(const Position& position, int ceiling) {
  std::optional<Step> easiest;
  const StepSink takeFirst = [&](Step& step) {
    easiest = std::move(step);
    return true;
  };
  pending_[0].add(takeChanges(position, places_));
  for (std::size_t index = 0; index < ladder_.size() && ladder_[index].least <= ceiling && !easiest;
       ++index) {
    const Rung& rung = ladder_[index];
    changes_[index].add(pending_[index]);
    pending_[index + 1].add(std::exchange(pending_[index], {{}, {}}));
    if (const Finder* find = std::get_if<Finder>(&rung.find)) {
      if (rung.rules == kMarks) {
        easiest = findMostUseful(*find, position, changes_[index]);
      } else if (options_.isUnique || (rung.last != Technique::UniqueLoop && rung.last != Technique::Bug)) {
        (*find)(position, changes_[index], takeFirst);
      }
      if (!easiest) changes_[index] = {{}, {}};
    } else if (const ChainKind* kind = std::get_if<ChainKind>(&rung.find)) {
      if (*kind == ChainKind::Simple) lookForChains(position);
      easiest = chains_->findEasiest(*kind, options_.wantsProofs);
    } else {
      easiest = trials_.findEasiest(position, options_.stop);
    }
  }
  return easiest;
}

bool StepFinder::fill(Position& position, int ceiling, CellSet goal) {
  const StepSink apply = [&](Step& step) {
    position.apply(step);
    return !position.open().meets(goal);
  };
  const bool hasMarks =
      position.map().deductions() != nullptr && ceiling >= leastRatingOf(Technique::SeenDigit);
  // What each kind of step has yet to look at: singles, the quickest steps by marks, and the others.
  std::array<CellSet, 3> changed = {CellSet::all(), CellSet::all(), CellSet::all()};
  for (PerDigit<CellSet> before = position.places(); position.open().meets(goal);) {
    if (!changed[0].empty()) {
      placeSingles(position, ceiling, std::exchange(changed[0], {}));
    } else if (hasMarks && !changed[1].empty()) {
      findSeenDigits(position, {changed[1]}, apply);
      findDeductions(position, std::exchange(changed[1], {}), {0, std::min(ceiling, 14)}, apply);
    } else if (hasMarks && ceiling > 14 && !changed[2].empty()) {
      findDeductions(position, std::exchange(changed[2], {}), {15, ceiling}, apply);
    } else {
      const std::optional<Step> step = ceiling > 16 ? findStep(position, ceiling) : std::nullopt;
      if (!step || step->rating > ceiling) return false;
      position.apply(*step);
    }
    const CellSet latest = takeChanges(position, before).cells;
    for (CellSet& cells : changed) cells |= latest;
  }
  return true;
}

bool StepFinder::hasNoHarderStep(const Position& position, int rating) {
  constexpr int kLeastForcingChain = 70;
  if (rating < kLeastForcingChain || position.map().deductions() != nullptr) return false;
  int claims = 2;
  for (const Cell cell : position.open()) claims += 2 * position[cell].size();
  if (ChainCost::ratingOf(leastRatingOf(Technique::DynamicChain), claims) <= rating)
    return isSolvedByTrials(position);
  return chains_->solvesBySimpleChains(GroupState(position),
                                       ChainCost::mostLinksFor(rating - kLeastForcingChain));
}

void StepFinder::lookForChains(const Position& position) {
  const GroupState state(position);
  if (chains_ == nullptr) {
    // Setting it up takes longer than rating most puzzles.
    thread_local const auto kFinder = std::make_unique<ChainFinder>(state);
    chains_ = kFinder.get();
    chains_->forget();
  }
  chains_->look(state, options_.stop);
}

}  // namespace sudoku
