#pragma once

#include <vector>

#include "engine/core/candidates.hpp"
#include "sudoku/solve.hpp"

namespace sudoku {

/// Searches one puzzle of any shape, and learns a clause from each dead end, as SAT solvers do since GRASP
/// (Marques-Silva and Sakallah, 1996) and Chaff (Moskewicz and others, 2001). On large grids that ends the
/// long tails of plain backtracking, which meets the same dead end under a million unrelated guesses.
///
/// A candidate belongs to four groups, in each of which exactly one is true: those of its cell, and those of
/// its digit in its row, its column and its box.
class Learner {
 public:
  enum class Found { Solution, Nothing, NoEnd };

  /// A `guide` is the grid to try first.
  Learner(Shape shape, const ShapedCandidates& start, const Digit* guide);

  /// Goes on to the next solution.
  Found next(const SearchLimits& limits);
  void writeSolution(Digit* digits) const;
  /// After a solution: where all later ones are, the largest branch first.
  std::vector<ShapedCandidates> listOpenBranches() const;
  std::uint64_t guesses() const { return guesses_; }

 private:
  /// 16 times its cell, plus its digit from 0.
  using Candidate = std::uint16_t;
  /// Twice a candidate if it says that this is true, and one more if false.
  using Literal = std::uint16_t;

  struct Reason {
    enum class Kind : std::uint8_t { Guess, TrueRival, LastOfGroup, Clause };
    Kind kind = Kind::Guess;
    /// Of the candidate, the group or the clause.
    std::uint32_t index = 0;
  };
  struct Membership {
    std::uint16_t group;
    std::uint16_t bit;
  };
  struct Group {
    std::array<Candidate, Shape::kMostSide> members;
    /// A bit for each member that was not false at the start, and for each that is not now.
    std::uint16_t initial;
    std::uint16_t open;
  };
  struct Clause {
    /// The first two are watched. As a reason, it implies the first.
    std::vector<Literal> literals;
    /// The number of guesses that it joined when it was learned. The fewer, the more it is worth.
    int glue;
  };
  struct Watch {
    std::uint32_t clause;
    /// If this literal is true, so is the clause.
    Literal blocker;
  };
  /// A guess that led to a solution. It is kept until all solutions below it are known, and then reversed.
  struct Fork {
    Literal literal;
    bool isReversed;
  };
  struct DeadEnd {
    /// It is false, and yet implied.
    Literal literal;
    Reason reason;
  };

  int level() const { return static_cast<int>(levelStarts_.size()); }
  bool isTrue(Literal literal) const { return truth_[literal] != 0; }
  bool isFalse(Literal literal) const { return truth_[literal ^ 1] != 0; }

  bool hasRoomForAll() const;
  void assign(Literal literal, Reason reason);
  bool imply(Literal literal, Reason reason);
  void guess(Literal literal);
  void undoTo(int target);

  // These return false at a dead end.
  bool propagate();
  bool propagateInGroups(Literal literal);
  bool propagateInClauses(Literal falsified);

  template <class Visit>
  void forEachCause(Candidate candidate, Reason reason, Visit visit) const;
  std::vector<Literal> analyse();
  bool followsFromMarked(Candidate candidate, int depth);
  void learn();
  void restart();
  void watch(std::uint32_t clause);

  std::optional<Literal> choose() const;
  bool reverseLastFork();

  Shape shape_;
  ShapedCandidates start_;
  std::vector<Group> groups_;
  std::vector<Clause> clauses_;
  // By candidate.
  std::vector<std::array<Membership, 4>> memberships_;
  std::vector<Reason> reasons_;
  std::vector<int> levels_;
  std::vector<float> activities_;
  std::vector<std::uint8_t> isMarked_;
  // By literal.
  std::vector<std::uint8_t> truth_;
  std::vector<std::vector<Watch>> watches_;

  /// The true literals, in the order of their finding.
  std::vector<Literal> trail_;
  std::vector<std::size_t> levelStarts_;
  std::size_t propagated_ = 0;
  std::vector<Fork> forks_;
  std::vector<Candidate> marked_;
  DeadEnd deadEnd_{};

  float bump_ = 1;
  std::uint64_t guesses_ = 0;
  std::uint64_t deadEnds_ = 0;
  std::size_t mostClauses_ = 2000;
  bool isAtSolution_ = false;
  bool isHopeless_ = false;
};

}  // namespace sudoku
