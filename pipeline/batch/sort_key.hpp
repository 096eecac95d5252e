#pragma once

#include "pipeline/batch/field.hpp"
#include "pipeline/support/buffer.hpp"

// Values as bytes that compare as the values do.
namespace sudoku {

/// A key starts with one of these, so numbers come first and missing values last.
enum class KeyType : char { Number = 1, Text, Missing };

/// A text that spells a number is one. So is the name of a difficulty, in a field named "difficulty". A lower
/// bound such as 9.0+ comes just after its number. No key is the start of another.
void appendSortKey(Buffer& out, const Value& value, const Field& field);

}  // namespace sudoku
