#include "engine/logic/ladder.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>
#include <variant>

#include "engine/core/preconditions.hpp"
#include "engine/logic/chains/chain_finder.hpp"
#include "engine/logic/depth.hpp"
#include "engine/solver/rule_solver.hpp"

namespace sudoku {
namespace {

struct Rung {
  std::variant<Finder, ChainKind> find;
  /// The lowest and the highest rating of its steps, in tenths.
  int least;
  int most;
  /// The last of its techniques, whose enumeration is in the same order.
  Technique last;
};

constexpr int kAnyLength = kHighestRating;

/// The order and the ratings are those of Sudoku Explainer 1.2.1, by Nicolas Juillerat.
constexpr auto kLadder = std::to_array<Rung>({
    {findFullHouses, 10, 10, Technique::FullHouse},
    {findHiddenSingles, 12, 15, Technique::HiddenSingle},
    {findDirectLockedCandidates, 17, 19, Technique::DirectClaiming},
    {findDirectHiddenSubsets<2>, 20, 20, Technique::DirectHiddenPair},
    {findNakedSingles, 23, 23, Technique::NakedSingle},
    {findDirectHiddenSubsets<3>, 25, 25, Technique::DirectHiddenTriple},
    {findLockedCandidates, 26, 28, Technique::Claiming},
    {findNakedSubsets<2>, 30, 30, Technique::NakedPair},
    {findFish<2>, 32, 32, Technique::XWing},
    {findHiddenSubsets<2>, 34, 34, Technique::HiddenPair},
    {findNakedSubsets<3>, 36, 36, Technique::NakedTriple},
    {findFish<3>, 38, 38, Technique::Swordfish},
    {findHiddenSubsets<3>, 40, 40, Technique::HiddenTriple},
    {findXyWings, 42, 42, Technique::XyWing},
    {findXyzWings, 44, 44, Technique::XyzWing},
    {findUniqueLoops, 45, 53, Technique::UniqueLoop},
    {findNakedSubsets<4>, 50, 50, Technique::NakedQuad},
    {findFish<4>, 52, 52, Technique::Jellyfish},
    {findHiddenSubsets<4>, 54, 54, Technique::HiddenQuad},
    {findBugs, 56, 62, Technique::Bug},
    {findAlignedPairs, 62, 62, Technique::AlignedPairExclusion},
    {ChainKind::Simple, 65, kAnyLength, Technique::ForcingChain},
    {findAlignedTriples, 75, 75, Technique::AlignedTripleExclusion},
    {ChainKind::Nishio, 75, kAnyLength, Technique::Nishio},
    {ChainKind::Multiple, 80, kAnyLength, Technique::RegionChain},
    {ChainKind::Dynamic, 85, kAnyLength, Technique::DynamicChain},
    {ChainKind::WithPatterns, 90, kAnyLength, Technique::DynamicChainPlus},
    {ChainKind::WithSimple, 95, kAnyLength, Technique::NestedChain},
    {ChainKind::WithMultiple, 100, kAnyLength, Technique::NestedChain},
    {ChainKind::WithDynamic, 105, kAnyLength, Technique::NestedChain},
    {ChainKind::WithNested, 110, kAnyLength, Technique::NestedChain},
});

constexpr int kLeastNested = leastRatingOf(Technique::NestedChain);

const Rung& rungOf(Technique technique) {
  return *std::ranges::find_if(kLadder, [&](const Rung& rung) { return technique <= rung.last; });
}

const Difficulty& levelOf(const Rating& rating) {
  const int least = std::min(rating.tenths + (rating.isLowerBound ? 1 : 0), kHighestRating);
  return *std::ranges::find_if(kDifficulties, [&](const Difficulty& level) { return least <= level.most; });
}

/// Takes one puzzle up the ladder, step after step.
class Climb {
 public:
  explicit Climb(bool wantsProofs, std::stop_token stop = {})
      : wantsProofs_(wantsProofs), stop_(std::move(stop)) {}

  std::optional<Step> findStep(const Position& position, int ceiling) {
    std::optional<Step> easiest;
    const StepSink takeFirst = [&](Step& step) {
      easiest = std::move(step);
      return true;
    };
    takeNews(position);
    for (std::size_t index = 0; index < kLadder.size() && kLadder[index].least <= ceiling && !easiest;
         ++index) {
      if (const Finder* find = std::get_if<Finder>(&kLadder[index].find)) {
        if (!(*find)(position, news_[index], takeFirst)) news_[index] = {{}, {}};
      } else if (const ChainKind* kind = std::get_if<ChainKind>(&kLadder[index].find)) {
        if (*kind == ChainKind::Simple) lookForChains(position);
        easiest = chains_->findEasiest(*kind, wantsProofs_);
      }
    }
    return easiest;
  }

  /// Whether no step to come can rate above `rating`; only after a chain, and without singles. A chain only
  /// gets shorter as candidates go, so what short ones solve, the ladder has a short one for at every step.
  /// And what trials solve, it has a dynamic chain for, which names no claim twice.
  bool isPastItsPeak(const Position& position, int rating) {
    constexpr int kLeastForcingChain = 70;
    if (rating < kLeastForcingChain) return false;
    int claims = 2;
    for (const Cell cell : position.open()) claims += 2 * position[cell].size();
    if (ChainCost::ratingOf(leastRatingOf(Technique::DynamicChain), claims) <= rating)
      return isSolvedByTrials(position);
    return chains_->solvesBySimpleChains(GroupState(position),
                                         ChainCost::mostLinksFor(rating - kLeastForcingChain));
  }

