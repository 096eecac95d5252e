#pragma once

#include "engine/logic/chains/consequences.hpp"

namespace sudoku {

/// Tries all candidates of a position at once, on the lanes, and follows the singles.
class TrialRounds {
 public:
  enum class End { Solved, Stuck, Contradiction };

  /// Scratch that all callers on a thread share. The position only serves to set it up.
  static TrialRounds& ofThisThread(const Position& position);

  explicit TrialRounds(const Position& position) : graph_(GroupState(position)) {}

  /// One round, in a position without singles. Returns how many candidates it has dropped.
  int dropRefuted(Position& position);
  /// Rounds, until nothing more fails.
  End run(Position& position);

  // What the last round has shown.

  int candidateCount() const { return graph_.size(); }
  /// The share of the candidates that a trial rules out, on average.
  float shareExcluded();
  /// Those that decide most come first.
  std::vector<Candidate> listWrong(const Grid& solution);

 private:
  LinkGraph graph_;
  Consequences consequences_;
};

}  // namespace sudoku
