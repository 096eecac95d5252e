#pragma once

#include <functional>

#include "pipeline/files/read/record_reader.hpp"
#include "pipeline/files/read/value_scanner.hpp"

// Which of a row's values is the puzzle, and which its solution. This is the only place that chooses.
namespace sudoku {

/// The names that lead from a row to a value. In a chat, a message is named by its speaker.
using ValuePath = std::vector<std::string>;

/// A value without a key is named by its place.
inline bool hasName(const Json& value) { return value.key.data() != nullptr; }
/// The name of an `item` in a `ValuePath`.
inline std::string nameOfValue(const Json& item, std::size_t index, bool inChat) {
  return inChat ? std::string(speakerOf(item)) : hasName(item) ? std::string(item.key) : nameOfColumn(index);
}
/// Null if there is none. Of two with one name it is the last, as in Python and JavaScript.
const Json* findValue(const Json& holder, std::string_view name, const Notation& notation);
const Json* findValue(const Json& row, const ValuePath& path, const Notation& notation);

/// What the rows of a sample hold at one path.
struct ValueTally {
  ValuePath path;
  ColumnRole role;
  /// The position in the row of the value that it is, or lies in.
  std::size_t position;
  bool isNameless;
  std::size_t rows = 0;
  /// Grids with blanks, or damaged ones.
  std::size_t open = 0;
  std::size_t complete = 0;
  std::size_t maps = 0;
  /// Values that are none of these, and not empty.
  std::size_t others = 0;

  std::string name() const;
  bool holdsGrids() const { return open + complete > maps; }
  bool namesPuzzle() const { return role == ColumnRole::Puzzle || role == ColumnRole::PerhapsPuzzle; }
};

struct RowPlan {
  /// None if the rows have no values, as when each is a bare grid.
  std::optional<ValueTally> puzzle = {};
  std::optional<ValueTally> solution = {};
  /// A value that could as well be the puzzle.
  std::optional<ValueTally> rival = {};
  /// The further values that hold grids.
  std::vector<ValueTally> others = {};
  /// Whether the values that the options name were found.
  bool hasAskedPuzzle = false;
  bool hasAskedSolution = false;
  /// In a file of answers: `puzzle` is a reply by its name, and nothing else in a row counts.
  bool isReply = false;

  /// By the options, or by its own name.
  bool namesPuzzle() const { return hasAskedPuzzle || (puzzle && puzzle->namesPuzzle()); }
  bool isOther(std::span<const std::string> path) const;
};

/// Calls its argument for each row, and may be called more than once.
using RowSample = std::function<void(const std::function<void(const Json&)>&)>;
inline RowSample sampleOf(std::span<const Json> rows) {
  return [rows](const auto& visit) { std::ranges::for_each(rows, visit); };
}

/// What the options do not say, a name such as "puzzle" decides, and otherwise the blanks do. A value that is
/// named like a solution is the puzzle only if there is nothing else.
RowPlan chooseValues(const RowSample& sample, const ReadOptions& options);

}  // namespace sudoku
