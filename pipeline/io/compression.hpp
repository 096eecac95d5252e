#pragma once

#include <string_view>

#include "pipeline/io/source.hpp"
#include "pipeline/io/text.hpp"

namespace sudoku {

enum class Compression { None, Gzip, Zstd };

/// By the magic number in the first four bytes.
Compression detectCompression(std::string_view head);

/// Reads every member or frame, one after the other.
std::unique_ptr<Source> decompress(Compression compression, std::unique_ptr<Source> packed, std::string name);

/// Replaces `bytes` by one member or frame of their own. Those can be joined, so workers compress in
/// parallel.
void compress(Compression compression, Buffer& bytes);

}  // namespace sudoku
