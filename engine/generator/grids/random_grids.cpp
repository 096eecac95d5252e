#include "engine/generator/grids/random_grids.hpp"

#include <algorithm>
#include <stdexcept>

#include "engine/generator/grids/grid_numbering.hpp"

namespace sudoku {

void RandomGrids::fillClassic(std::span<const Attempt> attempts, std::span<Grid> grids) const {
  static_assert(kMostAttempts <= GridNumbering::kArrangements);
  const GridNumbering& numbering = GridNumbering::instance();
  const PairPermutation order({(firstDigit_ ? 1 : 9) * GridNumbering::kArrangements, numbering.structures()},
                              random_);
  for (std::size_t i = 0; i < attempts.size(); ++i) {
    const auto [rest, structure] = order({attempts[i].number, attempts[i].index});
    grids[i] =
        numbering.gridOf({firstDigit_.value_or(static_cast<Digit>(1 + rest / GridNumbering::kArrangements)),
                          rest % GridNumbering::kArrangements, structure});
  }
}

std::uint64_t RandomGrids::fill(std::span<const Attempt> attempts, std::span<Grid> grids,
                                const SearchLimits& limits) const {
  if (rules_ == nullptr) {
    fillClassic(attempts, grids);
    return 0;
  }
  std::uint64_t guesses = 0;
  for (std::size_t i = 0; i < attempts.size(); ++i) guesses += fillUnderRules(attempts[i], grids[i], limits);
  return guesses;
}

std::uint64_t RandomGrids::fillUnderRules(Attempt attempt, Grid& grid, SearchLimits limits) const {
  constexpr std::uint64_t kMostGuesses = 2'000'000;
  limits.solutions = 1;
  limits.guesses = std::min(limits.guesses, kMostGuesses);

  Random random = random_.fork(attempt.index).fork(attempt.number);
  Grid guide;
  for (Digit& digit : guide.digits) digit = static_cast<Digit>(random.between(1, 9));
  Grid givens;
  // The search favours some labellings, which would make repeats far more likely where grids are few.
  if (rules_->constraints().treatsDigitsAlike() && rules_->constraints().hasHouse(kRows[0])) {
    const auto row = std::span(givens.digits).first(9);
    std::ranges::copy(kDigits, row.begin());
    random.shuffle(row);
    std::swap(row[0], *std::ranges::find(row, firstDigit_.value_or(row[0])));
  } else {
    givens[Cell(0)] = firstDigit_.value_or(kBlank);
  }
  std::uint64_t spent = 0;
  for (constexpr std::uint64_t kShortSearch = 200;
       isHasty_ && spent < std::min<std::uint64_t>(limits.guesses, 20'000); spent += kShortSearch) {
    const SearchResult found = rules_->search(
        Candidates::of(givens), {.guesses = kShortSearch, .stop = limits.stop}, {.first = &grid}, &guide);
    if (found.count != 0) return spent + found.guesses;
    if (!found.gaveUp || limits.stop.stop_requested()) break;
    for (Digit& digit : guide.digits) digit = static_cast<Digit>(random.between(1, 9));
  }
  const SearchResult result = rules_->search(Candidates::of(givens), limits, {.first = &grid}, &guide);
  if (result.gaveUp) {
    throw std::runtime_error("no grid that obeys all these rules was found in " +
                             std::to_string(limits.guesses) + " guesses; " +
                             (limits.guesses < kMostGuesses ? "allow more" : "leave a rule out"));
  }
  if (result.count == 0) throw std::runtime_error("no grid obeys all these rules; leave a rule out");
  return spent + result.guesses;
}

std::uint64_t RandomGrids::fill(std::uint64_t firstIndex, std::span<Grid> grids,
                                const SearchLimits& limits) const {
  std::vector<Attempt> attempts(grids.size());
  for (Attempt& attempt : attempts) attempt.index = firstIndex++;
  return fill(attempts, grids, limits);
}

}  // namespace sudoku
