#include "engine/logic/mark_trials.hpp"

#include <algorithm>

#include "engine/logic/chains/chain_finder.hpp"
#include "engine/logic/finders.hpp"
#include "engine/logic/marks/mark_steps.hpp"
#include "engine/logic/wording.hpp"

namespace sudoku {
namespace {

int ratingOfTrial(int length) {
  return std::min(ChainCost::ratingOf(leastRatingOf(Technique::Trial), 2 * length), kHardestTrial);
}

/// What follows from one assumption.
class Trial {
 public:
  Trial(const Position& start, Candidate assumed, bool wantsProofs)
      : position_(start), wantsProofs_(wantsProofs) {
    Step assumption{.placement = assumed};
    take(assumption);
    while (!hasFailed_ && takeSteps()) {
    }
  }

  bool hasFailed() const { return hasFailed_; }
  const Position& end() const { return position_; }
  int stepCount() const { return static_cast<int>(events_.size()); }

  /// The steps on which the last one rests, in their order.
  std::vector<int> findNeeded() const {
    std::vector<int> needed;
    PerDigit<CellSet> wanted{};
    for (int index = stepCount() - 1; index >= 0; --index) {
      const Event& event = events_[index];
      const bool isWanted = std::ranges::any_of(
          kDigits, [&](Digit digit) { return event.removed[digit].meets(wanted[digit]); });
      if (!needed.empty() && index > 0 && !isWanted) continue;
      needed.push_back(index);
      for (const Digit digit : event.readDigits) wanted[digit] |= event.readCells;
    }
    std::ranges::reverse(needed);
    return needed;
  }

  /// A link for each of those. That of a step with several eliminations names the first.
  Chain prove() const {
    const std::vector<int> needed = findNeeded();
    Chain chain;
    for (const int index : needed) {
      const Step& step = steps_[index];
      Link link{chain.empty() ? Candidate() : chain[0].candidate};
      for (const Digit digit : kDigits) {
        if (step.eliminations[digit].empty()) continue;
        link.candidate = {step.eliminations[digit].first(), digit};
        break;
      }
      if (step.placement) link = {*step.placement, true};
      for (int cause = 0; cause < std::ssize(chain); ++cause) {
        if (events_[index].restsOn(events_[needed[cause]])) link.causes.push_back(cause);
      }
      if (index > 0) link.step = std::make_shared<const Step>(step);
      chain.push_back(std::move(link));
    }
    return chain;
  }

 private:
  /// A step, as the candidates that it has removed, and those whose absence it may have used.
  struct Event {
    PerDigit<CellSet> removed;
    CellSet readCells;
    DigitSet readDigits;

    bool restsOn(const Event& other) const {
      return std::ranges::any_of(kDigits, [&](Digit digit) {
        return readDigits.contains(digit) && other.removed[digit].meets(readCells);
      });
    }
  };

  /// The kinds of steps, the easiest first. Each keeps the cells that have changed since it last found
  /// nothing.
  enum Stage { kDeadEnds, kEasyMarks, kHiddenSingles, kOtherMarks, kStages };

  /// Returns whether there were any.
  bool takeSteps() {
    const StepSink takeOne = [&](Step& step) { return take(step), true; };
    // A pruner must not meet a cell without a digit.
    const StepSink takeAll = [&](Step& step) { return take(step), hasFailed_ || !emptyCells().empty(); };
    const auto takeChangesFor = [&](Stage stage) { return std::exchange(changed_[stage], {}); };
    const std::size_t before = events_.size();
    if (findDeadEnd(takeChangesFor(kDeadEnds), takeOne) || findNakedSingles(position_, {}, takeOne))
      return true;
    findDeductions(position_, takeChangesFor(kEasyMarks), {0, 14}, takeAll);
    if (events_.size() > before || findHiddenSingles(position_, {changed_[kHiddenSingles]}, takeOne))
      return true;
    takeChangesFor(kHiddenSingles);
    findDeductions(position_, takeChangesFor(kOtherMarks), {15, 31}, takeAll);
    return events_.size() > before;
  }

  CellSet emptyCells() const { return position_.open() - position_.cellsWith(1, 9); }

