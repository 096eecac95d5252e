#pragma once

#include <functional>

#include "pipeline/batch/records.hpp"

// What the scanners find, and how it becomes a record.
namespace sudoku {

/// What a line, or a field, holds.
struct ScannedText {
  enum class Kind {
    /// Nothing that resembles a puzzle.
    Nothing,
    Puzzle,
    /// Something that was meant to be one.
    Damaged,
    /// The word that this program writes for a failed record.
    Failure,
  };

  Kind kind = Kind::Nothing;
  ShapedGrid puzzle = {};
  /// Null if they are the classic ones.
  std::shared_ptr<const RuleSet> rules = {};
  /// What the user should hear of the other things that a notation holds.
  std::vector<Remark> remarks = {};
  /// A second, complete grid, or what is wrong with it.
  std::optional<ShapedGrid> solution = {};
  std::string solutionProblem = {};
  /// Whatever stands around the grids.
  std::string note = {};

  /// Unless it is a puzzle: why not.
  Status status = Status::Malformed;
  std::string problem = {};

  /// Of a damaged puzzle: the share of a grid's cells that it has, or 0 if that does not matter.
  double fullness = 0;

  /// The text is empty.
  bool isMissing = false;
  /// Of an answer: a byte with the number of each cell that holds no digit, and is blank in `puzzle`.
  std::string noDigits = {};

  static ScannedText missing() { return {.problem = "no puzzle", .isMissing = true}; }
  static ScannedText damaged(std::string why, double fullness = 0) {
    return {.kind = Kind::Damaged, .problem = std::move(why), .fullness = fullness};
  }

  bool isPuzzle() const { return kind == Kind::Puzzle; }
  /// Whether it is a puzzle, or stands in the place of one.
  bool isRecord() const { return kind != Kind::Nothing; }
  bool isCompleteGrid() const { return isPuzzle() && puzzle.isComplete(); }
  /// Whether it has rules that the text of a puzzle cannot hold, as it can pencil marks.
  bool needsJson() const { return rules && *rules != RuleSet{.pencilMarks = rules->pencilMarks}; }
  /// Whether it is a grid, or was surely meant for one. A long date or id is neither.
  bool looksLikeGrid() const {
    return isPuzzle() || (kind == Kind::Damaged && (fullness == 0 || fullness > 0.55));
  }
};

/// A 9x9 puzzle in another program's notation.
struct VariantPuzzle {
  Grid puzzle;
  RuleSet rules;
  std::vector<Remark> remarks = {};
};

/// The puzzle that `read` returns, or the damage that it throws as `BadRules`.
ScannedText scanVariant(const std::function<VariantPuzzle()>& read);

/// Adds the record that `text` was scanned to be.
void addScanned(Records& records, Place place, const ScannedText& scanned, std::string_view text);

/// Notes `scanned` as what the input says the last record's solution is.
void addStatedSolution(Records& records, const ScannedText& scanned);

}  // namespace sudoku
