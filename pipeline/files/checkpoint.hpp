#pragma once

#include <optional>

#include "pipeline/run/bookmark.hpp"

// The state of an unfinished run, which lies beside its results.
namespace sudoku {

struct Checkpoint {
  /// All that decides the results.
  std::string command = {};
  std::optional<std::uint64_t> seed = {};
  /// The size of the results. The file may have more, which a kill has left unfinished.
  std::uint64_t bytes = 0;
  Bookmark bookmark = {};
};

/// `results` is such as "set.csv.partial".
inline std::string statePathOf(const std::string& results) { return results + ".state"; }

/// None if there is none, or it cannot be read.
std::optional<Checkpoint> loadCheckpoint(const std::string& results);
/// The old one stays if this fails.
void saveCheckpoint(const std::string& results, Checkpoint checkpoint);

}  // namespace sudoku
