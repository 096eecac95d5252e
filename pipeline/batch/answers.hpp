#pragma once

#include <functional>
#include <optional>
#include <string>

#include "pipeline/batch/records.hpp"

namespace sudoku {

/// A grid that is said to solve a puzzle, or why it cannot be read.
struct GivenAnswer {
  std::optional<ShapedGrid> grid = {};
  std::string problem = {};
  /// As in `Details`.
  std::string noDigits = {};
};

inline constexpr std::string_view kMissingAnswer = "it is missing";

/// Answers that stand apart from their puzzles, in the same order.
class AnswerList {
 public:
  virtual ~AnswerList() = default;

  virtual const std::string& name() const = 0;
  /// None after the last. `warn` hears what there is to say of the list. They answer `puzzles`, or others of
  /// the same input.
  virtual std::optional<GivenAnswer> next(const Records& puzzles,
                                          const std::function<void(std::string)>& warn) = 0;
};

}  // namespace sudoku
