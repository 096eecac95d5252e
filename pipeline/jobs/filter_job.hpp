#pragma once

#include <optional>

#include "engine/generator/puzzle_generator.hpp"
#include "engine/logic/difficulty_goal.hpp"
#include "pipeline/run/job.hpp"

namespace sudoku {

/// A comparison of a field with a value, such as "in.rating>=9".
struct Condition {
  /// Throws `Error` if `text` is no such comparison.
  static Condition parse(std::string_view text);

  /// Drops the live records that do not meet it, and fails those whose lower bound leaves it open. `bound` is
  /// the field that it names.
  void apply(const Field& bound, Batch& batch) const;

  std::string field;
  std::string value;
  bool acceptsLess = false;
  bool acceptsEqual = false;
  bool acceptsGreater = false;
};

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
