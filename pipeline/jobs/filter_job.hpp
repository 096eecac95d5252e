#pragma once

#include <optional>

#include "engine/generator/puzzle_generator.hpp"
#include "engine/logic/difficulty_goal.hpp"
#include "pipeline/jobs/condition.hpp"
#include "pipeline/run/job.hpp"

namespace sudoku {

/// A part of the classes of puzzles, which a hash spreads evenly from 0 to 100.
struct Split {
  double from;
  /// Not included.
  double to;
  std::uint64_t seed;
};

struct FilterConditions {
  bool unique = false;
  /// Unique, and no longer so without any one given.
  bool minimal = false;
  std::optional<Range> clues = {};
  std::optional<DifficultyGoal> difficulty = {};
  std::optional<Range> depth = {};
  std::optional<Range> guesses = {};
  std::vector<Condition> where = {};
  std::optional<Split> split = {};

  bool needsUniqueness() const { return unique || minimal || difficulty || depth || guesses; }
};

/// Drops the records that miss a condition, testing the cheapest first.
Job filterJob(const FilterConditions& conditions);

}  // namespace sudoku
