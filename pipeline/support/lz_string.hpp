#pragma once

#include <optional>
#include <string>
#include <string_view>

// The base64 form of Pieroxy's lz-string, a kind of LZW over UTF-16. No library for it is packaged.
namespace sudoku {

/// `text` must be ASCII.
std::string packLzString(std::string_view text);

/// As UTF-8. None if it is damaged, cut short, or longer than `limit`. What follows its end is ignored.
std::optional<std::string> unpackLzString(std::string_view base64, std::size_t limit);

}  // namespace sudoku
