#include "engine/solver/rule_solver.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "engine/constraints/classic.hpp"
#include "engine/constraints/search_state.hpp"
#include "engine/core/once.hpp"
#include "engine/core/preconditions.hpp"
#include "engine/solver/failure_weights.hpp"

namespace sudoku {

/// One depth-first search. It branches where failures have been most frequent, and starts afresh from time
/// to time, so that what it has learned also shapes the first guesses.
class RuleSearch {
 public:
  RuleSearch(const RuleSolver& solver, const SearchLimits& limits, const RuleSolver::Outputs& outputs,
             const Grid* guide)
      : solver_(solver), limits_(limits), outputs_(outputs), guide_(guide), weights_(solver.firstWeights_) {}

  SearchResult run(const Candidates& start) {
    SearchState root;
    if (!setUp(root, start) || !propagate(root)) return result_;
    for (restartAfter_ = kFirstRestart;; restartAfter_ *= kRestartGrowth) {
      result_.count = 0;
      if (outputs_.all != nullptr) outputs_.all->clear();
      guessesAtRestart_ = result_.guesses;
      shareDone_ = 0;
      if (explore(root, 1) != Flow::Restart) return result_;
    }
  }

 private:
  enum class Flow { Continue, Restart, Stop };

  static constexpr std::uint64_t kFirstRestart = 256;
  static constexpr std::uint64_t kRestartGrowth = 8;

  bool setUp(SearchState& state, const Candidates& given) const {
    Candidates start = given;
    start.keepOnly(solver_.constraints_.allowed());
    for (const std::uint64_t houses : solver_.housesOf_) {
      for (std::uint64_t& open : state.openHouses_) open |= houses;
    }
    return std::ranges::all_of(kCells, [&](Cell cell) { return state.keep(cell, start[cell]); });
  }

  /// `share` is what part of the whole tree this is, if every guess halves it.
  Flow explore(SearchState state, float share) {
    while (!state.open_.empty()) {
      if (const Flow flow = spendGuess(); flow != Flow::Continue) return flow;
      const Candidate guess = choose(state);
      const auto [cell, digit] = guess;

      share /= 2;
      const float doneBefore = shareDone_;
      SearchState guessed = state;
      if (follow(guessed, guess, DigitSet::of(digit))) {
        const Flow flow = explore(guessed, share);
        if (flow == Flow::Stop && outputs_.open != nullptr && !result_.gaveUp) leaveOpen(state, cell, digit);
        if (flow != Flow::Continue) return flow;
      }
      shareDone_ = doneBefore + share;
      if (!follow(state, guess, state[cell] - digit)) return Flow::Continue;
    }
    if (result_.count++ == 0 && outputs_.first != nullptr) *outputs_.first = state.decidedCells();
    if (outputs_.all != nullptr) outputs_.all->push_back(state.decidedCells());
    // Finding again what a restart forgot is no progress.
    if (result_.count > mostFound_) {
      mostFound_ = result_.count;
      guessesAtLastSolution_ = result_.guesses;
    }
    return result_.count == limits_.solutions ? Flow::Stop : Flow::Continue;
  }

  void leaveOpen(const SearchState& state, Cell guessed, Digit digit) const {
    Candidates& branch = outputs_.open->emplace_back();
    for (const Cell cell : kCells) branch.set(cell, state[cell]);
    branch.set(guessed, state[guessed] - digit);
  }

  Flow spendGuess() {
    if (result_.guesses - guessesAtLastSolution_ >= limits_.guesses || limits_.stop.stop_requested()) {
      result_.gaveUp = true;
      return Flow::Stop;
    }
    if (isRestartDue()) return Flow::Restart;
    ++result_.guesses;
    return Flow::Continue;
  }

  /// A restart repeats all the work so far, so it waits until most of that work has been fruitless. After the
  /// first, the end must also be far off.
  bool isRestartDue() const {
    const std::uint64_t fruitless = result_.guesses - std::max(guessesAtRestart_, guessesAtLastSolution_);
    return fruitless >= restartAfter_ && 2 * fruitless > result_.guesses - guessesAtRestart_ &&
           (restartAfter_ == kFirstRestart || shareDone_ < 0.01F);
  }

  Candidate choose(const SearchState& state) const {
    if (guide_ == nullptr && restartAfter_ > kFirstRestart)
      return weights_.heaviestCandidate(state, solver_.houses_, state.pairedHouses_);
    const Cell cell = weights_.heaviestCell(state, state.open_);
    return {cell, state[cell].nextFrom(guide_ != nullptr ? (*guide_)[cell] : Digit{1})};
  }

  /// Takes one of the two branches of a guess, and learns from it if it fails.
  bool follow(SearchState& state, Candidate guess, DigitSet kept) {
    const CellSet open = state.open_;
    if (state.keep(guess.cell, kept) && propagate(state)) return true;
    weights_.add(guess, open - state.open_, std::exchange(stuck_, {}), state);
    return false;
  }

  bool fail(CellSet culprits) {
    stuck_ = culprits;
    return false;
  }

