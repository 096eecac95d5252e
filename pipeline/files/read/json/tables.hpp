#pragma once

#include <vector>

#include "pipeline/files/read/json/record.hpp"

// Tables in JSON: by columns, as parallel lists or as pandas writes them by default, and by rows.
namespace sudoku {

/// Wider objects are no tables.
inline constexpr std::size_t kMostJsonColumns = 1000;

/// Members of an object whose entries belong together one by one.
struct ParallelMembers {
  /// In rising order.
  std::vector<std::size_t> indexes;
  /// The one in whose place the rows stand.
  std::size_t puzzles = 0;

  bool contains(std::size_t member) const { return std::ranges::binary_search(indexes, member); }
};

/// `sizes` gives the number of entries of each member, of which `object` may hold only the first.
std::vector<ParallelMembers> findParallelMembers(const Json& object, std::span<const std::size_t> sizes,
                                                 const ReadOptions& options);

/// Whether it has "columns" and "data", as pandas writes with orient="split".
bool statesColumnNames(const Json& object);

/// If the items of `list` are the rows of a table: the names of its columns. `parent` may state them.
std::vector<std::string> findRowNames(const Json& list, const Json* parent, const ReadOptions& options);

}  // namespace sudoku
