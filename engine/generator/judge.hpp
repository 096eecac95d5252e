#pragma once

#include "engine/logic/difficulty_goal.hpp"
#include "engine/solver/rule_solver.hpp"
#include "sudoku/generate.hpp"

namespace sudoku {

/// What is asked of the way in which a puzzle is solved.
struct PuzzleGoal {
  std::optional<DifficultyGoal> difficulty = {};
  std::optional<Range> depth = {};

  bool asksAnything() const { return difficulty || depth; }
};

struct Verdict {
  bool isMet = true;
  /// At least this, as far as it was looked at.
  int rating = 0;
  int depth = 0;
};

/// A given goes only if steps up to `ceiling` put it back.
struct DigLevel {
  const HouseMap* map;
  int ceiling;
};

/// Tells whether a puzzle with one solution meets a goal, and how near it is. Threads may share it.
class Judge {
 public:
  /// `rules` is null for classic Sudoku. Throws `std::invalid_argument` if no puzzle can meet the goal.
  Judge(PuzzleGoal goal, const RuleSolver* rules, Shape shape = {});

  Verdict judge(GridView puzzle, GridView solution, const std::stop_token& stop) const;

  /// The level within which puzzles are to be dug, if any. Classic 9x9 puzzles are always dug to the end.
  std::optional<DigLevel> level() const;
  bool hasMarks() const { return map_ && map_->deductions() != nullptr; }
  /// How near a puzzle is to the goal, from 0 upwards; far cheaper than `judge`.
  float scoreOf(const Grid& puzzle) const;
  /// Below it, puzzles meet the goal too seldom to be worth judging.
  float leastScore() const { return leastScore_; }
  /// The steps without progress after which a new walk does better.
  int patience() const { return patience_; }
  bool wantsHard() const { return wantsHard_; }

 private:
  PuzzleGoal goal_;
  std::optional<HouseMap> map_;
  /// The technique to walk towards, if it is no chain.
  std::optional<Technique> pattern_;
  bool wantsHard_ = false;
  float leastScore_ = 0;
  int patience_ = 0;
};

}  // namespace sudoku
