#pragma once

#include <vector>

#include "pipeline/files/read/json/cursor.hpp"
#include "pipeline/support/json.hpp"

namespace sudoku {

/// What a large or damaged list or object is like, found by looking ahead.
struct JsonOutline {
  /// Valid JSON, in which long lists and objects keep only their first entries.
  std::string text;
  /// Of an object that was seen to its end: where each member's value starts, and its number of entries.
  std::vector<JsonCursor> members;
  std::vector<std::size_t> sizes;
  /// Set if it breaks off, and `text` ends there.
  std::exception_ptr damage;
};

JsonOutline outlineJson(JsonCursor cursor, JsonParser& parser);

}  // namespace sudoku
