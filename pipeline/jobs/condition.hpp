#pragma once

#include "pipeline/batch/field.hpp"

namespace sudoku {

/// A comparison of a field with a value, such as "in.rating>=9".
struct Condition {
  /// Throws `Error` if `text` is none.
  static Condition parse(std::string_view text);

  /// Drops the live records that do not meet it, and fails those whose lower bound leaves it open. `bound` is
  /// the field that it names.
  void apply(const Field& bound, Batch& batch) const;

  std::string field;
  std::string value;
  bool acceptsLess = false;
  bool acceptsEqual = false;
  bool acceptsGreater = false;
};

}  // namespace sudoku
