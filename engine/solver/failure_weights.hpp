#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <span>

#include "engine/constraints/search_state.hpp"

namespace sudoku {

/// How much each cell and each candidate has had to do with recent failures. The rule solver guesses where
/// that is most, since a branch that must fail had best fail soon.
class FailureWeights {
 public:
  explicit FailureWeights(const PerCell<float>& atFirst) : cells_(atFirst) { candidates_.fill(atFirst); }

  /// Deduction from `guess` placed the `forced` cells, and then found no way to fill the `stuck` ones.
  void add(Candidate guess, CellSet forced, CellSet stuck, const SearchState& state) {
    cells_[guess.cell] += step_;
    candidates_[guess.digit][guess.cell] += step_;
    for (const float share = shareOf(2, stuck); const Cell cell : stuck) cells_[cell] += share;
    for (const float share = shareOf(2, forced); const Cell cell : forced) {
      if (!state[cell].empty()) candidates_[state[cell].lowest()][cell] += share;
    }
    step_ *= kGrowth;
    if (step_ > kTooLarge) scaleDown();
  }

  /// Quick, for the many searches that end after a few guesses.
  Cell heaviestCell(const SearchState& state, CellSet open) const {
    Best best;
    for (const Cell cell : open)
      best.offer({cell, kBlank}, cells_[cell] / static_cast<float>(state[cell].size() * state[cell].size()));
    return best.choice.cell;
  }

  /// Weighs each candidate, and also each digit that has two places left in a house. Those have a bit in
  /// `pairedHouses`.
  Candidate heaviestCandidate(const SearchState& state, std::span<const CellSet> houses,
                              const PerDigit<std::uint64_t>& pairedHouses) const {
    // Masks, and plain indexes, let the compiler turn this into vectors.
    PerCell<float> weights{};
    for (const Digit digit : kDigits) {
      for (int i = 0; i < kCellCount; ++i) {
        const std::uint32_t mask = 0U - (state.candidates().data()[i].bits() >> (digit - 1) & 1U);
        weights.data()[i] +=
            std::bit_cast<float>(std::bit_cast<std::uint32_t>(candidates_[digit].data()[i]) & mask);
      }
    }
    Best best;
    for (const Cell cell : kCells) best.offer({cell, kBlank}, weights[cell] * kBySize[state[cell].size()]);
    best.choice.digit = state[best.choice.cell].lowest();

    for (const Digit digit : kDigits) {
      for (std::uint64_t rest = pairedHouses[digit]; rest != 0; rest &= rest - 1) {
        const CellSet places = houses[std::countr_zero(rest)] & state.places(digit);
        const float first = candidates_[digit][places.first()];
        const float second = candidates_[digit][places.withoutFirst().first()];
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
  /// A decided cell gets nothing, and any other one over the cube of its number of candidates.
  static constexpr std::array<float, 10> kBySize = {0,         0,         1.F / 8,   1.F / 27,  1.F / 64,
                                                    1.F / 125, 1.F / 216, 1.F / 343, 1.F / 512, 1.F / 729};
  /// Slightly more than a cell with two candidates gets.
  static constexpr float kPairOfPlaces = 1.1F / 8;
  static constexpr float kTooLarge = 1e20F;

  float shareOf(float steps, CellSet cells) const {
    return steps * step_ / static_cast<float>(std::max(cells.size(), 1));
  }

  void scaleDown() {
    const auto scale = [](float& weight) { weight = std::max(weight / kTooLarge, 1e-9F); };
    std::ranges::for_each(cells_, scale);
    for (PerCell<float>& weights : candidates_) std::ranges::for_each(weights, scale);
    step_ /= kTooLarge;
  }

  PerCell<float> cells_;
  PerDigit<PerCell<float>> candidates_;
  float step_ = 1;
};

}  // namespace sudoku