 private:
  void takeNews(const Position& position) {
    News latest{{}, {}};
    for (const Digit digit : kDigits) {
      const CellSet lost = std::exchange(places_[digit], position.places(digit)) - position.places(digit);
      latest.cells |= lost;
      latest.digits |= lost.empty() ? DigitSet() : DigitSet::of(digit);
    }
    for (News& news : news_) news = {news.cells | latest.cells, news.digits | latest.digits};
  }

  void lookForChains(const Position& position) {
    const GroupState state(position);
    if (chains_ == nullptr) {
      // Setting it up takes longer than rating most puzzles.
      thread_local const auto kFinder = std::make_unique<ChainFinder>(state);
      chains_ = kFinder.get();
      chains_->forget();
    }
    chains_->look(state, stop_);
  }

  bool wantsProofs_;
  std::stop_token stop_;
  ChainFinder* chains_ = nullptr;
  PerDigit<CellSet> places_{};
  /// For each rung.
  std::array<News, kLadder.size()> news_{};
};

/// Returns false if it has to stop short.
bool climb(Position position, const Inquiry& inquiry, Assessment& assessment) {
  using Extent = Inquiry::Extent;
  Climb ladder(static_cast<bool>(inquiry.observe), inquiry.stop);
  const bool isCapped = inquiry.ceiling < kHighestRating;
  const bool isHurried = inquiry.isInHurry && inquiry.ceiling >= kLeastNested;
  Rating& rating = assessment.rating;
  for (bool isFirst = true, hasPlaced = false; !position.open().empty(); isFirst = false) {
    const std::optional<Step> step =
        ladder.findStep(position, isHurried ? kLeastNested - 1 : inquiry.ceiling);
    if (!step && isHurried) return false;
    const bool isBeyond = !step || (isCapped && step->rating > inquiry.ceiling);
    if (isBeyond)
      rating = {isCapped ? inquiry.ceiling : std::max(rating.tenths, kLadder.back().least), true, "beyond"};
    if (!isBeyond && step->rating > rating.tenths) rating = {step->rating, false, nameOf(step->technique)};
    if (isFirst) assessment.diamond = rating;
    if (!hasPlaced) assessment.pearl = rating;
    if (isBeyond) break;

    assessment.techniques.set(static_cast<std::size_t>(step->technique));
    if (inquiry.observe) inquiry.observe(position, *step);
    position.apply(*step);
    hasPlaced |= step->placement.has_value();
    if (inquiry.extent == Extent::FirstStep || (inquiry.extent == Extent::FirstPlacement && hasPlaced)) break;
    if (inquiry.extent != Extent::Rating || !hasPlaced) continue;
    // Once singles cannot raise the rating, it does not matter in which order they come.
    const int known = std::max(rating.tenths, inquiry.floor - 1);
    if (known >= leastRatingOf(Technique::NakedSingle)) position.fillSingles();
    // Until a step has been about as hard as the hardest, the answer would be the same as before.
    const bool isWorthAsking = step->technique >= Technique::Cycle && step->rating >= std::min(known, 75);
    if (isWorthAsking && ladder.isPastItsPeak(position, known)) break;
  }
  return true;
}

}  // namespace

std::optional<Step> findEasiestStep(const Position& position, int ceiling) {
  return Climb(true).findStep(position, ceiling);
}

Assessment assess(const HouseMap& map, const Grid& puzzle, const Inquiry& inquiry) {
  Assessment assessment;
  try {
    assessment.isMissing = !climb(Position(map, puzzle), inquiry, assessment);
  } catch (const SearchStopped&) {
    assessment.isMissing = true;
  }
  return assessment;
}

std::string_view describeDifficulty(const Rating& rating) {
  return rating.isLowerBound ? levelOf(rating).orHarder : levelOf(rating).name;
}

Finder finderOf(Technique technique) {
  const Finder* find = std::get_if<Finder>(&rungOf(technique).find);
  return find != nullptr ? *find : nullptr;
}

std::optional<Technique> findTechniqueRated(int least, int most) {
  const auto* found = std::ranges::find_if(
      kLadder, [&](const Rung& rung) { return rung.least <= most && rung.most >= least; });
  if (found == kLadder.end()) return std::nullopt;
  // No rung has more than two techniques with ratings of their own.
  return leastRatingOf(found->last) <= most ? found->last : Technique(static_cast<int>(found->last) - 1);
}

void requireOnlyHouses(const Constraints& constraints) {
  if (constraints.beyondHouses().empty()) return;
  throw std::invalid_argument("the techniques and their ratings do not cover the rule " +
                              std::string(constraints.beyondHouses().front()->name()));
}

std::string Rating::toString() const {
  return std::to_string(tenths / 10) + '.' + std::to_string(tenths % 10) + (isLowerBound ? "+" : "");
}

std::string_view Rating::difficulty() const { return levelOf(*this).name; }

std::optional<Rating> rate(const Grid& puzzle, const RuleSet& rules) {
  requireDigits(puzzle);
  const ValidationEngine engine = makeEngine(rules);
  const RuleSolver solver(engine);
  requireOnlyHouses(solver.constraints());
  const SearchResult result = solver.search(Candidates::of(puzzle), {.solutions = 2});
  if (result.count != 1 || result.gaveUp) return std::nullopt;
  return assess(HouseMap(solver.constraints()), puzzle).rating;
}

}  // namespace sudoku
