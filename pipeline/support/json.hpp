#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "pipeline/support/text.hpp"

namespace sudoku {

inline constexpr std::size_t kDeepestJson = 64;
/// A list or object with more values inside may be kept only as text. The outermost object counts only its
/// keys.
inline constexpr std::size_t kMostJsonValues = 20'000;

/// A view of a parsed value. It keeps the order of keys and the spelling of numbers, so that a carried value,
/// such as an id of thirty digits, comes out as it went in.
struct Json {
  enum class Kind : std::uint8_t { Null, Boolean, Number, String, Array, Object };

  Kind kind = Kind::Null;
  /// Where it starts in the text.
  std::uint32_t offset = 0;
  /// Its name in the object that holds it.
  std::string_view key = {};
  /// A string's content, or how any other scalar is spelled, or the text of what `isCut`.
  std::string_view text = {};
  std::span<const Json> items = {};

  bool is(Kind other) const { return kind == other; }
  bool isScalar() const { return kind < Kind::Array; }
  /// It is too large to have `items`.
  bool isCut() const { return !isScalar() && !text.empty(); }
  /// Null, or a string of nothing but spaces.
  bool isVacant() const { return is(Kind::Null) || (is(Kind::String) && trim(text).empty()); }
  /// Whether it switches something on: not false, vacant or an empty list.
  bool isSet() const { return isScalar() ? !isVacant() && text != "false" : !items.empty() || isCut(); }

  /// The last member of that name, unless it is missing or null.
  const Json* find(std::string_view name) const;
  /// A whole number, also if it is in a string or ends in ".0".
  std::optional<int> toInt() const;
  std::string toJson() const;
  /// A string without its quotes, and any other value as JSON.
  std::string toText() const { return is(Kind::String) ? std::string(text) : toJson(); }
};

/// Parses with simdjson. Using one for many texts saves its allocations.
class JsonParser {
 public:
  /// What becomes of a value that holds more than `kMostJsonValues`.
  enum class Large : bool { Parse, Cut };

  explicit JsonParser(Large large = Large::Parse);
  ~JsonParser();

  /// Null if `text` is not one value. The result lasts until the next call.
  const Json* parse(std::string_view text);
  /// Why the last text could not be parsed, such as "invalid JSON: a string is never closed".
  const std::string& problem() const;
  /// Whether any value of the last text `isCut`.
  bool hasCutValues() const;

 private:
  class State;
  std::unique_ptr<State> state_;
};

/// In quotes and escaped. Bytes that are not UTF-8 are taken for Latin-1.
void appendJsonString(Buffer& out, std::string_view text);
std::string toJsonString(std::string_view text);

}  // namespace sudoku
