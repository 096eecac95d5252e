#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "pipeline/batch/notation.hpp"

namespace sudoku {

/// A grid that is said to solve a puzzle, or why it cannot be read.
struct GivenAnswer {
  std::optional<ShapedGrid> grid = {};
  std::string problem = {};
};

/// Answers that stand apart from their puzzles, in the same order.
class AnswerList {
 public:
  virtual ~AnswerList() = default;

  virtual const std::string& name() const = 0;
  /// None after the last. `warn` hears what there is to say of the list. The `notation` is that of
  /// the puzzles.
  virtual std::optional<GivenAnswer> next(const Notation& notation,
                                          const std::function<void(std::string)>& warn) = 0;
};

}  // namespace sudoku
