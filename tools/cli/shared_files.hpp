#pragma once

#include "tools/options/arguments.hpp"

namespace sudoku {

/// Throws `Error` if one of `options` would write over an input, or over the file of another option.
void refuseSharedFiles(const Arguments& arguments, std::initializer_list<std::string_view> options);
/// The same for the files that `others` name.
void refuseToOverwrite(const Arguments& arguments, std::string_view option,
                       std::initializer_list<std::string_view> others);

}  // namespace sudoku
