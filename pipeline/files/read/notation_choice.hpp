#pragma once

#include <functional>

#include "pipeline/files/read/record_reader.hpp"

// Finds an input's shape and symbols by reading its start in each that it could have.
namespace sudoku {

/// What one such reading gives.
struct Trial {
  explicit Trial(const Records& records);

  GridList puzzles;
  GridList solutions;
  std::size_t malformed = 0;
};
using TryReading = std::function<Trial(std::string_view sample, const Notation&)>;

struct NotationChoice {
  Notation notation = {};
  /// For the user, if it could have been another.
  std::string note = {};
};

/// None if the sample has to show the shape or the symbols.
std::optional<Notation> settledNotation(const NotationWish& wish);

/// Without a wish it is 9x9, unless the sample can only be another size. Throws `Error` if it cannot show
/// what `0` means, or holds several sizes.
NotationChoice chooseNotation(const NotationWish& wish, std::string_view sample, const TryReading& read);

}  // namespace sudoku
