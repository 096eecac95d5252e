#pragma once

#include <cstdint>
#include <optional>
#include <stop_token>
#include <vector>

#include "engine/logic/position/position.hpp"

namespace sudoku {

/// No trial rates higher, so what trials cannot solve is harder than this.
inline constexpr int kHardestTrial = 90;

/// The last technique under rules with marks: assume a candidate, follow singles and the marks, and drop it
/// if they reach a contradiction. A trial rates higher the more steps that contradiction rests on.
class MarkTrials {
 public:
  /// `mostSteps` bounds the steps inside all trials together, and with them the time.
  MarkTrials(std::int64_t mostSteps, bool wantsProofs) : stepsLeft_(mostSteps), wantsProofs_(wantsProofs) {}

  /// One of the shortest, or one that is no harder than an earlier one. No easier technique may have a step,
  /// and each position must follow from the last. Throws `SearchStopped`.
  std::optional<Step> findEasiest(const Position& position, const std::stop_token& stop);
  bool hasGivenUp() const { return stepsLeft_ <= 0; }

 private:
  struct Refuted {
    int length;
    Candidate candidate;
  };

  void tryAll(const Position& position, const std::stop_token& stop);

  std::int64_t stepsLeft_;
  bool wantsProofs_;
  /// What the last round has found, the shortest last.
  std::vector<Refuted> refuted_;
  int hardest_ = 0;
};

}  // namespace sudoku
