#include "pipeline/batch/sort_key.hpp"

#include <bit>
#include <cmath>

#include "pipeline/support/text.hpp"

namespace sudoku {
namespace {

/// `rest` tells apart numbers that are the same as a double.
void appendNumber(Buffer& out, double number, int rest) {
  // Adding zero turns -0 into 0.
  auto bits = std::bit_cast<std::uint64_t>(number + 0.0);
  bits = number < 0 ? ~bits : bits | std::uint64_t{1} << 63;
  char* key = extend(out, 11);
  key[0] = static_cast<char>(KeyType::Number);
  for (int i = 0; i < 8; ++i) key[1 + i] = static_cast<char>(bits >> (56 - 8 * i));
  key[9] = static_cast<char>((rest + 0x8000) >> 8);
  key[10] = static_cast<char>(rest);
}

void appendInteger(Buffer& out, std::uint64_t integer) {
  const auto number = static_cast<double>(integer);
  // The nearest double may be 2^64, which wraps to 0.
  const std::uint64_t nearest = number < 0x1p64 ? static_cast<std::uint64_t>(number) : 0;
  appendNumber(out, number, static_cast<int>(integer - nearest));
}

}  // namespace

void appendSortKey(Buffer& out, const Value& value, const Field& field) {
  if (value.kind == Value::Kind::Integer) return appendInteger(out, value.integer);
  if (value.kind == Value::Kind::Grid || value.kind == Value::Kind::Marked) {
    out.push_back(static_cast<char>(KeyType::Text));
    for (const Digit digit : value.grid) out.push_back(digit == kBlank ? '.' : kStandardSymbols[digit - 1]);
    return out.push_back('\0');
  }
  const std::string_view text = trim(value.text);
  if (text.empty() || value.kind == Value::Kind::Failed ||
      (value.kind == Value::Kind::CarriedJson && text == "null"))
    return out.push_back(static_cast<char>(KeyType::Missing));

  const bool isBound = text.ends_with('+');
  const std::string_view plain = text.substr(0, text.size() - (isBound ? 1 : 0));
  if (const auto integer = plain.size() > 15 ? parseNumber<std::uint64_t>(plain) : std::nullopt)
    return appendInteger(out, *integer);
  // A longer row of digits is a grid or an id.
  if (const auto number = plain.size() < 36 ? parseNumber<double>(plain) : std::nullopt)
    return std::isnan(*number) ? out.push_back(static_cast<char>(KeyType::Missing))
                               : appendNumber(out, *number, isBound ? 1 : 0);
  for (std::size_t level = 0; level < kDifficulties.size() && toLower(field.name).ends_with("difficulty");
       ++level) {
    if (toLower(plain) == kDifficulties[level].name)
      return appendNumber(out, kDifficulties[level].least, isBound ? 1 : 0);
  }
  out.push_back(static_cast<char>(KeyType::Text));
  for (const char c : text) out.push_back(c == '\0' ? '\1' : c);
  out.push_back('\0');
}

}  // namespace sudoku
