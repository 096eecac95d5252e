#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "pipeline/batch/records.hpp"
#include "pipeline/files/read/variant_notations.hpp"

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
  /// What another program's notation holds besides. Mostly null.
  std::shared_ptr<const std::vector<Remark>> remarks = {};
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

  /// There is nothing at all.
  bool isMissing = false;
  /// Of an answer: a byte with the number of each cell that holds no digit, and is blank in `puzzle`.
  std::string noDigits = {};

  static ScannedText missing() { return {.problem = "no puzzle", .isMissing = true}; }
  static ScannedText damaged(std::string why, double fullness = 0) {
    return {.kind = Kind::Damaged, .problem = std::move(why), .fullness = fullness};
  }

  bool isPuzzle() const { return kind == Kind::Puzzle; }
  bool isCompleteGrid() const { return isPuzzle() && puzzle.isComplete(); }
  /// Whether it has rules that the text of a puzzle cannot hold, as it can pencil marks.
  bool needsJson() const { return rules && *rules != RuleSet{.pencilMarks = rules->pencilMarks}; }
  /// Whether it is a grid, or was surely meant for one. A long date or id is neither.
  bool looksLikeGrid() const {
    return isPuzzle() || (kind == Kind::Damaged && (fullness == 0 || fullness > 0.55));
  }
};

/// Finds the puzzle in a text: its cells, or 729 places of pencil marks, in one word, or in words of equal
/// length such as 1, 3, 9 or 27, with anything around them. No cell is ever borrowed from a neighbouring
/// word, and no second puzzle is passed over.
ScannedText scanPlainText(std::string_view text, const Notation& notation);
/// The same, or for a notation of answers `scanReply`.
ScannedText scanForGrid(std::string_view text, const Notation& notation);

/// The grid whose cells stand each on its own, as in the fields of a row or the items of a list.
ScannedText scanCells(std::span<const std::string_view> cells, const Notation& notation);

/// A to I for 1 to 9, which is not supported.
bool hasLettersForDigits(std::string_view text);

/// What a comment holds, as a share of `kPartsOfGrid`: a grid, a row or nothing.
std::uint32_t countCommentedParts(std::string_view comment, const Notation& notation);

/// The puzzle that `read` returns, or the damage that it throws as `BadRules`.
ScannedText scanVariant(const std::function<VariantPuzzle()>& read);

/// Adds the record that `text` was scanned to be.
void addScanned(Records& records, Place place, const ScannedText& scanned, std::string_view text);

/// Notes `scanned` as what the input says the last record's solution is.
void addStatedSolution(Records& records, const ScannedText& scanned);

}  // namespace sudoku
