#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "sudoku/shape.hpp"

// NumPy's .npy files: a short header that is a Python dictionary, then the array.
namespace sudoku {

inline bool isNpy(std::string_view head) { return head.starts_with("\x93NUM"); }

/// A type such as "<i8".
struct NpyType {
  std::string text;
  /// 'u', 'i', 'f' or 'b' for a number, 'S' or 'U' for a text, 'V' for padding.
  char kind;
  std::size_t size;

  bool isText() const { return kind == 'S' || kind == 'U'; }
  bool isPadding() const { return kind == 'V'; }
  double numberAt(const char* bytes) const;
  /// A number or a text, in UTF-8.
  std::string textAt(const char* bytes) const;
};

/// One part of each record.
struct NpyField {
  std::string name;
  NpyType type;
  std::vector<std::uint64_t> shape;

  std::uint64_t count() const;
  std::uint64_t size() const { return count() * type.size; }
  bool isGrid(Shape grid = {}) const;
};

/// The array as a list of records. One 9x9 grid alone is one record.
struct NpyHeader {
  /// The size of the header with which `head` starts, which has its first 12 bytes.
  static std::size_t sizeOf(std::string_view head);
  /// Throws `Error` for what is not supported.
  static NpyHeader parse(std::string_view header);

  std::uint64_t records = 1;
  /// One without a name, unless the array is structured.
  std::vector<NpyField> fields = {};
  bool isFortranOrder = false;

  std::uint64_t recordSize() const;
  std::string toBytes() const;
};

}  // namespace sudoku
