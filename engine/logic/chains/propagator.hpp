#pragma once

#include <utility>

#include "engine/logic/chains/inner_patterns.hpp"

namespace sudoku {

/// Applies singles and patterns to a state, without noting why.
class Propagator {
 public:
  /// `state` must have no singles left, and outlive the work on it.
  void start(GroupState& state) {
    state_ = &state;
    hasFailed_ = false;
    hasNewPairs_ = false;
    singleCount_ = 0;
    patterns_.clear();
  }

  void eliminate(Candidate candidate) {
    GroupState& state = *state_;
    if (!state.has(candidate)) return;
    forEachGroup(state.map(), candidate, [&](Group group, DigitSet place) {
      const int size = (state[group] -= place).size();
      hasFailed_ |= size == 0;
      hasNewPairs_ |= size == 2;
      singles_[singleCount_] = group;
      singleCount_ += size == 1 ? 1 : 0;
      patterns_.notice(state.map(), group, size);
    });
  }

  void place(Candidate candidate) {
    const GroupState& state = *state_;
    hasFailed_ |= !state.has(candidate);
    forEachGroup(state.map(), candidate, [&](Group group, DigitSet own) {
      for (const Digit rival : state[group] - own) eliminate(group.member(state.map(), rival));
    });
  }

  /// Returns false at a contradiction.
  bool followSingles() {
    while (singleCount_ > 0 && !hasFailed_) {
      const Group group = singles_[--singleCount_];
      place(group.member(state_->map(), (*state_)[group].lowest()));
    }
    return !hasFailed_;
  }

  /// The same, with the patterns too.
  bool followPatterns() {
    while (followSingles()) {
      lemmas_.clear();
      if (!patterns_.find(*state_, lemmas_)) return true;
      for (const Candidate candidate : lemmas_.eliminations) eliminate(candidate);
    }
    return false;
  }

  /// Whether a group has come down to two since the last call. Without that there is no new simple chain.
  bool takeNewPairs() { return std::exchange(hasNewPairs_, false); }

 private:
  GroupState* state_ = nullptr;
  bool hasFailed_ = false;
  bool hasNewPairs_ = false;
  std::array<Group, Group::kMost + 1> singles_;
  std::size_t singleCount_ = 0;
  InnerPatterns patterns_;
  Lemmas lemmas_;
};

}  // namespace sudoku
