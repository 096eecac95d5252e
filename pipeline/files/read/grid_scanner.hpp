#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "pipeline/batch/records.hpp"
#include "pipeline/files/read/variant_notations.hpp"

namespace sudoku {

/// A word this long that is nearly all cells is no id or hash, but a puzzle.
inline constexpr std::size_t kSuspiciousCells = 45;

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
  Grid puzzle = {};
  /// Null if they are the classic ones.
  std::shared_ptr<const RuleSet> rules = {};
  /// A second, complete grid, or what is wrong with it.
  std::optional<Grid> solution = {};
  std::string solutionProblem = {};
  /// Whatever stands around the grids.
  std::string note = {};

  /// Unless it is a puzzle: why not.
  Status status = Status::Malformed;
  std::string problem = {};

  /// For a damaged puzzle.
  std::size_t cellCount = 0;

  static ScannedText damaged(std::string why, std::size_t cells = 0) {
    return {.kind = Kind::Damaged, .problem = std::move(why), .cellCount = cells};
  }

  bool isPuzzle() const { return kind == Kind::Puzzle; }
  bool isCompleteGrid() const { return isPuzzle() && puzzle.isComplete(); }
  /// Whether it has rules that the text of a puzzle cannot hold, as it can pencil marks.
  bool needsJson() const { return rules && *rules != RuleSet{.pencilMarks = rules->pencilMarks}; }
  /// Whether it is a grid, or was surely meant for one. A long date or id is neither.
  bool looksLikeGrid() const {
    return isPuzzle() || (kind == Kind::Damaged && (cellCount == 0 || cellCount >= kSuspiciousCells));
  }
};

/// Finds the puzzle in a text: 81 cells, or 729 places of pencil marks, in one word, or in words of 1, 3, 9
/// or 27, with anything around them. No cell is ever borrowed from a neighbouring word, and no second puzzle
/// is passed over.
ScannedText scanForGrid(std::string_view text);

/// The grid whose cells stand each on its own, as in the fields of a row or the items of a list.
ScannedText scanCells(std::span<const std::string_view> cells);

/// A to I for 1 to 9, which is not supported.
bool hasLettersForDigits(std::string_view text);

/// The number of cells that a comment holds: a grid, a row or none.
std::uint32_t countCommentedCells(std::string_view comment);

/// The puzzle that `read` returns, or the damage that it throws as `BadRules`.
ScannedText scanVariant(const std::function<VariantPuzzle()>& read);

/// Adds the record that `text` was scanned to be.
void addScanned(Records& records, Place place, const ScannedText& scanned, std::string_view text);

/// Notes `scanned` as what the input says the last record's solution is.
void addStatedSolution(Records& records, const ScannedText& scanned);

}  // namespace sudoku
