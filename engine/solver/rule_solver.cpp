#include "engine/solver/rule_solver.hpp"

#include <algorithm>
#include <bit>
#include <stdexcept>
#include <utility>

#include "engine/constraints/classic.hpp"
#include "engine/constraints/search_state.hpp"
#include "engine/core/grid_text.hpp"

namespace sudoku {

/// One depth-first search. It branches where failures have been most frequent, and starts afresh from time
/// to time, so that what it has learned also shapes the first guesses.
class RuleSearch {
 public:
  RuleSearch(const RuleSolver& solver, const SearchLimits& limits, const RuleSolver::Findings& findings,
             const Grid* guide)
      : solver_(solver),
        limits_(limits),
        findings_(findings),
        guide_(guide),
        weights_(solver.firstWeights_) {}

  SearchResult run(const Candidates& start) {
    SearchState root;
    if (!setUp(root, start) || !propagate(root)) return result_;
    for (restartAfter_ = kFirstRestart;; restartAfter_ *= kRestartGrowth) {
      result_.count = 0;
      if (findings_.all != nullptr) findings_.all->clear();
      guessesAtRestart_ = result_.guesses;
      if (explore(root) != Flow::Restart) return result_;
    }
  }

 private:
  enum class Flow { Continue, Restart, Stop };

  static constexpr std::uint64_t kFirstRestart = 256;
  static constexpr std::uint64_t kRestartGrowth = 8;
  /// Each failure counts this much more than the one before, so that old ones fade.
  static constexpr float kWeightGrowth = 1.002F;

  bool setUp(SearchState& state, const Candidates& given) const {
    Candidates start = given;
    start.keepOnly(solver_.constraints_.allowed());
    for (const std::uint64_t houses : solver_.housesOf_) {
      for (std::uint64_t& open : state.openHouses_) open |= houses;
    }
    return std::ranges::all_of(kCells, [&](Cell cell) { return state.keep(cell, start[cell]); });
  }

  Flow explore(SearchState state) {
    while (!state.open_.empty()) {
      if (const Flow flow = spendGuess(); flow != Flow::Continue) return flow;
      const Cell cell = chooseCell(state);
      const Digit digit = state[cell].nextFrom(guide_ != nullptr ? (*guide_)[cell] : Digit{1});

      SearchState guessed = state;
      if (guessed.keep(cell, DigitSet::of(digit)) && propagate(guessed)) {
        const Flow flow = explore(guessed);
        if (flow == Flow::Stop && findings_.open != nullptr && !result_.gaveUp) leaveOpen(state, cell, digit);
        if (flow != Flow::Continue) return flow;
      } else {
        learnFromFailure(cell);
      }
      if (!state.keep(cell, state[cell] - digit) || !propagate(state)) {
        learnFromFailure(cell);
        return Flow::Continue;
      }
    }
    if (result_.count++ == 0 && findings_.first != nullptr) *findings_.first = decidedCells(state);
    if (findings_.all != nullptr) findings_.all->push_back(decidedCells(state));
    // Finding again what a restart forgot is no progress.
    if (result_.count > mostFound_) {
      mostFound_ = result_.count;
      guessesAtLastSolution_ = result_.guesses;
    }
    return result_.count == limits_.solutions ? Flow::Stop : Flow::Continue;
  }

  void leaveOpen(const SearchState& state, Cell guessed, Digit digit) const {
    Candidates& branch = findings_.open->emplace_back();
    for (const Cell cell : kCells) branch.set(cell, state[cell]);
    branch.set(guessed, state[guessed] - digit);
  }

  Flow spendGuess() {
    if (result_.guesses - guessesAtLastSolution_ >= limits_.guesses || limits_.stop.stop_requested()) {
      result_.gaveUp = true;
      return Flow::Stop;
    }
    // A restart repeats all the work so far, so it waits until most of that work has been fruitless.
    const std::uint64_t fruitless = result_.guesses - std::max(guessesAtRestart_, guessesAtLastSolution_);
    if (fruitless >= restartAfter_ && 2 * fruitless > result_.guesses - guessesAtRestart_)
      return Flow::Restart;
    ++result_.guesses;
    return Flow::Continue;
  }

