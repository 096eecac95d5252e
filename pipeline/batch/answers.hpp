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
  /// See `Details::noDigits`.
  std::string noDigits = {};
};

inline constexpr std::string_view kMissingAnswer = "it is missing";

/// Answers that stand apart from their puzzles, in the same order.
class AnswerList {
 public:
  virtual ~AnswerList() = default;

  virtual const std::string& name() const = 0;
  /// None after the last. `puzzles` show the shape and symbols of the run's input, and `warn` gets the
  /// warnings about the list.
  virtual std::optional<GivenAnswer> next(const Records& puzzles,
                                          const std::function<void(std::string)>& warn) = 0;
};

}  // namespace sudoku
