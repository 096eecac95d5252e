#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "pipeline/support/text.hpp"

namespace sudoku {

inline constexpr std::size_t kDeepestJson = 64;

/// A JSON tree that keeps the order of keys and the spelling of numbers, so that a carried value, such as an
/// id of thirty digits, comes out as it went in.
struct JsonValue {
  enum class Kind { Null, Boolean, Number, String, Array, Object };

  Kind kind = Kind::Null;
  /// A string's content, or how any other scalar is spelled.
  std::string text = {};
  /// Its name in the object that holds it.
  std::string key = {};
  std::vector<JsonValue> items = {};

  bool is(Kind other) const { return kind == other; }
  /// The member of that name, unless it is missing or null.
  const JsonValue* find(std::string_view name) const;
  /// A whole number, also if it is in a string or ends in ".0".
  std::optional<int> toInt() const {
    const std::string_view number = trim(text);
    return parseNumber<int>(number.substr(0, number.size() - (number.ends_with(".0") ? 2 : 0)));
  }
  std::string toJson() const;
};

struct ParsedJson {
  /// After an error, what came before it.
  JsonValue value;
  /// Empty if all is well.
  std::string error;
  std::size_t errorOffset = 0;
};

ParsedJson parseJson(std::string_view text);

/// In quotes and escaped. Bytes that are not UTF-8 are taken for Latin-1.
void appendJsonString(Buffer& out, std::string_view text);
std::string toJsonString(std::string_view text);

}  // namespace sudoku
