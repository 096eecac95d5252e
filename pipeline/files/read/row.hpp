#pragma once

#include "pipeline/files/read/row_choice.hpp"

namespace sudoku {

/// An object in which the members of each grid's cells have become one list without a name.
class JoinedCells {
 public:
  /// Any other value is returned as it is. The result lasts until the next call.
  const Json& join(const Json& row, const Notation& notation);

 private:
  std::vector<Json> cells_;
  std::vector<Json> members_;
  Json object_;
};

/// A row, read as the plan says. Only one that lacks the plan's puzzle is read by a plan of its own.
class Row {
 public:
  /// All three must outlive it.
  Row(const Json& value, const RowPlan& plan, const ReadOptions& options);
  Row(const Row&) = delete;

  const Json& value() const { return value_; }
  bool followsPlan() const { return plan_ != &ownPlan_; }
  const ScannedText& puzzle() const { return puzzle_; }
  /// Null if there is none.
  const Json* puzzleValue() const { return puzzleValue_; }
  /// The row's own value that is the puzzle, or lies around it.
  const Json* puzzleHolder() const { return holders_.size() > 1 ? holders_[1] : puzzleValue_; }
  const Json* solutionValue() const { return solutionValue_; }

  /// Gets each value that is carried beside the puzzle.
  void forEachColumn(const std::function<void(std::string name, const Json&)>& use) const;
  /// What the user should hear of the values that are not used.
  std::vector<Remark> remarks() const;
  /// `key` is where the row stands in its document.
  void addTo(Records& records, Place place, std::string_view key) const;

 private:
  void planAlone(const RowPlan& shared);
  void readPuzzle();
  void readRulesIn(const Json& holder);

  const Json& value_;
  const ReadOptions& options_;
  const RowPlan* plan_;
  RowPlan ownPlan_;
  /// The row, and the values inside it that lie around the puzzle.
  std::vector<const Json*> holders_;
  const Json* puzzleValue_ = nullptr;
  const Json* solutionValue_ = nullptr;
  ScannedText puzzle_;
};

}  // namespace sudoku
