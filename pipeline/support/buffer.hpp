#pragma once

#include <fmt/format.h>

#include <string_view>

namespace sudoku {

/// Bytes that grow without being cleared first.
using Buffer = fmt::basic_memory_buffer<char, 16>;

inline std::string_view view(const Buffer& buffer) { return {buffer.data(), buffer.size()}; }
inline void append(Buffer& buffer, std::string_view text) {
  buffer.append(text.data(), text.data() + text.size());
}

/// Adds `size` bytes for the caller to fill.
inline char* extend(Buffer& buffer, std::size_t size) {
  buffer.resize(buffer.size() + size);
  return buffer.data() + buffer.size() - size;
}

}  // namespace sudoku
