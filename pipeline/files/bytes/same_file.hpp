#pragma once

#include <optional>
#include <span>
#include <string>

namespace sudoku {

/// The file need not exist yet. Devices and pipes can be shared, and "-" is no file.
bool isSameFile(const std::string& one, const std::string& other);

/// Whether they hold "-", or nothing at all.
bool readsStandardInput(std::span<const std::string> inputs);

/// The input that is the file `path`.
std::optional<std::string> findAmong(const std::string& path, std::span<const std::string> inputs);

}  // namespace sudoku
