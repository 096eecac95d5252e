#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace sudoku::test {

/// Reads `bytes` as an input, which arrives in pieces of `chunkSize`, and describes each record: its puzzle,
/// or its status and line. If the input is refused, that is the one entry.
std::vector<std::string> readRecords(std::string_view bytes, std::size_t chunkSize);

/// Whether `bytes` reads the same in tiny chunks as in one, and gives valid JSON Lines when converted.
bool readsConsistently(std::string_view bytes);

}  // namespace sudoku::test
