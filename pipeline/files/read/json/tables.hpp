#pragma once

#include <vector>

#include "pipeline/files/read/row_choice.hpp"

// Tables in JSON: by columns, as parallel lists or as pandas writes them by default, and by rows.
namespace sudoku {

/// Wider objects are no tables.
inline constexpr std::size_t kMostJsonColumns = 1000;

/// Members of an object whose entries belong together one by one.
struct ParallelMembers {
  /// In rising order.
  std::vector<std::size_t> indexes;
  /// The member with the puzzles. The joined rows take its place in the document.
  std::size_t puzzles = 0;

  bool contains(std::size_t member) const { return std::ranges::binary_search(indexes, member); }
};

/// If `object` holds only the first entries of its members, `sizes` gives the number of all.
std::vector<ParallelMembers> findParallelMembers(const Json& object, const ReadOptions& options,
                                                 std::span<const std::size_t> sizes = {});

/// The names of the columns, if it has them in "columns" and its rows in "data", as pandas writes with
/// orient="split".
std::vector<std::string> findStatedNames(const Json& object);

/// Whether the items of `list` are the rows of a table without names.
bool holdsNamelessRows(const Json& list, const ReadOptions& options);

}  // namespace sudoku