  Cell chooseCell(const SearchState& state) const {
    Cell best;
    float bestScore = -1;
    for (const Cell cell : state.open_) {
      const float score = weights_[cell] / static_cast<float>(state[cell].size() * state[cell].size());
      if (score > bestScore) {
        best = cell;
        bestScore = score;
      }
    }
    return best;
  }

  void learnFromFailure(Cell guessed) {
    weights_[guessed] += bump_;
    const CellSet blamed = std::exchange(blamed_, {});
    if (!blamed.empty()) {
      const float share = 2 * bump_ / static_cast<float>(blamed.size());
      for (const Cell cell : blamed) weights_[cell] += share;
    }
    bump_ *= kWeightGrowth;
    if (constexpr float kTooLarge = 1e20F; bump_ > kTooLarge) {
      for (float& weight : weights_) weight = std::max(weight / kTooLarge, 1e-9F);
      bump_ /= kTooLarge;
    }
  }

  bool fail(CellSet culprits) {
    blamed_ = culprits;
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

  /// All that is known of such a rule is which grids it rejects, so every candidate is tried on it.
  bool askUndeclaredRules(SearchState& state) {
    for (const Validator* rule : solver_.constraints_.undeclared()) {
      Grid grid = decidedCells(state);
      if (const CellSet conflicts = rule->findConflicts(grid); !conflicts.empty()) return fail(conflicts);
      for (const Cell cell : state.open_) {
        if (grid[cell] != kBlank) continue;
        DigitSet accepted;
        for (const Digit digit : state[cell]) {
          grid[cell] = digit;
          if (rule->findConflicts(grid).empty()) accepted |= DigitSet::of(digit);
        }
        grid[cell] = kBlank;
        if (!state.keep(cell, accepted)) return fail({cell});
      }
    }
    return true;
  }

  static Grid decidedCells(const SearchState& state) {
    Grid grid;
    for (const Cell cell : kCells) grid[cell] = state[cell].hasSeveral() ? kBlank : state[cell].lowest();
    return grid;
  }

  CellSet blamed_;
  const RuleSolver& solver_;
  const SearchLimits& limits_;
  RuleSolver::Findings findings_;
  const Grid* guide_;

  SearchResult result_;
  std::uint64_t mostFound_ = 0;
  std::uint64_t guessesAtLastSolution_ = 0;
  std::uint64_t guessesAtRestart_ = 0;
  std::uint64_t restartAfter_ = 0;
  PerCell<float> weights_;
  float bump_ = 1;
};

RuleSolver::RuleSolver(const ValidationEngine& engine)
    : constraints_(engine), pruners_(constraints_.makePruners()) {
  if (LaneRules::fit(constraints_)) laneRules_.emplace(constraints_);
  const auto addHouse = [&](CellSet house) {
    if (houses_.size() == 64) return;
    for (const Cell cell : house) housesOf_[cell] |= std::uint64_t{1} << houses_.size();
    houses_.push_back(house);
  };
  for (const House& house : constraints_.houses()) addHouse(house.cells);
  std::ranges::for_each(constraints_.impliedHouses(), addHouse);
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

SearchResult RuleSolver::search(const Candidates& start, const SearchLimits& limits, const Findings& findings,
                                const Grid* guide) const {
  return RuleSearch(*this, limits, findings, guide).run(start);
}

const RuleSolver& classicRuleSolver() {
  static const ValidationEngine kRules = makeClassicEngine();
  static const RuleSolver kSolver(kRules);
  return kSolver;
}

SearchResult solve(const Grid& puzzle, const ValidationEngine& rules, const SearchLimits& limits,
                   Grid* solution) {
  if (limits.solutions == 0) throw std::invalid_argument("the limit on solutions must be at least 1");
  requireDigits(puzzle);
  return RuleSolver(rules).search(Candidates::of(puzzle), limits, solution);
}

}  // namespace sudoku
