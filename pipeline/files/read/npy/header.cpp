#include "pipeline/files/read/npy/header.hpp"

#include <fmt/ranges.h>

#include <bit>
#include <cmath>

#include "pipeline/files/read/record_reader.hpp"
#include "pipeline/support/error.hpp"
#include "pipeline/support/text.hpp"

namespace sudoku {
namespace {

std::uint64_t bitsAt(const char* bytes, std::size_t size, bool isBigEndian) {
  return isBigEndian ? bigEndian({bytes, size}) : littleEndian({bytes, size});
}

double halfToDouble(std::uint64_t bits) {
  const int exponent = static_cast<int>(bits >> 10 & 31);
  const auto fraction = static_cast<double>(bits & 1023);
  const double size = exponent == 31
                          ? (fraction == 0 ? INFINITY : NAN)
                          : std::ldexp(fraction + (exponent > 0 ? 1024 : 0), std::max(exponent, 1) - 25);
  return bits >> 15 != 0 ? -size : size;
}

/// Takes what stands between the next `open` and the `close` after it.
std::string_view takeBetween(std::string_view& text, char open, char close) {
  const std::size_t start = text.find(open);
  const std::size_t end = start == std::string_view::npos ? start : text.find(close, start + 1);
  if (end == std::string_view::npos) throw Error("the npy header cannot be read");
  const std::string_view inside = text.substr(start + 1, end - start - 1);
  text.remove_prefix(end + 1);
  return inside;
}

std::string_view valueOfKey(std::string_view header, std::string_view key) {
  const std::size_t colon = header.find(':', header.rfind(fmt::format("'{}':", key)));
  if (colon == std::string_view::npos) throw Error("the npy header has no {}", key);
  return trim(header.substr(colon + 1));
}

NpyType parseType(std::string_view text) {
  const char kind = text.size() > 1 ? text[1] : ' ';
  const std::size_t size =
      parseNumber<std::uint16_t>(text.substr(std::min<std::size_t>(2, text.size()))).value_or(0);
  const bool isNumber =
      contains("uibf", kind) && std::has_single_bit(size) && size <= 8 && (kind != 'f' || size > 1);
  if (kind == 'O')
    throw Error(
        "an npy array of Python objects is not supported; save it with .astype(str) or .astype('uint8')");
  if (!isNumber && !(contains("SUV", kind) && size > 0))
    throw Error("an npy array of type {} is not supported; save it as uint8", excerpt(text));
  return {std::string(text), kind, kind == 'U' ? 4 * size : size};
}

std::vector<std::uint64_t> parseShape(std::string_view text) {
  std::vector<std::uint64_t> sizes;
  // Python 2 writes 5L.
  for (const std::string_view size : splitWhere(text, [](char c) { return contains(", L", c); }))
    sizes.push_back(parseNumber<std::uint64_t>(size).value_or(UINT64_MAX));
  return sizes;
}

}  // namespace

double NpyType::numberAt(const char* bytes) const {
  const std::uint64_t bits = bitsAt(bytes, size, text[0] == '>');
  const int unused = 64 - 8 * static_cast<int>(size);
  if (kind == 'i') return static_cast<double>(static_cast<std::int64_t>(bits << unused) >> unused);
  if (kind != 'f') return static_cast<double>(bits);
  return size == 2   ? halfToDouble(bits)
         : size == 4 ? std::bit_cast<float>(static_cast<std::uint32_t>(bits))
                     : std::bit_cast<double>(bits);
}

std::string NpyType::textAt(const char* bytes) const {
  if (kind == 'f')
    return size == 8 ? fmt::to_string(numberAt(bytes)) : fmt::to_string(static_cast<float>(numberAt(bytes)));
  if (!isText()) {
    const std::uint64_t bits = bitsAt(bytes, size, text[0] == '>');
    return numberAt(bytes) < 0 && size < 8 ? fmt::to_string(numberAt(bytes))
           : kind == 'i' && size == 8      ? std::to_string(static_cast<std::int64_t>(bits))
                                           : std::to_string(bits);
  }
  std::string result;
  const std::size_t step = kind == 'U' ? 4 : 1;
  for (std::size_t at = 0; at < size; at += step) {
    const auto point = static_cast<char32_t>(bitsAt(bytes + at, step, text[0] == '>'));
    kind == 'U' ? appendCodePoint(result, point) : result.push_back(bytes[at]);
  }
  result.erase(result.find_last_not_of('\0') + 1);
  return result;
}

std::uint64_t NpyField::count() const {
  std::uint64_t count = 1;
  // Capped, so that no header can make it overflow.
  for (const std::uint64_t size : shape)
    count = std::min<std::uint64_t>(count * std::min<std::uint64_t>(size, 2 * kLongestRecord),
                                    2 * kLongestRecord);
  return count;
}

bool NpyField::isGrid(Shape grid) const {
  const auto side = static_cast<std::uint64_t>(grid.side());
  return shape == std::vector{side * side} || shape == std::vector{side, side};
}

std::size_t NpyHeader::sizeOf(std::string_view head) {
  const std::size_t prefix = head.size() > 6 && head[6] == 1 ? 10 : 12;
  return prefix + littleEndian(head.substr(std::min<std::size_t>(8, head.size()), prefix - 8));
}

NpyHeader NpyHeader::parse(std::string_view header) {
  if (sizeOf(header) > kLongestRecord) throw Error("the npy header is longer than the limit of 1 MiB");
  if (header.size() < sizeOf(header)) throw Error("the npy header is cut short");
  header = header.substr(0, sizeOf(header));
  NpyHeader array{.isFortranOrder = valueOfKey(header, "fortran_order").starts_with("True")};
  std::string_view rest = valueOfKey(header, "shape");
  std::vector<std::uint64_t> shape = parseShape(takeBetween(rest, '(', ')'));

  rest = valueOfKey(header, "descr");
  if (!rest.starts_with('[')) array.fields.push_back({"", parseType(takeBetween(rest, '\'', '\'')), shape});
  // [('name', '<i8'), ('name', '|u1', (9, 9))]
  for (bool isStructured = array.fields.empty(); isStructured; isStructured = !rest.starts_with(")]")) {
    const std::string_view name = takeBetween(rest, '\'', '\'');
    NpyField& field =
        array.fields.emplace_back(NpyField{std::string(name), parseType(takeBetween(rest, '\'', '\'')), {}});
    if (rest.starts_with(',')) field.shape = parseShape(takeBetween(rest, '(', ')'));
  }

  NpyField& first = array.fields.front();
  const bool isPlain = first.name.empty() && array.fields.size() == 1;
  const bool isOneText = isPlain && first.type.isText() && first.type.size >= kCellCount;
  if (!isPlain && shape.size() > 1) throw Error("a structured npy array must have one dimension");
  if (shape.empty() || (isPlain && first.isGrid() && !isOneText)) return array;
  array.records = shape.front();
  if (isPlain) first.shape.erase(first.shape.begin());
  return array;
}

std::uint64_t NpyHeader::recordSize() const {
  std::uint64_t size = 0;
  for (const NpyField& field : fields) size += field.size();
  return size;
}

std::string NpyHeader::toBytes() const {
  std::vector<std::string> parts;
  parts.reserve(fields.size());
  for (const NpyField& field : fields)
    parts.push_back(
        fmt::format("('{}', '{}', ({}))", field.name, field.type.text, fmt::join(field.shape, ", ")));
  const bool isPlain = fields.size() == 1 && fields[0].name.empty();
  const std::string text =
      fmt::format("{{'descr': {}, 'fortran_order': False, 'shape': ({}, {}), }}\n",
                  isPlain ? "'" + fields[0].type.text + "'" : fmt::format("[{}]", fmt::join(parts, ", ")),
                  records, isPlain ? fmt::format("{}", fmt::join(fields[0].shape, ", ")) : "");
  std::string bytes("\x93NUMPY\x02\0", 8);
  for (int shift = 0; shift < 32; shift += 8) bytes += static_cast<char>(text.size() >> shift);
  return bytes + text;
}

}  // namespace sudoku
