#pragma once

#include "pipeline/files/read/json/tables.hpp"

// Tells the rows of a JSON document from the lists and objects around them.
namespace sudoku {

/// What a list or an object is to its entries.
struct JsonContext {
  enum class Entries : std::uint8_t { Nothing, Groups, Rows };

  /// Also an object whose keys are all numbers, as pandas writes a column.
  bool isList = false;
  /// Beside rows, an entry that is empty or damaged keeps its place.
  Entries entries = Entries::Nothing;
  /// Where the first of those rows has its puzzle.
  std::string puzzleKey = {};
};

/// As in {"<puzzle>": "<solution>"}.
bool isKeyedByPuzzle(const Json& member, const Notation& notation);
/// Whether it holds solutions that belong to no puzzles.
bool holdsOnlySolutions(const Json& member, const Notation& notation);

bool isJsonRow(const Json& value, const JsonContext& context, const ReadOptions& options);
/// For an entry without any grid: whether it stands where a row has been lost.
bool keepsPlace(const Json& entry, const JsonContext& context, const Notation& notation);
/// The same for all the entries of a list.
bool holdsLostRows(const Json& list, const JsonContext& context);

JsonContext contextOf(const Json& container, const ReadOptions& options);

}  // namespace sudoku