  /// Deduces until nothing changes, always with the cheapest means that has work left.
  bool propagate(SearchState& state) {
    while (true) {
      if (!placeSingles(state)) return false;
      if (!state.changedCells_.empty() && !solver_.pruners_.empty()) {
        if (!runPruners(state)) return false;
      } else if (!state.changedDigits_.empty()) {
        for (const Digit digit : state.changedDigits_) {
          if (!checkHouses(state, digit) || !placeSingles(state)) return false;
        }
      } else {
        if (!askUndeclaredRules(state)) return false;
        if (state.changedDigits_.empty()) return true;
      }
    }
  }

  bool placeSingles(SearchState& state) {
    while (!state.newSingles_.empty()) {
      const Cell cell = state.newSingles_.first();
      const Digit digit = state[cell].lowest();
      state.newSingles_ = state.newSingles_.withoutFirst();
      state.open_.erase(cell);
      state.openHouses_[digit] &= ~solver_.housesOf_[cell];
      state.pairedHouses_[digit] &= ~solver_.housesOf_[cell];
      if (!state.remove(solver_.constraints_.peers(cell), digit)) return fail({cell});
    }
    return true;
  }

  /// Hidden singles and locked pairs, in the houses where `digit` has lost a place.
  bool checkHouses(SearchState& state, Digit digit) {
    state.changedDigits_ -= DigitSet::of(digit);
    std::uint64_t touched = 0;
    for (const Cell cell : std::exchange(state.lostPlaces_[digit], {})) touched |= solver_.housesOf_[cell];
    for (std::uint64_t open = state.openHouses_[digit] & touched; open != 0; open &= open - 1) {
      const CellSet house = solver_.houses_[std::countr_zero(open)];
      const CellSet places = house & state.places(digit);
      if (places.empty()) return fail(house & state.open_);
      if (!places.hasSeveral()) {
        if (!state.keep(places.first(), DigitSet::of(digit))) return fail(places);
      } else if (!places.withoutFirst().hasSeveral()) {
        state.pairedHouses_[digit] |= open & -open;
        if (!state.remove(solver_.constraints_.commonPeers(places), digit)) return fail(places);
      }
    }
    return true;
  }

  bool runPruners(SearchState& state) {
    const CellSet changed = std::exchange(state.changedCells_, {});
    for (std::size_t word = 0; word < solver_.prunersOf_.size(); ++word) {
      std::uint64_t due = 0;
      for (const Cell cell : changed) due |= solver_.prunersOf_[word][cell];
      for (; due != 0; due &= due - 1) {
        const Pruner& pruner = *solver_.pruners_[64 * word + std::countr_zero(due)];
        if (!pruner.prune(state)) return fail(pruner.scope() & state.open_);
        if (!placeSingles(state)) return false;
      }
    }
    return true;
  }

  bool askUndeclaredRules(SearchState& state) {
    for (const Validator* rule : solver_.constraints_.undeclared()) {
      if (const CellSet culprits = state.keepAcceptedBy(*rule); !culprits.empty()) return fail(culprits);
    }
    return true;
  }

  CellSet stuck_;
  const RuleSolver& solver_;
  const SearchLimits& limits_;
  RuleSolver::Outputs outputs_;
  const Grid* guide_;

  SearchResult result_;
  std::uint64_t mostFound_ = 0;
  std::uint64_t guessesAtLastSolution_ = 0;
  std::uint64_t guessesAtRestart_ = 0;
  std::uint64_t restartAfter_ = 0;
  float shareDone_ = 0;
  FailureWeights weights_;
};

RuleSolver::RuleSolver(const ValidationEngine& engine)
    : constraints_(engine), houses_(constraints_.listAllHouses()), pruners_(constraints_.makePruners()) {
  if (LaneRules::fit(constraints_)) laneRules_.emplace(constraints_);
  houses_.resize(std::min<std::size_t>(houses_.size(), 64));
  for (std::size_t i = 0; i < houses_.size(); ++i) {
    for (const Cell cell : houses_[i]) housesOf_[cell] |= std::uint64_t{1} << i;
  }
  prunersOf_.resize((pruners_.size() + 63) / 64);
  firstWeights_.fill(1);
  for (std::size_t i = 0; i < pruners_.size(); ++i) {
    const CellSet scope = pruners_[i]->scope();
    const float weight = 100 / static_cast<float>(scope.size() * scope.size());
    for (const Cell cell : scope) {
      prunersOf_[i / 64][cell] |= std::uint64_t{1} << i % 64;
      firstWeights_[cell] += weight;
    }
  }
}

SearchResult RuleSolver::search(const Candidates& start, const SearchLimits& limits, const Outputs& outputs,
                                const Grid* guide) const {
  return RuleSearch(*this, limits, outputs, guide).run(start);
}

const RuleSolver& classicRuleSolver() {
  return makeOnce([] { return RuleSolver(makeOnce([] { return makeClassicEngine(); })); });
}

SearchResult solve(const Grid& puzzle, const ValidationEngine& rules, const SearchLimits& limits,
                   Grid* solution) {
  requireSolutionLimit(limits.solutions);
  requireDigits(puzzle);
  return RuleSolver(rules).search(Candidates::of(puzzle), limits, solution);
}

}  // namespace sudoku
