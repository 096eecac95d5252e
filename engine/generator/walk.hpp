#pragma once

#include <optional>
#include <queue>
#include <unordered_set>

#include "engine/generator/additions.hpp"
#include "engine/generator/digger.hpp"
#include "engine/generator/judge.hpp"

namespace sudoku {

/// A best-first search among neighbouring puzzles. It first lowers the number of clues into the range, and
/// then raises the judge's score. A neighbour has one orbit of givens in place of another.
class Walk {
 public:
  struct Scored {
    Grid puzzle;
    Grid solution;
    /// The judge's, or the number of clues too many as a negative number.
    float score;
    /// That, with ties broken. No two are equal, so every heap gives the same order.
    std::pair<float, std::size_t> rank;

    bool operator<(const Scored& other) const { return rank < other.rank; }
  };

  /// The plan, the judge and the searcher must outlive it. Walks get stuck among similar puzzles, so they
  /// are short, and grow only slowly with the number of `earlier` ones that have failed.
  Walk(const DigPlan& plan, Range clues, const Judge& judge, Searcher& searcher, Random random, int earlier)
      : plan_(plan),
        clues_(clues),
        judge_(judge),
        searcher_(searcher),
        random_(random),
        patience_(judge.patience() + std::min(earlier / 2, 60)) {}

  /// Digs them, and adds them to the puzzles that it may go on from.
  void offer(std::span<DigTask> puzzles);
  /// None once the walk has long made no progress.
  std::optional<Scored> takeBest();
  /// While it makes no progress towards few clues, it may wait for more puzzles, which fill the lanes better.
  void offerNeighborsOf(const Grid& puzzle);

 private:
  struct Neighbor {
    Grid puzzle;
    /// Givens that are known to be needed.
    CellSet needed;
  };

  void offerNeighborsOfWaiting();
  /// `gaps` are a puzzle without each of its orbits.
  std::vector<Neighbor> listNeighbors(const Grid& puzzle, std::span<const AdditionTask> gaps);
  void startLargerOrbits(const AdditionTask& gap, std::vector<AdditionTask>& tasks);

  const DigPlan& plan_;
  Range clues_;
  const Judge& judge_;
  Searcher& searcher_;
  Random random_;
  std::priority_queue<Scored> open_;
  std::unordered_set<std::uint64_t> seen_;
  /// Taken, and not yet gone on from.
  std::vector<Grid> waiting_;
  std::size_t offered_ = 0;
  float best_ = -kCellCount;
  int patience_;
  int idleSteps_ = 0;
};

}  // namespace sudoku