  /// A cell without a digit, or a digit without a place in a house.
  bool findDeadEnd(CellSet changed, const StepSink& sink) const {
    if (const CellSet empty = emptyCells(); !empty.empty()) {
      Step step{.technique = Technique::NakedSingle, .pattern = {{empty.first()}}, .fails = true};
      return sink(step);
    }
    for (HouseId house = 0; house < position_.map().size(); ++house) {
      const HouseMap::Entry& entry = position_.map().houses()[house];
      if (!entry.house.cells.meets(changed)) continue;
      const DigitSet missing = position_.impossibleIn(entry);
      if (missing.empty()) continue;
      Step step{.technique = Technique::HiddenSingle,
                .pattern = {{}, DigitSet::of(missing.lowest()), {house}},
                .fails = true};
      return sink(step);
    }
    return false;
  }

  void take(Step& step) {
    const bool isHidden = step.technique == Technique::HiddenSingle;
    Event event{position_.places(),
                isHidden ? position_.map().cellsOf(step.pattern.houses[0]) : step.pattern.cells,
                isHidden ? step.pattern.digits : DigitSet::all()};
    if (wantsProofs_) {
      step.rating = std::max(step.rating, leastRatingOf(step.technique));
      if (!events_.empty())
        step.reason = std::make_shared<const std::string>(describeReason(position_, step));
      steps_.push_back(step);
    }
    position_.apply(step);
    CellSet changed;
    for (const Digit digit : kDigits) changed |= event.removed[digit] -= position_.places(digit);
    for (CellSet& cells : changed_) cells |= changed;
    events_.push_back(event);
    hasFailed_ = step.fails;
    // At once, so that two cells that see each other never get the same digit.
    if (step.placement)
      findSeenDigits(position_, {{step.placement->cell}}, [&](Step& seen) { return take(seen), true; });
  }

  Position position_;
  bool wantsProofs_;
  bool hasFailed_ = false;
  std::vector<Event> events_;
  /// One for each event, if proofs are wanted.
  std::vector<Step> steps_;
  std::array<CellSet, kStages> changed_{};
};

}  // namespace

void MarkTrials::tryAll(const Position& position, const std::stop_token& stop) {
  PerDigit<CellSet> untried = position.places();
  for (const Cell cell : position.open()) {
    for (const Digit digit : position[cell]) {
      if (!untried[digit].contains(cell)) continue;
      if (stop.stop_requested()) throw SearchStopped();
      const Trial trial(position, {cell, digit}, false);
      stepsLeft_ -= trial.stepCount();
      if (hasGivenUp()) return refuted_.clear();
      if (trial.hasFailed()) refuted_.push_back({static_cast<int>(trial.findNeeded().size()), {cell, digit}});
      // What follows from a trial that does not fail cannot fail either.
      for (const Cell filled : trial.hasFailed() ? CellSet() : position.open() - trial.end().open())
        untried[trial.end().grid()[filled]].erase(filled);
    }
  }
  std::ranges::stable_sort(refuted_, {}, &Refuted::length);
  std::ranges::reverse(refuted_);
}

std::optional<Step> MarkTrials::findEasiest(const Position& position, const std::stop_token& stop) {
  for (const bool isFresh : {false, true}) {
    if (isFresh) tryAll(position, stop);
    if (isFresh && !refuted_.empty()) hardest_ = std::max(hardest_, ratingOfTrial(refuted_.back().length));
    while (!refuted_.empty() && ratingOfTrial(refuted_.back().length) <= hardest_) {
      const auto [cell, digit] = refuted_.back().candidate;
      refuted_.pop_back();
      if (!position[cell].contains(digit)) continue;
      const Trial trial(position, {cell, digit}, wantsProofs_);
      Step step{Technique::Trial,
                ratingOfTrial(static_cast<int>(trial.findNeeded().size())),
                {{cell}, DigitSet::of(digit)}};
      if (!trial.hasFailed() || step.rating > hardest_) continue;
      step.eliminations[digit] = {cell};
      if (wantsProofs_) step.chains = {trial.prove()};
      return step;
    }
    refuted_.clear();
  }
  return std::nullopt;
}

}  // namespace sudoku
