#pragma once

#include <string_view>

namespace sudoku {

/// Such as "1.0.0".
std::string_view programVersion();
/// The compiler and the build type.
std::string_view buildDescription();

/// Empty unless it was built from a Git checkout.
std::string_view sourceCommit();

}  // namespace sudoku
