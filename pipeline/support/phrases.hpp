#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

// Numbers and lines as a person reads them.
namespace sudoku {

/// "1 record", or "1,234 records".
std::string counted(std::uint64_t count, std::string_view noun, std::string_view pluralEnding = "s");
/// "1,234", or for a slow job "0.33".
std::string describeRate(double rate);
/// "1.23 M", "45.6 k" or "789".
std::string abbreviated(double number);
/// "1.5 s", "100 s" or "3 days".
std::string describeDuration(double seconds);
/// "4:07", or "1:04:07".
std::string formatClock(std::uint64_t seconds);

/// Broken at spaces into lines of at most `width` bytes.
std::vector<std::string_view> wrapLines(std::string_view text, std::size_t width);

}  // namespace sudoku
