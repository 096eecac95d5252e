#pragma once

#include <algorithm>
#include <cstdint>
#include <span>

#include "engine/constraints/search_state.hpp"

namespace sudoku {

struct Candidate {
  Cell cell;
  Digit digit;
};

/// How much each cell and each candidate has had to do with recent failures. The rule solver guesses where
/// that is most, since a branch that must fail had best fail soon.
class Blame {
 public:
  explicit Blame(const PerCell<float>& atFirst) : cells_(atFirst) {
    for (const Cell cell : kCells) candidates_[cell].fill(atFirst[cell]);
  }

  /// Deduction from `guess` placed the `forced` cells, and then found no way to fill the `stuck` ones.
  void add(Candidate guess, CellSet forced, CellSet stuck, const SearchState& state) {
    cells_[guess.cell] += step_;
    candidates_[guess.cell][guess.digit] += step_;
    for (const float share = shareOf(2, stuck); const Cell cell : stuck) cells_[cell] += share;
    for (const float share = shareOf(3, forced); const Cell cell : forced) {
      if (!state[cell].empty()) candidates_[cell][state[cell].lowest()] += share;
    }
    step_ *= kGrowth;
    if (step_ > kTooLarge) scaleDown();
  }

  /// Quick, for the many searches that end after a few guesses.
  Cell worstCell(const SearchState& state, CellSet open) const {
    Best best;
    for (const Cell cell : open)
      best.offer({cell, kBlank}, cells_[cell] / static_cast<float>(state[cell].size() * state[cell].size()));
    return best.choice.cell;
  }

  /// Also weighs each candidate, and each digit that has two places left in a house.
  Candidate worstCandidate(const SearchState& state, CellSet open, std::span<const CellSet> houses,
                           const PerDigit<std::uint64_t>& openHouses) const {
    Best best;
    for (const Cell cell : open) {
      const int size = state[cell].size();
      float weight = 0;
      for (const Digit digit : state[cell]) weight += candidates_[cell][digit];
      best.offer({cell, state[cell].lowest()}, weight / static_cast<float>(size * size * size));
    }
    for (const Digit digit : kDigits) {
      // Gathered first, and without a branch, since which houses have two places cannot be predicted.
      std::array<CellSet, 64> pairs;
      std::size_t count = 0;
      for (std::uint64_t rest = openHouses[digit]; rest != 0; rest &= rest - 1) {
        pairs[count] = houses[std::countr_zero(rest)] & state.places(digit);
        count += pairs[count].withoutFirst().hasSeveral() ? 0 : 1;
      }
      for (const CellSet places : std::span(pairs).first(count)) {
        const float first = candidates_[places.first()][digit];
        const float second = candidates_[places.withoutFirst().first()][digit];
        if (const float score = (first + second) * kPairOfPlaces; score > best.score)
          best = {{(first >= second ? places : places.withoutFirst()).first(), digit}, score};
      }
    }
    return best.choice;
  }

 private:
  struct Best {
    Candidate choice{};
    float score = -1;

    void offer(Candidate other, float itsScore) {
      if (itsScore > score) *this = {other, itsScore};
    }
  };

  /// Each failure counts this much more than the one before, so that old ones fade.
  static constexpr float kGrowth = 1.01F;
  /// Slightly more than a cell with two candidates gets.
  static constexpr float kPairOfPlaces = 1.1F / 8;
  static constexpr float kTooLarge = 1e20F;

  float shareOf(float steps, CellSet cells) const {
    return steps * step_ / static_cast<float>(std::max(cells.size(), 1));
  }

  void scaleDown() {
    const auto scale = [](float& weight) { weight = std::max(weight / kTooLarge, 1e-9F); };
    std::ranges::for_each(cells_, scale);
    for (PerDigit<float>& weights : candidates_) std::ranges::for_each(weights, scale);
    step_ /= kTooLarge;
  }

  PerCell<float> cells_;
  PerCell<PerDigit<float>> candidates_;
  float step_ = 1;
};

}  // namespace sudoku
